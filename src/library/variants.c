#include "library/variants.h"

#include "library/framing.h"
#include "library/pixels.h"

/* A crop's size beside the plain one's, and where it lies: 0 at the left or top of the photo, 1 at the other edge. */
typedef struct {
  double size, across, down;
} Recrop;

static const Recrop recrops[MOSAIC_CROP_COUNT - 1] = {
    {1, 0, 0},   {1, 1, 1},   {0.8, 0.5, 0.5}, {0.8, 0, 0},   {0.8, 1, 0},
    {0.8, 0, 1}, {0.8, 1, 1}, {0.6, 0.5, 0.5}, {0.6, 0, 0},   {0.6, 1, 0},
    {0.6, 0, 1}, {0.6, 1, 1}, {0.6, 0.5, 0},   {0.6, 0.5, 1}, {0.6, 0.25, 0.5},
};

int mosaic_variant_numbers(MosaicVariantSet set, int numbers[MOSAIC_VARIANT_COUNT]) {
  if (set == MOSAIC_VARIANTS_GENTLE) {
    numbers[0] = 0;
    for (int crop = 0; crop < MOSAIC_GENTLE_CROP_COUNT; crop++)
      numbers[1 + crop] = MOSAIC_VARIANT_COUNT + 2 * crop;
    return 1 + MOSAIC_GENTLE_CROP_COUNT;
  }
  gboolean crops = set == MOSAIC_VARIANTS_CROPS || set == MOSAIC_VARIANTS_ALL;
  gboolean mirrors = set == MOSAIC_VARIANTS_MIRROR || set == MOSAIC_VARIANTS_ALL;
  int count = 0;
  for (int variant = 0; variant < (crops ? MOSAIC_VARIANT_COUNT : 2); variant++)
    if (mirrors || !mosaic_variant_is_mirrored(variant))
      numbers[count++] = variant;
  return count;
}

MosaicVariantSet mosaic_variants_default(int photos) {
  enum { TILE_BUDGET = 400000 };
  if (photos <= TILE_BUDGET / MOSAIC_VARIANT_COUNT)
    return MOSAIC_VARIANTS_ALL;
  return photos <= TILE_BUDGET / MOSAIC_CROP_COUNT ? MOSAIC_VARIANTS_CROPS : MOSAIC_VARIANTS_MIRROR;
}

/* The middle of the plain crop. A variant without it would often show nothing but sky or wall. */
static MosaicArea subject_of(MosaicArea plain) {
  const double size = 0.01;
  return (MosaicArea){plain.x + plain.width * (1 - size) / 2, plain.y + plain.height * (1 - size) / 2,
                      plain.width * size, plain.height * size};
}

/* The stored square, widened or heightened to the cell's shape, and shrunk if the photo has no room for that. */
static MosaicFrame frame_stored_crop(const MosaicPhoto *photo, double aspect) {
  MosaicArea crop = photo->crop;
  if (aspect == 1)
    return (MosaicFrame){crop, photo->faces};
  double width = crop.width * MAX(aspect, 1), height = crop.height / MIN(aspect, 1);
  double excess = MAX(1, MAX(width, height));
  width /= excess;
  height /= excess;
  MosaicArea area = {crop.x + (crop.width - width) / 2, crop.y + (crop.height - height) / 2, width, height};
  return (MosaicFrame){mosaic_area_holding(area, photo->faces, MOSAIC_WHOLE_AREA), photo->faces};
}

static MosaicArea recropped(MosaicFrame plain, Recrop recrop) {
  double size = MAX(recrop.size, MAX(plain.heads.width / plain.area.width, plain.heads.height / plain.area.height));
  if (size > 1)
    return plain.area;
  double width = plain.area.width * size, height = plain.area.height * size;
  MosaicArea area = {(1 - width) * recrop.across, (1 - height) * recrop.down, width, height};
  area = mosaic_area_holding(area, subject_of(plain.area), MOSAIC_WHOLE_AREA);
  return mosaic_area_holding(area, plain.heads, MOSAIC_WHOLE_AREA);
}

MosaicArea mosaic_variant_area(const MosaicPhoto *photo, int variant, MosaicFraming framing) {
  int crop = variant / 2, gentle_crop = crop - MOSAIC_CROP_COUNT;
  gboolean keeps_heads = framing.keeps_heads || gentle_crop >= 0 || photo->has_only_its_crop;
  MosaicFrame plain =
      keeps_heads ? mosaic_frame_heads(photo, framing.aspect) : frame_stored_crop(photo, framing.aspect);
  if (crop == 0 || (keeps_heads && photo->cropped_by_hand))
    return plain.area;
  if (gentle_crop >= 0)
    return mosaic_frame_shifted(photo, plain, gentle_crop % 2 ? 1 : -1, gentle_crop / 2 ? 1 : -1);
  return recropped(plain, recrops[crop - 1]);
}

MosaicArea mosaic_photo_plain_crop(const MosaicPhoto *photo, gboolean keeps_heads) {
  return mosaic_variant_area(photo, 0, (MosaicFraming){1, keeps_heads});
}
