#include "image/heif-planes.h"

typedef struct {
  const guint8 *start;
  int stride, bits, width, height;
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

static void add_band(Planes *planes, enum heif_channel plane) {
  Band *band = &planes->bands[planes->count++];
  band->start = heif_image_get_plane_readonly(planes->picture, plane, &band->stride);
  band->bits = heif_image_get_bits_per_pixel_range(planes->picture, plane);
  band->width = heif_image_get_width(planes->picture, plane);
  band->height = heif_image_get_height(planes->picture, plane);
}

static void find_bands(Planes *planes) {
  static const enum heif_channel rgb[] = {heif_channel_R, heif_channel_G, heif_channel_B};
  static const enum heif_channel rgb_as_ycbcr[] = {heif_channel_Cr, heif_channel_Y, heif_channel_Cb};
  static const enum heif_channel grey[] = {heif_channel_Y, heif_channel_Y, heif_channel_Y};
  const enum heif_channel *order = grey;
  if (heif_image_has_channel(planes->picture, heif_channel_R))
    order = rgb;
  else if (heif_image_has_channel(planes->picture, heif_channel_Cr))
    order = rgb_as_ycbcr;
  for (int i = 0; i < 3; i++)
    add_band(planes, order[i]);
  if (heif_image_has_channel(planes->picture, heif_channel_Alpha))
    add_band(planes, heif_channel_Alpha);
}

static gboolean are_alike(const Planes *planes) {
  const Band *first = planes->bands;
  for (const Band *band = first; band < first + planes->count; band++)
    if (!band->start || band->width != first->width || band->height != first->height || band->bits < 8 ||
        band->bits > 16)
      return FALSE;
  return TRUE;
}

/* In 16 bits. */
static inline guint16 sample_at(const guint8 *row, int x, int bits) {
  return (bits == 8 ? row[x] : ((const guint16 *)row)[x]) << (16 - bits);
}

static void copy_row(const Band *band, const guint8 *row, VipsRect area, const VipsImage *image, VipsPel *target) {
  int bands = image->Bands, bits = band->bits;
  if (image->BandFmt == VIPS_FORMAT_UCHAR)
    for (int x = 0; x < area.width; x++)
      target[x * bands] = sample_at(row, area.left + x, bits) >> 8;
  else
    for (int x = 0; x < area.width; x++)
      ((guint16 *)target)[x * bands] = sample_at(row, area.left + x, bits);
}

static int generate(VipsRegion *region, void *sequence, void *data, void *unused, gboolean *stop) {
  const Planes *planes = data;
  VipsRect area = region->valid;
  for (int y = area.top; y < area.top + area.height; y++)
    for (int i = 0; i < planes->count; i++) {
      const Band *band = &planes->bands[i];
      VipsPel *target = VIPS_REGION_ADDR(region, area.left, y) + i * VIPS_IMAGE_SIZEOF_ELEMENT(region->im);
      copy_row(band, band->start + (gsize)y * band->stride, area, region->im, target);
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
