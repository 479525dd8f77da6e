/* One baseline JPEG from strips that are encoded side by side. With fixed Huffman tables a strip's data is the same as
 * that of a restart interval, so the strips only need joining with restart markers. */
#include "export/writers.h"

#include "export/exif.h"

#include <math.h>
#include <stdio.h>

#include <jpeglib.h>

enum { START_OF_FRAME = 0xC0, START_OF_SCAN = 0xDA };

typedef struct {
  int height;
  double dpi;
  int quality;
  GBytes *profile;
} Jpeg;

static void configure(struct jpeg_compress_struct *compressor, const MosaicStrip *strip, const Jpeg *jpeg) {
  compressor->image_width = strip->width;
  compressor->image_height = strip->rows;
  compressor->input_components = strip->bands;
  compressor->in_color_space = strip->bands == 4 ? JCS_CMYK : JCS_RGB;
  jpeg_set_defaults(compressor);
  if (strip->bands == 4)
    jpeg_set_colorspace(compressor, JCS_YCCK);
  jpeg_set_quality(compressor, jpeg->quality, TRUE);
  /* Colour at full resolution: halved, it would run from each tile into the next. */
  for (int band = 0; band < strip->bands; band++)
    compressor->comp_info[band].h_samp_factor = compressor->comp_info[band].v_samp_factor = 1;
  compressor->restart_in_rows = mosaic_strip_rows(strip->width) / DCTSIZE;
  /* JFIF holds only a whole resolution, and some readers would take that before the exact one in Exif. It has
   * no CMYK. */
  compressor->write_JFIF_header = strip->bands == 3 && jpeg->dpi == floor(jpeg->dpi);
  compressor->density_unit = 1;
  compressor->X_density = compressor->Y_density = (UINT16)jpeg->dpi;
}

static void write_exif(struct jpeg_compress_struct *compressor, double dpi) {
  static const guint8 heading[] = "Exif\0";
  g_autoptr(GByteArray) exif = g_bytes_unref_to_array(mosaic_exif_of_resolution(dpi));
  g_byte_array_prepend(exif, heading, sizeof heading);
  jpeg_write_marker(compressor, JPEG_APP0 + 1, exif->data, exif->len);
}

static gsize segment_end(const guint8 *bytes, gsize start) {
  return start + 2 + (bytes[start + 2] << 8 | bytes[start + 3]);
}

static gsize find_segment(const guint8 *bytes, int marker) {
  gsize start = 2;
  while (bytes[start + 1] != marker)
    start = segment_end(bytes, start);
  return start;
}

/* Only the first strip keeps its header, and only the last its end marker. */
static GBytes *splice(guint8 *bytes, gsize length, const MosaicStrip *strip, int height) {
  guint8 *frame_height = bytes + find_segment(bytes, START_OF_FRAME) + 5;
  frame_height[0] = height >> 8;
  frame_height[1] = height & 0xFF;
  if (!strip->last)
    bytes[length - 1] = JPEG_RST0 + strip->index % 8;
  gsize start = strip->index == 0 ? 0 : segment_end(bytes, find_segment(bytes, START_OF_SCAN));
  return g_bytes_new_with_free_func(bytes + start, length - start, free, bytes);
}

/* CMYK is stored inverted, as Photoshop has it and all readers expect. */
static void write_rows(struct jpeg_compress_struct *compressor, const MosaicStrip *strip) {
  gsize length = (gsize)strip->width * strip->bands;
  g_autofree guint8 *inverted = strip->bands == 4 ? g_malloc(length) : NULL;
  for (int y = 0; y < strip->rows; y++) {
    const guint8 *pixels = strip->pixels + y * length;
    for (gsize i = 0; inverted && i < length; i++)
      inverted[i] = 255 - pixels[i];
    JSAMPROW row = inverted ? inverted : (JSAMPROW)pixels;
    jpeg_write_scanlines(compressor, &row, 1);
  }
}

static GBytes *encode(const MosaicStrip *strip, gpointer data) {
  const Jpeg *jpeg = data;
  /* libjpeg can fail here only for lack of memory. It then ends the program, as GLib does. */
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct compressor = {.err = jpeg_std_error(&errors)};
  guint8 *bytes = NULL;
  unsigned long length = 0;
  jpeg_create_compress(&compressor);
  jpeg_mem_dest(&compressor, &bytes, &length);
  configure(&compressor, strip, jpeg);
  jpeg_start_compress(&compressor, TRUE);
  if (strip->index == 0 && !compressor.write_JFIF_header)
    write_exif(&compressor, jpeg->dpi);
  if (strip->index == 0 && jpeg->profile)
    jpeg_write_icc_profile(&compressor, g_bytes_get_data(jpeg->profile, NULL), g_bytes_get_size(jpeg->profile));
  write_rows(&compressor, strip);
  jpeg_finish_compress(&compressor);
  jpeg_destroy_compress(&compressor);
  return splice(bytes, length, strip, jpeg->height);
}

gboolean mosaic_append_jpeg(const MosaicExportJob *job, MosaicRect region, GBytes *profile, GError **error) {
  Jpeg jpeg = {region.height, job->drawing.sheet.dpi, job->options->quality ?: MOSAIC_USUAL_JPEG_QUALITY, profile};
  return mosaic_export_stream(job, region, &(MosaicEncoder){.encode = encode, .data = &jpeg}, error);
}

gboolean mosaic_write_jpeg(MosaicExportJob *job, GError **error) {
  return mosaic_append_jpeg(job, mosaic_sheet_pixels(&job->drawing.sheet), mosaic_profile_bytes(job->profile), error);
}
