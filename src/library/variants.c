#include "library/variants.h"

/* A crop's size beside the plain one's, and where it lies: 0 at the left or top of the photo, 1 at the other edge. */
typedef struct {
  double size, across, down;
} Framing;

static const Framing framings[MOSAIC_CROP_COUNT - 1] = {
    {1, 0, 0},   {1, 1, 1},   {0.8, 0.5, 0.5}, {0.8, 0, 0},   {0.8, 1, 0},
    {0.8, 0, 1}, {0.8, 1, 1}, {0.6, 0.5, 0.5}, {0.6, 0, 0},   {0.6, 1, 0},
    {0.6, 0, 1}, {0.6, 1, 1}, {0.6, 0.5, 0},   {0.6, 0.5, 1}, {0.6, 0.25, 0.5},
};

int mosaic_variant_numbers(MosaicVariantSet set, int numbers[MOSAIC_VARIANT_COUNT]) {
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

/* Moves a span of `length` as little as it takes to hold another, and to stay inside the photo. */
static double slide(double start, double length, double held_start, double held_length) {
  if (held_length > length)
    start = held_start + (held_length - length) / 2;
  else if (held_length > 0)
    start = CLAMP(start, held_start + held_length - length, held_start);
  return CLAMP(start, 0, 1 - length);
}

static MosaicArea holding(MosaicArea held, MosaicArea area) {
  area.x = slide(area.x, area.width, held.x, held.width);
  area.y = slide(area.y, area.height, held.y, held.height);
  return area;
}

/* The middle of the plain crop. A variant without it would often show nothing but sky or wall. */
static MosaicArea subject_of(MosaicArea plain) {
  const double size = 0.01;
  return (MosaicArea){plain.x + plain.width * (1 - size) / 2, plain.y + plain.height * (1 - size) / 2,
                      plain.width * size, plain.height * size};
}

/* The stored square, widened or heightened to the cell's shape, and shrunk if the photo has no room for that. */
static MosaicArea plain_area(const MosaicPhoto *photo, double aspect) {
  MosaicArea crop = photo->crop;
  if (aspect == 1)
    return crop;
  double width = crop.width * MAX(aspect, 1), height = crop.height / MIN(aspect, 1);
  double excess = MAX(1, MAX(width, height));
  width /= excess;
  height /= excess;
  return holding(photo->faces,
                 (MosaicArea){crop.x + (crop.width - width) / 2, crop.y + (crop.height - height) / 2, width, height});
}

MosaicArea mosaic_variant_area(const MosaicPhoto *photo, int variant, double aspect) {
  MosaicArea plain = plain_area(photo, aspect);
  if (variant < 2)
    return plain;
  Framing framing = framings[variant / 2 - 1];
  double size = MAX(framing.size, MAX(photo->faces.width / plain.width, photo->faces.height / plain.height));
  if (size > 1)
    return plain;
  double width = plain.width * size, height = plain.height * size;
  MosaicArea area = {(1 - width) * framing.across, (1 - height) * framing.down, width, height};
  return holding(photo->faces, holding(subject_of(plain), area));
}
