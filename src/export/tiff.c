/* TIFF in deflated strips; BigTIFF when the file could pass 4 GiB. */
#include "export/writers.h"

#include "export/deflate.h"
#include "platform/files.h"

#include <errno.h>
#include <tiffio.h>

/* Deflating adds less than 1% to the worst of pictures. */
#define CLASSIC_MAX_PIXEL_BYTES 4200000000LL

typedef struct {
  const MosaicExportJob *job;
  TIFF *file;
} Tiff;

static GBytes *encode(const MosaicStrip *strip, gpointer data) {
  gsize row_length = (gsize)strip->width * strip->bands, length = row_length * strip->rows;
  g_autofree guint8 *differences = g_malloc(length);
  for (gsize start = 0; start < length; start += row_length)
    mosaic_subtract_left(strip->pixels + start, row_length, strip->bands, differences + start);
  GByteArray *out = g_byte_array_new();
  mosaic_deflate_zlib(differences, length, out);
  return g_byte_array_free_to_bytes(out);
}

static gboolean fail(const MosaicExportJob *job, GError **error) {
  return mosaic_fail_to_write(job->path, errno ?: EIO, error);
}

static gboolean write_strip(const MosaicStrip *strip, GBytes *encoded, gpointer data, GError **error) {
  const Tiff *tiff = data;
  gsize length;
  void *bytes = (void *)g_bytes_get_data(encoded, &length);
  return TIFFWriteRawStrip(tiff->file, strip->index, bytes, (tmsize_t)length) >= 0 || fail(tiff->job, error);
}

static void describe(TIFF *file, const MosaicExportJob *job) {
  const MosaicSheet *sheet = &job->drawing.sheet;
  MosaicRect all = mosaic_sheet_pixels(&job->drawing.sheet);
  GBytes *profile = mosaic_profile_bytes(job->profile);
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, all.width);
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, all.height);
  TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, mosaic_export_bands(job));
  if (sheet->bands == 4)
    TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, (guint16[]){EXTRASAMPLE_UNASSALPHA});
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC,
               mosaic_profile_is_cmyk(job->profile) ? PHOTOMETRIC_SEPARATED : PHOTOMETRIC_RGB);
  TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField(file, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, mosaic_strip_rows(all.width));
  TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  TIFFSetField(file, TIFFTAG_XRESOLUTION, sheet->dpi);
  TIFFSetField(file, TIFFTAG_YRESOLUTION, sheet->dpi);
  TIFFSetField(file, TIFFTAG_ICCPROFILE, (guint32)g_bytes_get_size(profile), g_bytes_get_data(profile, NULL));
}

/* errno says more than libtiff's own message. */
static int keep_quiet(TIFF *file, void *data, const char *module, const char *format, va_list arguments) {
  return TRUE;
}

static TIFF *open_tiff(const MosaicExportJob *job) {
  gboolean big = mosaic_sheet_pixel_count(&job->drawing.sheet) * mosaic_export_bands(job) > CLASSIC_MAX_PIXEL_BYTES;
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, NULL);
  int descriptor = mosaic_descriptor_for_tiff(mosaic_output_file_descriptor(job->file));
  TIFF *file = TIFFFdOpenExt(descriptor, "", big ? "wl8" : "wl", options);
  TIFFOpenOptionsFree(options);
  return file;
}

gboolean mosaic_write_tiff(MosaicExportJob *job, GError **error) {
  Tiff tiff = {job, open_tiff(job)};
  if (!tiff.file)
    return fail(job, error);
  describe(tiff.file, job);
  MosaicEncoder encoder = {encode, write_strip, &tiff};
  gboolean ok = mosaic_export_stream(job, mosaic_sheet_pixels(&job->drawing.sheet), &encoder, error) &&
                (TIFFWriteDirectory(tiff.file) || fail(job, error));
  TIFFCleanup(tiff.file);
  return ok;
}
