#include "formats/jpeg-codec.h"

#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Real progressive files have about ten; a crafted one can keep the decoder busy for hours. */
enum { MOST_SCANS = 200, FULL_COLOUR_QUALITY = 90 };

typedef struct {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf failure;
  MosaicTask *task;
  MosaicPicture *picture;
  gboolean ran_out; /* of bytes, before an end marker */
} Decoder;

static void give_up(j_common_ptr jpeg) {
  longjmp(((Decoder *)jpeg)->failure, 1);
}

/* libjpeg warns alike of lost pixels and of the harmless quirks that many cameras have. */
static void give_up_if_pixels_are_lost(j_common_ptr jpeg, int level) {
  int code = jpeg->err->msg_code;
  if (code == JWRN_JPEG_EOF)
    ((Decoder *)jpeg)->ran_out = TRUE;
  /* Arithmetic decoding goes on without complaint when its bytes end. */
  if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
      code == JWRN_ARITH_BAD_CODE || (code == JWRN_JPEG_EOF && ((j_decompress_ptr)jpeg)->arith_code))
    give_up(jpeg);
}

static void check_progress(j_common_ptr jpeg) {
  Decoder *decoder = (Decoder *)jpeg;
  if (decoder->jpeg.input_scan_number > MOST_SCANS || !mosaic_task_continues(decoder->task, NULL))
    give_up(jpeg);
}

static void start(Decoder *decoder, GBytes *bytes) {
  decoder->jpeg.err = jpeg_std_error(&decoder->errors);
  decoder->errors.error_exit = give_up;
  decoder->errors.emit_message = give_up_if_pixels_are_lost;
  jpeg_create_decompress(&decoder->jpeg);
  decoder->progress.progress_monitor = check_progress;
  decoder->jpeg.progress = &decoder->progress;
  jpeg_mem_src(&decoder->jpeg, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static int orientation_in(ExifData *exif) {
  const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  ExifByteOrder order = exif_data_get_byte_order(exif);
  guint orientation = 1;
  if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
    orientation = exif_get_short(entry->data, order);
  else if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
    orientation = exif_get_long(entry->data, order);
  return orientation >= 1 && orientation <= 8 ? (int)orientation : 1;
}

int mosaic_exif_orientation(const guint8 *tiff, gsize length) {
  g_autoptr(GByteArray) block = g_byte_array_append(g_byte_array_new(), (const guint8 *)"Exif\0", 6);
  g_byte_array_append(block, tiff, length);
  ExifData *exif = exif_data_new_from_data(block->data, block->len);
  if (!exif)
    return 1;
  int orientation = orientation_in(exif);
  exif_data_unref(exif);
  return orientation;
}

/* Cameras embed no profile: they mark the colour space as uncalibrated, and the file as of the kind R03. */
static gboolean says_adobe_rgb(ExifData *exif) {
  const ExifEntry *space = exif_content_get_entry(exif->ifd[EXIF_IFD_EXIF], EXIF_TAG_COLOR_SPACE);
  const ExifEntry *kind = exif_content_get_entry(exif->ifd[EXIF_IFD_INTEROPERABILITY], EXIF_TAG_INTEROPERABILITY_INDEX);
  return space && space->size == 2 && memcmp(space->data, "\xFF\xFF", 2) == 0 && kind && kind->size >= 3 &&
         memcmp(kind->data, "R03", 3) == 0;
}

static void read_exif(jpeg_saved_marker_ptr marker, MosaicJpegHeader *header) {
  while (marker && (marker->marker != JPEG_APP0 + 1 || marker->data_length < 6 || memcmp(marker->data, "Exif", 5) != 0))
    marker = marker->next;
  ExifData *exif = marker ? exif_data_new_from_data(marker->data, marker->data_length) : NULL;
  if (!exif)
    return;
  header->orientation = orientation_in(exif);
  header->says_adobe_rgb = says_adobe_rgb(exif);
  exif_data_unref(exif);
}

static gboolean read_header(Decoder *decoder, GBytes *bytes, MosaicJpegHeader *header) {
  if (setjmp(decoder->failure))
    return FALSE;
  j_decompress_ptr jpeg = &decoder->jpeg;
  start(decoder, bytes);
  jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);
  jpeg_read_header(jpeg, TRUE);
  *header = (MosaicJpegHeader){.width = (int)jpeg->image_width,
                               .height = (int)jpeg->image_height,
                               .bands = jpeg->num_components,
                               .orientation = 1,
                               .has_metadata = jpeg->marker_list != NULL,
                               .progressive = jpeg_has_multiple_scans(jpeg)};
  read_exif(jpeg->marker_list, header);
  JOCTET *profile;
  unsigned length;
  if (jpeg_read_icc_profile(jpeg, &profile, &length))
    header->profile = g_bytes_new_with_free_func(profile, length, free, profile);
  return TRUE;
}

gboolean mosaic_jpeg_read_header(GBytes *bytes, MosaicJpegHeader *header) {
  Decoder decoder = {0};
  gboolean read = read_header(&decoder, bytes, header);
  jpeg_destroy_decompress(&decoder.jpeg);
  return read;
}

static GBytes *block_after(jpeg_saved_marker_ptr marker, const char *mark, gsize length) {
  while (marker && (marker->data_length < length || memcmp(marker->data, mark, length) != 0))
    marker = marker->next;
  return marker ? g_bytes_new(marker->data + length, marker->data_length - length) : NULL;
}

static void read_markers(Decoder *decoder, GBytes *bytes) {
  if (setjmp(decoder->failure))
    return;
  start(decoder, bytes);
  jpeg_save_markers(&decoder->jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&decoder->jpeg, TRUE);
}

void mosaic_jpeg_read_metadata(GBytes *bytes, GBytes **exif, GBytes **xmp) {
  static const char exif_mark[] = "Exif\0", xmp_mark[] = "http://ns.adobe.com/xap/1.0/";
  Decoder decoder = {0};
  read_markers(&decoder, bytes);
  *exif = block_after(decoder.jpeg.marker_list, exif_mark, sizeof exif_mark);
  *xmp = block_after(decoder.jpeg.marker_list, xmp_mark, sizeof xmp_mark);
  jpeg_destroy_decompress(&decoder.jpeg);
}

/* An unfinished copy can have its full length and end in zeros, which decode without complaint. After a whole picture
 * they are only padding, into which libjpeg has read a few bytes ahead at most. */
static gboolean has_decoded_filler(j_decompress_ptr jpeg) {
  enum { MOST_PADDING = 64, MOST_READ_AHEAD = 16 };
  const struct jpeg_source_mgr *rest = jpeg->src;
  if (jpeg->unread_marker || rest->bytes_in_buffer <= MOST_PADDING)
    return FALSE;
  const JOCTET *start = rest->next_input_byte - MOST_READ_AHEAD;
  return memcmp(start, start + 1, MOST_READ_AHEAD + MOST_PADDING) == 0;
}

static gboolean has_every_coefficient(j_decompress_ptr jpeg) {
  for (int band = 0; band < jpeg->num_components; band++) {
    /* A band gets its table with its first scan. */
    if (!jpeg->comp_info[band].quant_table)
      return FALSE;
    for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++)
      if (jpeg->coef_bits[band][i] != 0)
        return FALSE;
  }
  return TRUE;
}

/* It stops with the last scan, as phones put other data where the end marker should be. */
static gboolean read_scans(Decoder *decoder) {
  j_decompress_ptr jpeg = &decoder->jpeg;
  for (int event; (event = jpeg_consume_input(jpeg)) != JPEG_REACHED_EOI;) {
    check_progress((j_common_ptr)jpeg);
    if (event == JPEG_SCAN_COMPLETED && has_every_coefficient(jpeg))
      return !has_decoded_filler(jpeg);
  }
  return !decoder->ran_out;
}

static void start_pixels(Decoder *decoder, int bands, int shrink) {
  j_decompress_ptr jpeg = &decoder->jpeg;
  jpeg->out_color_space = bands == 1 ? JCS_GRAYSCALE : bands == 4 ? JCS_CMYK : JCS_RGB;
  jpeg->scale_denom = shrink;
  jpeg->buffered_image = jpeg_has_multiple_scans(jpeg);
  jpeg_start_decompress(jpeg);
}

static gboolean read_pixels(Decoder *decoder, GBytes *bytes, int bands, int shrink) {
  if (setjmp(decoder->failure))
    return FALSE;
  j_decompress_ptr jpeg = &decoder->jpeg;
  start(decoder, bytes);
  jpeg_read_header(jpeg, TRUE);
  start_pixels(decoder, bands, shrink);
  if (jpeg->buffered_image && !(read_scans(decoder) && jpeg_start_output(jpeg, jpeg->input_scan_number)))
    return FALSE;
  MosaicPicture *picture = decoder->picture =
      mosaic_picture_new((int)jpeg->output_width, (int)jpeg->output_height, jpeg->output_components);
  while (jpeg->output_scanline < jpeg->output_height) {
    JSAMPROW row = mosaic_picture_at(picture, 0, (int)jpeg->output_scanline);
    jpeg_read_scanlines(jpeg, &row, 1);
  }
  if (!jpeg->buffered_image && has_decoded_filler(jpeg))
    return FALSE;
  /* Photoshop stores inks inverted, and every reader has followed it. */
  for (gsize i = 0; bands == 4 && i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = 255 - picture->pixels[i];
  return TRUE;
}

MosaicPicture *mosaic_jpeg_decode(GBytes *bytes, int bands, int shrink, MosaicTask *task) {
  Decoder decoder = {.task = task};
  if (!read_pixels(&decoder, bytes, bands, shrink))
    g_clear_pointer(&decoder.picture, mosaic_picture_unref);
  jpeg_destroy_decompress(&decoder.jpeg);
  return decoder.picture;
}

MosaicPicture *mosaic_jpeg_decode_thumbnail(GBytes *bytes) {
  enum { LARGEST_SIDE = 1024 };
  ExifData *exif = exif_data_new_from_data(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (!exif)
    return NULL;
  g_autoptr(GBytes) thumbnail = g_bytes_new(exif->data, exif->data ? exif->size : 0);
  exif_data_unref(exif);
  MosaicJpegHeader header;
  if (!mosaic_jpeg_read_header(thumbnail, &header))
    return NULL;
  g_clear_pointer(&header.profile, g_bytes_unref);
  return MAX(header.width, header.height) <= LARGEST_SIDE ? mosaic_jpeg_decode(thumbnail, 3, 1, NULL) : NULL;
}

static gboolean fails_for_lack_of_support(Decoder *decoder, GBytes *bytes) {
  j_decompress_ptr jpeg = &decoder->jpeg;
  if (setjmp(decoder->failure)) {
    int code = decoder->errors.msg_code;
    return code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_CONVERSION_NOTIMPL ||
           code == JERR_FRACT_SAMPLE_NOTIMPL || code == JERR_NOT_COMPILED || code == JERR_IMAGE_TOO_BIG ||
           (code == JERR_EMPTY_IMAGE && jpeg->image_width > 0); /* the height comes after the pixels */
  }
  start(decoder, bytes);
  jpeg_read_header(jpeg, TRUE);
  start_pixels(decoder, jpeg->num_components, 1);
  return jpeg->data_precision != 8;
}

gboolean mosaic_jpeg_is_unsupported(GBytes *bytes) {
  Decoder decoder = {0};
  gboolean is_unsupported = fails_for_lack_of_support(&decoder, bytes);
  jpeg_destroy_decompress(&decoder.jpeg);
  return is_unsupported;
}

GBytes *mosaic_jpeg_encode(const MosaicPicture *picture, int quality) {
  /* Only a lack of memory can fail here, and that ends the program as it does in GLib. */
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
  unsigned char *bytes = NULL;
  unsigned long length = 0;
  jpeg_create_compress(&jpeg);
  jpeg_mem_dest(&jpeg, &bytes, &length);
  jpeg.image_width = picture->width;
  jpeg.image_height = picture->height;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  if (quality >= FULL_COLOUR_QUALITY)
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < picture->height; y++) {
    JSAMPROW row = mosaic_picture_at(picture, 0, y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return g_bytes_new_with_free_func(bytes, length, free, bytes);
}
