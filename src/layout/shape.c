#include "layout/shape.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

#define FIELD(member) offsetof(MosaicShape, member)

const MosaicShapeField *mosaic_shape_fields(void) {
  static const MosaicShapeField fields[MOSAIC_SHAPE_FIELD_COUNT + 1] = {
      {"row-spacing", FIELD(row_spacing), FALSE},
      {"column-spacing", FIELD(column_spacing), FALSE},
      {"alternate-row-spacing", FIELD(alternate_row_spacing), FALSE},
      {"alternate-column-spacing", FIELD(alternate_column_spacing), FALSE},
      {"odd-row-offset", FIELD(odd_row_offset), FALSE},
      {"odd-column-offset", FIELD(odd_column_offset), FALSE},
      {"odd-column-flip-horizontal", FIELD(odd_column_flips_horizontally), TRUE},
      {"odd-column-flip-vertical", FIELD(odd_column_flips_vertically), TRUE},
      {"odd-row-flip-horizontal", FIELD(odd_row_flips_horizontally), TRUE},
      {"odd-row-flip-vertical", FIELD(odd_row_flips_vertically), TRUE},
  };
  return fields;
}

MosaicShape *mosaic_shape_new(const char *name, MosaicPicture *mask) {
  MosaicShape *shape = g_atomic_rc_box_new0(MosaicShape);
  shape->name = g_strdup(name ? name : "");
  shape->mask = mosaic_picture_ref(mask);
  shape->row_spacing = shape->alternate_row_spacing = mask->width;
  shape->column_spacing = shape->alternate_column_spacing = mask->width;
  return shape;
}

MosaicShape *mosaic_shape_copy(const MosaicShape *shape) {
  MosaicShape *copy = g_atomic_rc_box_dup(sizeof *shape, (MosaicShape *)shape);
  copy->name = g_strdup(shape->name);
  mosaic_picture_ref(copy->mask);
  return copy;
}

MosaicShape *mosaic_shape_ref(MosaicShape *shape) {
  return g_atomic_rc_box_acquire(shape);
}

static void clear_shape(gpointer data) {
  MosaicShape *shape = data;
  g_free(shape->name);
  mosaic_picture_unref(shape->mask);
}

void mosaic_shape_unref(MosaicShape *shape) {
  g_atomic_rc_box_release_full(shape, clear_shape);
}

int mosaic_shape_area(const MosaicShape *shape) {
  int area = 0;
  for (gsize i = 0; i < mosaic_picture_bytes(shape->mask); i++)
    area += mosaic_is_on(shape->mask->pixels[i]);
  return area;
}

static gboolean check_axis(int side, gint64 spacing, gint64 alternate, gint64 offset, GError **error) {
  gint64 longest = (gint64)side * MOSAIC_MAX_SHAPE_SPREAD;
  if (spacing + alternate <= 0)
    return mosaic_fail(
        error, MOSAIC_ERROR_INPUT,
        _("The shape's spacings never advance. A spacing and its alternate must add up to more than 0."));
  if ((spacing + alternate) * MOSAIC_MAX_SHAPE_SPREAD < 2 * (gint64)side)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The shape's spacings would make more cells than the limit allows. Make them at least %d."),
                       (side + MOSAIC_MAX_SHAPE_SPREAD - 1) / MOSAIC_MAX_SHAPE_SPREAD);
  if (ABS(spacing) > longest || ABS(alternate) > longest || ABS(offset) > longest)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("A spacing or offset of the shape is past the limit. Make it at most %d."), (int)longest);
  return TRUE;
}

gboolean mosaic_shape_check(const MosaicShape *shape, GError **error) {
  int side = shape->mask->width;
  g_return_val_if_fail(shape->mask->height == side && shape->mask->bands == 1, FALSE);
  if (mosaic_shape_area(shape) == 0)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("The shape's mask is empty. Draw the shape in white on black."));
  return check_axis(side, shape->column_spacing, shape->alternate_column_spacing, shape->odd_row_offset, error) &&
         check_axis(side, shape->row_spacing, shape->alternate_row_spacing, shape->odd_column_offset, error);
}

static gboolean has_transparent_part(const MosaicPicture *picture) {
  for (gsize i = 3; picture->bands == 4 && i < mosaic_picture_bytes(picture); i += 4)
    if (!mosaic_is_on(picture->pixels[i]))
      return TRUE;
  return FALSE;
}

MosaicPicture *mosaic_shape_levels(const MosaicPicture *picture) {
  MosaicPicture *levels = mosaic_picture_new(picture->width, picture->height, 1);
  gboolean by_last_band = picture->bands == 1 || has_transparent_part(picture);
  for (gsize i = 0; i < mosaic_picture_bytes(levels); i++) {
    const guint8 *pixel = picture->pixels + i * picture->bands;
    levels->pixels[i] = by_last_band ? pixel[picture->bands - 1] : mosaic_grey(pixel);
  }
  return levels;
}

MosaicShape *mosaic_shape_from_picture(const char *name, const MosaicPicture *picture) {
  g_autoptr(MosaicPicture) levels = mosaic_shape_levels(picture);
  int longer = MAX(picture->width, picture->height), side = MIN(longer, MOSAIC_MAX_MASK_SIDE);
  int width = MAX(1, (int)lrint((double)picture->width * side / longer));
  int height = MAX(1, (int)lrint((double)picture->height * side / longer));
  g_autoptr(MosaicPicture) fitted = mosaic_picture_new(width, height, 1);
  mosaic_picture_average(levels, (MosaicArea){0, 0, picture->width, picture->height}, fitted);

  g_autoptr(MosaicPicture) mask = mosaic_picture_new(side, side, 1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      *mosaic_picture_at(mask, x + (side - width) / 2, y + (side - height) / 2) =
          mosaic_is_on(*mosaic_picture_at(fitted, x, y)) ? 255 : 0;

  MosaicShape *shape = mosaic_shape_new(name, mask);
  shape->column_spacing = shape->alternate_column_spacing = width;
  shape->row_spacing = shape->alternate_row_spacing = height;
  return shape;
}

const char *mosaic_shape_name(const MosaicShape *shape) {
  return shape->name;
}

MosaicPicture *mosaic_shape_mask(const MosaicShape *shape) {
  return shape->mask;
}
