#include "pipeline/input-looks.h"

#include "formats/binary.h"
#include "layout/shape.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

/* A built-in shape goes by its name, so that a release may redraw it. */
static guint32 checksum_of_shape(const MosaicDocument *document, const MosaicShape *shape) {
  const char *name = mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE);
  if (!document->shape && mosaic_shape_is_built_in(name)) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return mosaic_checksum(lower, strlen(lower));
  }
  g_autoptr(GByteArray) bytes = g_byte_array_set_size(g_byte_array_new(), mosaic_picture_bytes(shape->mask));
  for (guint i = 0; i < bytes->len; i++)
    bytes->data[i] = mosaic_is_on(shape->mask->pixels[i]);
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    mosaic_write_u32(bytes, mosaic_shape_get(shape, field));
  return mosaic_checksum(bytes->data, bytes->len);
}

MosaicInputLooks mosaic_input_looks_of(const MosaicDocument *document, const MosaicPictureInput *main,
                                       const MosaicPicture *mask, const MosaicShape *shape) {
  MosaicInputLooks looks = {TRUE, main->look, .shape = shape ? checksum_of_shape(document, shape) : 0};
  if (!mask)
    return looks;
  g_autoptr(MosaicPicture) empty = mosaic_picture_new(mask->width, mask->height, 1);
  for (gsize i = 0; i < mosaic_picture_bytes(mask); i++)
    empty->pixels[i] = mosaic_is_on(mask->pixels[i]) ? 0 : 255;
  mosaic_picture_average(empty, (MosaicArea){0, 0, mask->width, mask->height},
                         &(MosaicPicture){MOSAIC_MASK_LOOK_SIDE, MOSAIC_MASK_LOOK_SIDE, 1, looks.mask});
  return looks;
}

static gboolean same_mask(const MosaicInputLooks *looks, const MosaicInputLooks *other) {
  enum { RAGGED_EDGE = 24 };
  for (gsize i = 0; i < sizeof looks->mask; i++)
    if (ABS(looks->mask[i] - other->mask[i]) > RAGGED_EDGE)
      return FALSE;
  return TRUE;
}

static char *name_of(const MosaicDocument *document, MosaicSettingId id) {
  const char *text = mosaic_settings_text(&document->settings, id);
  return mosaic_printable(text ? text : _("none"));
}

gboolean mosaic_input_looks_check(const MosaicInputLooks *earlier, const MosaicInputLooks *now,
                                  const MosaicDocument *document, GError **error) {
  if (!earlier->known)
    return TRUE;
  g_autofree char *main = mosaic_printable(document->main ?: ""), *mask = name_of(document, MOSAIC_SETTING_MASK);
  g_autofree char *shape = name_of(document, MOSAIC_SETTING_SHAPE);
  if (document->main && !mosaic_fingerprints_same_photo(&earlier->main, &now->main))
    return mosaic_fail(error, MOSAIC_ERROR_STALE, _("“%s” is not the main picture that the mosaic was made of."), main);
  if (!same_mask(earlier, now) && mosaic_settings_is_given(&document->settings, MOSAIC_SETTING_TEXT))
    return mosaic_fail(error, MOSAIC_ERROR_STALE, _("The letters are not in the font that the mosaic was made with."));
  if (!same_mask(earlier, now))
    return mosaic_fail(error, MOSAIC_ERROR_STALE, _("“%s” is not the mask that the mosaic was made with."), mask);
  return earlier->shape == now->shape ||
         mosaic_fail(error, MOSAIC_ERROR_STALE, _("“%s” is not the shape that the mosaic was made with."), shape);
}
