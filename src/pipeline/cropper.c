#include "pipeline/cropper.h"

#include "image/area.h"
#include "library/pixels.h"

#include <math.h>

/* How far a photo may be stretched with nobody the wiser. */
static const double unseen_stretch = 0.02;

typedef struct {
  double aspect;
  MosaicArea crop;
} Framed;

void mosaic_cropper_clear(MosaicCropper *cropper) {
  g_clear_pointer(&cropper->kept, g_hash_table_unref);
  g_clear_pointer(&cropper->latest, g_hash_table_unref);
  g_clear_pointer(&cropper->heads, g_hash_table_unref);
}

static gpointer key_of(int photo, int variant) {
  return GUINT_TO_POINTER((guint)photo * (MOSAIC_LAST_VARIANT + 2) + variant);
}

/* Cells that are nearly of their class's shape share its crops, and so their tiles. */
static MosaicFraming framing_of(const MosaicCropper *cropper, int cell) {
  const MosaicCellClass *cells = mosaic_grid_class_of(cropper->grid, cell);
  MosaicArea box = mosaic_grid_cell(cropper->grid, cell)->box;
  double usual = cells->cell_width / cells->cell_height, own = box.width / box.height;
  return (MosaicFraming){fabs(own / usual - 1) <= unseen_stretch / 2 ? usual : own, cropper->keeps_heads};
}

static double stretch_of(const MosaicCropper *cropper, int cell, int photo, MosaicArea crop) {
  const MosaicPhoto *facts = mosaic_library_photo(cropper->library, photo);
  return fabs(crop.width * facts->width / (crop.height * facts->height) / framing_of(cropper, cell).aspect - 1);
}

static gboolean holds(MosaicArea outer, MosaicArea inner) {
  const double slack = 1e-9;
  return inner.x + slack >= outer.x && inner.y + slack >= outer.y &&
         inner.x + inner.width <= outer.x + outer.width + slack &&
         inner.y + inner.height <= outer.y + outer.height + slack;
}

gboolean mosaic_cropper_can_keep(const MosaicCropper *cropper, int cell, int photo, MosaicArea crop) {
  const MosaicPhoto *facts = mosaic_library_photo(cropper->library, photo);
  return stretch_of(cropper, cell, photo, crop) <= unseen_stretch &&
         (!facts->cropped_by_hand || holds(facts->crop, crop));
}

void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop) {
  if (!cropper->kept)
    cropper->kept = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  if (!g_hash_table_contains(cropper->kept, key_of(photo, variant)))
    g_hash_table_insert(cropper->kept, key_of(photo, variant), g_array_new(FALSE, FALSE, sizeof(MosaicArea)));
  GArray *crops = g_hash_table_lookup(cropper->kept, key_of(photo, variant));
  if (crops->len == 0 || !mosaic_area_equal(g_array_index(crops, MosaicArea, crops->len - 1), crop))
    g_array_append_val(crops, crop);
}

/* Of those that fit equally well, the first. */
static gboolean apply_kept(const MosaicCropper *cropper, int cell, MosaicPlacement *placement) {
  const double rounding = 1e-9;
  const GArray *crops =
      cropper->kept ? g_hash_table_lookup(cropper->kept, key_of(placement->photo, placement->variant)) : NULL;
  double least = INFINITY;
  for (guint i = 0; crops && i < crops->len; i++) {
    MosaicArea crop = g_array_index(crops, MosaicArea, i);
    double stretch = stretch_of(cropper, cell, placement->photo, crop);
    if (stretch + rounding < least && mosaic_cropper_can_keep(cropper, cell, placement->photo, crop)) {
      least = stretch;
      placement->crop = crop;
    }
  }
  return least < INFINITY;
}

static GArray *find_heads(MosaicLibrary *library, int photo) {
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  double scale = MIN(1, (double)MOSAIC_DEFAULT_SIDE / MAX(facts->width, facts->height));
  g_autoptr(MosaicPicture) picture = mosaic_library_draw(
      library, photo, MOSAIC_WHOLE_AREA, MAX(facts->width * scale, 1), MAX(facts->height * scale, 1), NULL, NULL);
  return picture ? mosaic_find_heads(picture) : g_array_new(FALSE, FALSE, sizeof(MosaicHead));
}

/* One held photo is no reason to search all of a library that knows no heads. */
static MosaicPhoto photo_with_heads(MosaicCropper *cropper, int photo) {
  MosaicPhoto facts = *mosaic_library_photo(cropper->library, photo);
  if (facts.knows_heads || !mosaic_can_find_heads())
    return facts;
  if (!cropper->heads)
    cropper->heads = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  if (!g_hash_table_contains(cropper->heads, GINT_TO_POINTER(photo)))
    g_hash_table_insert(cropper->heads, GINT_TO_POINTER(photo), find_heads(cropper->library, photo));
  const GArray *heads = g_hash_table_lookup(cropper->heads, GINT_TO_POINTER(photo));
  facts.heads = (const MosaicHead *)heads->data;
  facts.head_count = (int)heads->len;
  return facts;
}

static double share_shown(MosaicHead head, MosaicArea crop) {
  return mosaic_area_size(mosaic_area_overlap(head.area, crop)) / mosaic_area_size(head.area);
}

int mosaic_cropper_spare_heads(MosaicCropper *cropper, int cell, int photo, int variant) {
  const double likely = 0.5, unnoticed = 0.02;
  const int gentle = MOSAIC_VARIANT_COUNT;
  if (cropper->ignores_heads || cropper->keeps_heads || variant >= gentle ||
      mosaic_library_photo(cropper->library, photo)->cropped_by_hand)
    return variant;
  MosaicPhoto facts = photo_with_heads(cropper, photo);
  MosaicArea own = mosaic_variant_area(&facts, variant, framing_of(cropper, cell));
  MosaicArea sparing = mosaic_variant_area(&facts, gentle, framing_of(cropper, cell));
  for (const MosaicHead *head = facts.heads; head < facts.heads + facts.head_count; head++)
    if (head->certainty >= likely && share_shown(*head, own) + unnoticed < share_shown(*head, sparing))
      return gentle;
  return variant;
}

void mosaic_cropper_apply(MosaicCropper *cropper, int cell, MosaicPlacement *placement) {
  int photo = placement->photo, variant = placement->variant;
  if (photo == MOSAIC_NO_PHOTO || apply_kept(cropper, cell, placement))
    return;
  if (!cropper->latest)
    cropper->latest = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  MosaicFraming framing = framing_of(cropper, cell);
  Framed *latest = g_hash_table_lookup(cropper->latest, key_of(photo, variant));
  if (!latest || latest->aspect != framing.aspect) {
    MosaicPhoto facts = variant >= MOSAIC_VARIANT_COUNT ? photo_with_heads(cropper, photo)
                                                        : *mosaic_library_photo(cropper->library, photo);
    latest = g_memdup2(&(Framed){framing.aspect, mosaic_variant_area(&facts, variant, framing)}, sizeof *latest);
    g_hash_table_insert(cropper->latest, key_of(photo, variant), latest);
  }
  placement->crop = latest->crop;
}
