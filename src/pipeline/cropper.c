#include "pipeline/cropper.h"

#include "image/area.h"
#include "library/pixels.h"

#include <math.h>

void mosaic_cropper_clear(MosaicCropper *cropper) {
  g_clear_pointer(&cropper->known, g_hash_table_unref);
  g_clear_pointer(&cropper->heads, g_hash_table_unref);
}

static GHashTable *known_of(MosaicCropper *cropper) {
  if (!cropper->known)
    cropper->known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return cropper->known;
}

static void keep(MosaicCropper *cropper, int photo, int variant, MosaicArea crop) {
  g_hash_table_insert(known_of(cropper), GUINT_TO_POINTER(mosaic_tile_number(photo, variant)),
                      g_memdup2(&crop, sizeof crop));
}

static gboolean holds(MosaicArea outer, MosaicArea inner) {
  const double slack = 1e-9;
  return inner.x + slack >= outer.x && inner.y + slack >= outer.y &&
         inner.x + inner.width <= outer.x + outer.width + slack &&
         inner.y + inner.height <= outer.y + outer.height + slack;
}

gboolean mosaic_cropper_can_keep(const MosaicCropper *cropper, int photo, MosaicArea crop) {
  const double unseen_stretch = 0.02;
  const MosaicPhoto *facts = mosaic_library_photo(cropper->library, photo);
  double stretch = crop.width * facts->width / (crop.height * facts->height) / cropper->framing.aspect;
  return fabs(stretch - 1) <= unseen_stretch && (!facts->cropped_by_hand || holds(facts->crop, crop));
}

void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop) {
  if (mosaic_cropper_can_keep(cropper, photo, crop))
    keep(cropper, photo, variant, crop);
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

int mosaic_cropper_spare_heads(MosaicCropper *cropper, int photo, int variant) {
  const double likely = 0.5, unnoticed = 0.02;
  const int gentle = MOSAIC_VARIANT_COUNT;
  if (cropper->ignores_heads || cropper->framing.keeps_heads || variant >= gentle ||
      mosaic_library_photo(cropper->library, photo)->cropped_by_hand)
    return variant;
  MosaicPhoto facts = photo_with_heads(cropper, photo);
  MosaicArea own = mosaic_variant_area(&facts, variant, cropper->framing);
  MosaicArea sparing = mosaic_variant_area(&facts, gentle, cropper->framing);
  for (const MosaicHead *head = facts.heads; head < facts.heads + facts.head_count; head++)
    if (head->certainty >= likely && share_shown(*head, own) + unnoticed < share_shown(*head, sparing))
      return gentle;
  return variant;
}

void mosaic_cropper_apply(MosaicCropper *cropper, MosaicPlacement *placements, int count) {
  for (MosaicPlacement *own = placements; own < placements + count; own++) {
    if (own->photo == MOSAIC_NO_PHOTO)
      continue;
    const MosaicArea *known =
        g_hash_table_lookup(known_of(cropper), GUINT_TO_POINTER(mosaic_tile_number(own->photo, own->variant)));
    if (known) {
      own->crop = *known;
    } else {
      MosaicPhoto facts = own->variant >= MOSAIC_VARIANT_COUNT ? photo_with_heads(cropper, own->photo)
                                                               : *mosaic_library_photo(cropper->library, own->photo);
      own->crop = mosaic_variant_area(&facts, own->variant, cropper->framing);
      keep(cropper, own->photo, own->variant, own->crop);
    }
  }
}
