#include "sources/sniff.h"

#include "sources/paths.h"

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
    PICTURE(0, "II*\0\x10\0\0\0CR", MOSAIC_FORMAT_RAW),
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
    PICTURE(4, "ftypcrx", MOSAIC_FORMAT_RAW),
    PICTURE(0, "FUJIFILMCCD-RAW", MOSAIC_FORMAT_RAW),
    PICTURE(0, "IIRO", MOSAIC_FORMAT_RAW),
    PICTURE(0, "IIRS", MOSAIC_FORMAT_RAW),
    PICTURE(0, "MMOR", MOSAIC_FORMAT_RAW),
    PICTURE(0, "IIU\0", MOSAIC_FORMAT_RAW),
    PICTURE(6, "HEAPCCDR", MOSAIC_FORMAT_RAW),
    PICTURE(0, "\0MRM", MOSAIC_FORMAT_RAW),
    OTHER(4, "jP  ", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "8BPS", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(0, "gimp xcf", MOSAIC_SKIP_UNSUPPORTED),
    OTHER(4, "ftyp", MOSAIC_SKIP_VIDEO),
    OTHER(4, "moov", MOSAIC_SKIP_VIDEO),
    OTHER(4, "mdat", MOSAIC_SKIP_VIDEO),
    OTHER(4, "wide", MOSAIC_SKIP_VIDEO),
    OTHER(0, "\0\0\1\xBA", MOSAIC_SKIP_VIDEO),
    OTHER(0, "\x30\x26\xB2\x75", MOSAIC_SKIP_VIDEO),
    OTHER(0, "FLV\1", MOSAIC_SKIP_VIDEO),
    OTHER(8, "AVI ", MOSAIC_SKIP_VIDEO),
    OTHER(0, "\x1A\x45\xDF\xA3", MOSAIC_SKIP_VIDEO),
};

gboolean mosaic_is_raw_name(const char *path) {
  static const char *const suffixes[] = {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng", ".erf", ".fff",
                                         ".iiq", ".k25", ".kdc", ".mef", ".mos", ".mrw", ".nef", ".nrw", ".orf",
                                         ".pef", ".raf", ".rw2", ".rwl", ".sr2", ".srf", ".srw", NULL};
  return mosaic_has_suffix_among(path, suffixes);
}

gboolean mosaic_is_archive_name(const char *path) {
  static const char *const suffixes[] = {".zip",     ".livp", ".tar",    ".tgz",     ".tar.gz", ".tbz2",
                                         ".tar.bz2", ".txz",  ".tar.xz", ".tar.zst", NULL};
  return mosaic_has_suffix_among(path, suffixes);
}

/* Camcorders' streams have a signature of one byte, and Ogg may be sound alone. */
static gboolean is_video_stream(const guint8 *head, const char *path) {
  static const char *const suffixes[] = {".ts", ".mts", ".m2ts", ".ogv", NULL};
  return (head[0] == 'G' || head[4] == 'G' || memcmp(head, "OggS", 4) == 0) && mosaic_has_suffix_among(path, suffixes);
}

/* Two letters prove little, so the size of the second header must be one that a version of BMP has. */
static gboolean is_bmp(const guint8 *head) {
  static const guint8 sizes[] = {12, 16, 40, 52, 56, 64, 108, 124};
  return memcmp(head, "BM", 2) == 0 && memchr(sizes, head[14], sizeof sizes) && memcmp(head + 15, "\0\0\0", 3) == 0;
}

MosaicSkipCause mosaic_sniff(const guint8 head[MOSAIC_SNIFF_BYTES], const char *path, MosaicFormat *format) {
  for (const Signature *signature = signatures; signature < signatures + G_N_ELEMENTS(signatures); signature++)
    if (memcmp(head + signature->offset, signature->bytes, signature->length) == 0) {
      gboolean is_raw = signature->format == MOSAIC_FORMAT_TIFF && mosaic_is_raw_name(path);
      *format = is_raw ? MOSAIC_FORMAT_RAW : signature->format;
      return signature->cause;
    }
  if (is_video_stream(head, path))
    return MOSAIC_SKIP_VIDEO;
  *format = MOSAIC_FORMAT_BMP;
  return is_bmp(head) ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_NOT_A_PICTURE;
}

MosaicSkipCause mosaic_sniff_store(const MosaicStore *file, guint8 head[MOSAIC_SNIFF_BYTES], MosaicFormat *format) {
  memset(head, 0, MOSAIC_SNIFF_BYTES);
  if (!mosaic_store_read_into(file, 0, MIN(file->length, MOSAIC_SNIFF_BYTES), head))
    return MOSAIC_SKIP_UNREADABLE;
  return file->length == 0 ? MOSAIC_SKIP_EMPTY : mosaic_sniff(head, file->path, format);
}

MosaicSkipCause mosaic_sniff_file(const char *path) {
  g_autoptr(MosaicStore) file = mosaic_store_open(path);
  guint8 head[MOSAIC_SNIFF_BYTES];
  MosaicFormat format;
  return file ? mosaic_sniff_store(file, head, &format) : MOSAIC_SKIP_UNREADABLE;
}

gboolean mosaic_may_be_svg(const guint8 head[MOSAIC_SNIFF_BYTES]) {
  g_autofree char *start = g_strndup((const char *)head, MOSAIC_SNIFF_BYTES);
  gboolean is_gzip = g_str_has_prefix(start, "\x1F\x8B");
  gboolean is_utf16 = g_str_has_prefix(start, "\xFF\xFE") || g_str_has_prefix(start, "\xFE\xFF");
  return is_gzip || is_utf16 || start[strspn(start, "\xEF\xBB\xBF \t\r\n")] == '<';
}

gboolean mosaic_holds_many_photos(const char *path) {
  MosaicSkipCause cause = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? mosaic_sniff_file(path) : MOSAIC_SKIP_SPECIAL;
  return cause == MOSAIC_SKIP_VIDEO || (cause == MOSAIC_SKIP_NOT_A_PICTURE && mosaic_is_archive_name(path));
}
