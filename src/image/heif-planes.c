#include "image/heif-planes.h"

typedef struct {
  const guint8 *start;
  int stride, step; /* in bytes, down and across */
  int bits, width, height;
} Band;

typedef struct {
  HeifImage *picture;
  int count;
  Band bands[4];
} Planes;

static void planes_free(gpointer planes) {
  heif_image_release(((Planes *)planes)->picture);
  g_free(planes);
}

/* Of a plane that holds `interleaved` bands. */
static void add_band(Planes *planes, enum heif_channel plane, int index, int interleaved) {
  Band *band = &planes->bands[planes->count++];
  band->bits = heif_image_get_bits_per_pixel_range(planes->picture, plane);
  band->width = heif_image_get_width(planes->picture, plane);
  band->height = heif_image_get_height(planes->picture, plane);
  int bytes = band->bits > 8 ? 2 : 1;
  band->step = interleaved * bytes;
  band->start = heif_image_get_plane_readonly(planes->picture, plane, &band->stride);
  if (band->start)
    band->start += index * bytes;
}

static void find_bands(Planes *planes) {
  const HeifImage *picture = planes->picture;
  if (heif_image_has_channel(picture, heif_channel_interleaved)) {
    int bytes = heif_image_get_bits_per_pixel_range(picture, heif_channel_interleaved) > 8 ? 2 : 1;
    int count = MIN(heif_image_get_bits_per_pixel(picture, heif_channel_interleaved) / 8 / bytes, 4);
    for (int i = 0; i < count; i++)
      add_band(planes, heif_channel_interleaved, i, count);
    return;
  }
  gboolean is_grey = !heif_image_has_channel(picture, heif_channel_Cr);
  add_band(planes, is_grey ? heif_channel_Y : heif_channel_Cr, 0, 1);
  add_band(planes, heif_channel_Y, 0, 1);
  add_band(planes, is_grey ? heif_channel_Y : heif_channel_Cb, 0, 1);
  if (heif_image_has_channel(picture, heif_channel_Alpha))
    add_band(planes, heif_channel_Alpha, 0, 1);
}

static gboolean are_alike(const Planes *planes) {
  const Band *first = planes->bands;
  for (const Band *band = first; band < first + planes->count; band++)
    if (!band->start || band->width != first->width || band->height != first->height || band->bits != first->bits)
      return FALSE;
  return planes->count >= 3 && first->bits >= 8 && first->bits <= 16;
}

static void copy_row(const Band *band, const guint8 *source, int width, int count, int index, VipsPel *row) {
  if (band->bits == 8)
    for (int x = 0; x < width; x++)
      row[x * count + index] = source[x * band->step];
  else
    for (int x = 0; x < width; x++)
      ((guint16 *)row)[x * count + index] = *(const guint16 *)(source + x * band->step) << (16 - band->bits);
}

static int generate(VipsRegion *region, void *sequence, void *data, void *unused, gboolean *stop) {
  const Planes *planes = data;
  const VipsRect *area = &region->valid;
  for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++)
    for (int i = 0; i < planes->count; i++) {
      const Band *band = &planes->bands[i];
      copy_row(band, band->start + (gsize)y * band->stride + (gsize)area->left * band->step, area->width, planes->count,
               i, VIPS_REGION_ADDR(region, area->left, y));
    }
  return 0;
}

VipsImage *mosaic_heif_to_vips(HeifImage *picture) {
  g_autoptr(MosaicVipsImage) image = vips_image_new();
  Planes *planes = g_new0(Planes, 1);
  planes->picture = picture;
  mosaic_vips_keep(image, planes, planes_free);
  find_bands(planes);
  if (!are_alike(planes))
    return NULL;
  gboolean is_deep = planes->bands[0].bits > 8;
  vips_image_init_fields(image, planes->bands[0].width, planes->bands[0].height, planes->count,
                         is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                         is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB, 1, 1);
  if (vips_image_pipelinev(image, VIPS_DEMAND_STYLE_THINSTRIP, NULL) ||
      vips_image_generate(image, NULL, generate, NULL, planes, NULL))
    return NULL;
  return g_steal_pointer(&image);
}
