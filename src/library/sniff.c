#include "library/sniff.h"

typedef struct {
  int offset, length;
  const char *bytes;
  MosaicSkipCause cause;
  MosaicFormat format;
} Signature;

#define PICTURE(offset, bytes, format)                                                                                 \
  { offset, sizeof(bytes) - 1, bytes, MOSAIC_SKIP_NONE, format }
#define OTHER(offset, bytes, cause)                                                                                    \
  { offset, sizeof(bytes) - 1, bytes, cause, 0 }

/* The first that fits counts. */
static const Signature signatures[] = {
    PICTURE(0, "\xFF\xD8\xFF", MOSAIC_FORMAT_JPEG),
    PICTURE(0, "\x89PNG", MOSAIC_FORMAT_PNG),
    PICTURE(0, "GIF8", MOSAIC_FORMAT_GIF),
    PICTURE(8, "WEBPVP8", MOSAIC_FORMAT_WEBP),
    PICTURE(0, "II*\0", MOSAIC_FORMAT_TIFF),
    PICTURE(0, "MM\0*", MOSAIC_FORMAT_TIFF),
    PICTURE(0, "II+\0", MOSAIC_FORMAT_TIFF),
    PICTURE(0, "MM\0+", MOSAIC_FORMAT_TIFF),
    PICTURE(4, "ftyphei", MOSAIC_FORMAT_HEIF),
    PICTURE(4, "ftyphev", MOSAIC_FORMAT_HEIF),
    PICTURE(4, "ftypmif", MOSAIC_FORMAT_HEIF),
    PICTURE(4, "ftypmiaf", MOSAIC_FORMAT_HEIF),
    PICTURE(4, "ftypmsf1", MOSAIC_FORMAT_HEIF),
    PICTURE(4, "ftypavi", MOSAIC_FORMAT_HEIF),
    PICTURE(0, "\xFF\x0A", MOSAIC_FORMAT_JXL),
    PICTURE(0, "\0\0\0\x0CJXL ", MOSAIC_FORMAT_JXL),
    OTHER(4, "ftypcrx", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "FUJIFILMCCD-RAW", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "IIRO", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "IIU\0", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(4, "jP  ", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "8BPS", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "gimp xcf", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(4, "ftyp", MOSAIC_SKIP_VIDEO),
    OTHER(4, "moov", MOSAIC_SKIP_VIDEO),
    OTHER(4, "mdat", MOSAIC_SKIP_VIDEO),
    OTHER(8, "AVI ", MOSAIC_SKIP_VIDEO),
    OTHER(0, "\x1A\x45\xDF\xA3", MOSAIC_SKIP_VIDEO),
};

/* Such a file's first picture is a thumbnail. */
static gboolean is_camera_raw(const char *path) {
  static const char *const suffixes[] = {".3fr", ".arw", ".cr2", ".dng", ".erf", ".iiq", ".kdc", ".mef",
                                         ".mos", ".nef", ".nrw", ".pef", ".sr2", ".srw", NULL};
  const char *dot = strrchr(path, '.');
  g_autofree char *suffix = g_ascii_strdown(dot ? dot : "", -1);
  return g_strv_contains(suffixes, suffix);
}

/* Two letters prove little, so the size of the second header must be one that a version of BMP has. */
static gboolean is_bmp(const guint8 *head) {
  static const guint8 sizes[] = {12, 16, 40, 52, 56, 64, 108, 124};
  return memcmp(head, "BM", 2) == 0 && memchr(sizes, head[14], sizeof sizes) && memcmp(head + 15, "\0\0\0", 3) == 0;
}

MosaicSkipCause mosaic_sniff(const guint8 head[MOSAIC_SNIFF_BYTES], const char *path, MosaicFormat *format) {
  for (const Signature *signature = signatures; signature < signatures + G_N_ELEMENTS(signatures); signature++)
    if (memcmp(head + signature->offset, signature->bytes, signature->length) == 0) {
      *format = signature->format;
      return *format == MOSAIC_FORMAT_TIFF && is_camera_raw(path) ? MOSAIC_SKIP_UNSUPPORTED : signature->cause;
    }
  *format = MOSAIC_FORMAT_BMP;
  return is_bmp(head) ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_NOT_A_PICTURE;
}

gboolean mosaic_may_be_svg(const guint8 head[MOSAIC_SNIFF_BYTES]) {
  g_autofree char *start = g_strndup((const char *)head, MOSAIC_SNIFF_BYTES);
  gboolean is_gzip = g_str_has_prefix(start, "\x1F\x8B");
  gboolean is_utf16 = g_str_has_prefix(start, "\xFF\xFE") || g_str_has_prefix(start, "\xFE\xFF");
  return is_gzip || is_utf16 || start[strspn(start, "\xEF\xBB\xBF \t\r\n")] == '<';
}
