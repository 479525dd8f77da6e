#include "layout/mcs.h"

#include "base/limits.h"
#include "formats/binary.h"
#include "formats/png-codec.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#define MAGIC 0x87AECFB1U

enum { RAW_VERSION = 7, PNG_VERSION = 8 };

static gboolean check_header(guint32 magic, guint32 version, gboolean whole, GError **error) {
  if (magic != MAGIC)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("It is not a shape file. To make one from a picture, use “mosaic shape import”."));
  if (whole && version != RAW_VERSION && version != PNG_VERSION)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("It is a shape file of version %u, and only versions 7 and 8 can be read. Make it again from "
                         "its mask with “mosaic shape import”."),
                       version);
  return TRUE;
}

/* Asked before decoding, so that a picture past the limit is not called damaged. */
static gboolean is_oversized_png(const guint8 *bytes, gsize length) {
  MosaicReader reader = {bytes, length, FALSE};
  const guint8 *start = mosaic_read_bytes(&reader, 16);
  guint32 width = mosaic_read_u32(&reader), height = mosaic_read_u32(&reader);
  return start && memcmp(start + 12, "IHDR", 4) == 0 && MAX(width, height) > MOSAIC_MAX_MASK_SIDE;
}

static MosaicPicture *read_picture(MosaicReader *reader, guint32 version, gboolean *oversized) {
  if (version == RAW_VERSION) {
    MosaicPicture *picture = mosaic_read_raw_picture(reader);
    *oversized = picture && MAX(picture->width, picture->height) > MOSAIC_MAX_MASK_SIDE;
    return picture;
  }
  gsize length;
  const guint8 *png = mosaic_read_blob(reader, &length);
  *oversized = is_oversized_png(png, length);
  return mosaic_png_decode(png, length, MOSAIC_MAX_MASK_SIDE);
}

static gboolean check_picture(const MosaicPicture *picture, gboolean oversized, gsize bytes_after, GError **error) {
  enum { PATTERN_BYTES = 6 * 4 + 4 };
  if (oversized)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The shape's mask is past the limit of %d pixels a side. Make it again from its mask with "
                         "“mosaic shape import”."),
                       MOSAIC_MAX_MASK_SIDE);
  if (!picture || bytes_after < PATTERN_BYTES)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("It is damaged or cut short. Copy or save it again."));
  if (picture->width != picture->height)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("The shape's mask is not square. Make it again from its mask with “mosaic shape import”."));
  return TRUE;
}

static MosaicPicture *mask_of(const MosaicPicture *picture) {
  MosaicPicture *mask = mosaic_picture_new(picture->width, picture->height, 1);
  for (gsize i = 0; i < mosaic_picture_bytes(mask); i++) {
    const guint8 *pixel = picture->pixels + i * picture->bands;
    mask->pixels[i] = mosaic_is_on(picture->bands == 1 ? *pixel : mosaic_grey(pixel)) ? 255 : 0;
  }
  return mask;
}

MosaicShape *mosaic_mcs_decode(GBytes *bytes, GError **error) {
  MosaicReader reader = mosaic_reader_of(bytes);
  guint32 magic = mosaic_read_u32(&reader), version = mosaic_read_u32(&reader);
  if (!check_header(magic, version, !reader.failed, error))
    return NULL;
  g_autofree char *name = mosaic_read_string(&reader);
  gboolean oversized;
  g_autoptr(MosaicPicture) picture = read_picture(&reader, version, &oversized);
  if (!check_picture(picture, oversized, reader.left, error))
    return NULL;

  g_autoptr(MosaicPicture) mask = mask_of(picture);
  g_autoptr(MosaicShape) shape = mosaic_shape_new(name, mask);
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    mosaic_shape_set(shape, field, field->is_flip ? mosaic_read_u8(&reader) != 0 : (gint32)mosaic_read_u32(&reader));
  return mosaic_shape_check(shape, error) ? g_steal_pointer(&shape) : NULL;
}

GBytes *mosaic_mcs_encode(const MosaicShape *shape) {
  GByteArray *bytes = g_byte_array_new();
  mosaic_write_u32(bytes, MAGIC);
  mosaic_write_u32(bytes, PNG_VERSION);
  g_autofree char *name = g_strndup(shape->name, MOSAIC_MAX_NAME_BYTES);
  mosaic_write_string(bytes, name);
  g_autoptr(GBytes) png = mosaic_png_encode(shape->mask);
  mosaic_write_blob(bytes, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    if (field->is_flip)
      mosaic_write_u8(bytes, mosaic_shape_get(shape, field) != 0);
    else
      mosaic_write_u32(bytes, mosaic_shape_get(shape, field));
  return g_byte_array_free_to_bytes(bytes);
}
