#include "library/decode.h"

#include "base/i18n.h"
#include "base/limits.h"
#include "base/memory.h"
#include "formats/jpeg-codec.h"
#include "library/pixels.h"
#include "library/sniff.h"
#include "library/srgb.h"
#include "library/store.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

/* What all decoders may hold together. One that needs more runs alone. */
enum { MEMORY_BUDGET = 280 << 20, WORTH_RETURNING = MEMORY_BUDGET / 12, MOST_OPEN_FILES = 16 };

/* What libvips needs to know of a format, and how many bytes a pixel its decoder holds. */
static const struct {
  const char *loader;
  gboolean lossless;
  int bytes_held;
} formats[] = {
    [MOSAIC_FORMAT_PNG] = {"pngload_source", TRUE, 4},     [MOSAIC_FORMAT_GIF] = {"gifload_source", TRUE, 8},
    [MOSAIC_FORMAT_WEBP] = {"webpload_source", TRUE, 12},  [MOSAIC_FORMAT_TIFF] = {"tiffload_source", TRUE, 4},
    [MOSAIC_FORMAT_HEIF] = {"heifload_source", FALSE, 10}, [MOSAIC_FORMAT_JXL] = {"jxlload_source", TRUE, 24},
    [MOSAIC_FORMAT_BMP] = {"magickload_buffer", TRUE, 15},
};

typedef struct {
  MosaicStore *file;
  guint8 head[MOSAIC_SNIFF_BYTES];
  MosaicFormat format;
  int short_side; /* 0: full size, with its alpha */
  gboolean only_measures;
  MosaicTask *task;
  GBytes *contents;
  gint64 reserved;
  MosaicPicture *stored; /* in sRGB, but not yet upright */
  int width, height, orientation;
  gboolean is_plain; /* `contents` decodes to `stored` as it is */
} Decoding;

static struct {
  pthread_mutex_t lock;
  pthread_cond_t freed;
  gint64 bytes;
  int files;
} held = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0};

/* Changes what this decoding holds of the budget. It holds nothing while it waits, so two cannot block each other. */
static void reserve(Decoding *decoding, gint64 bytes) {
  pthread_mutex_lock(&held.lock);
  held.bytes -= decoding->reserved;
  pthread_cond_broadcast(&held.freed);
  while (bytes > 0 && held.bytes > 0 && held.bytes + bytes > MEMORY_BUDGET)
    pthread_cond_wait(&held.freed, &held.lock);
  held.bytes += decoding->reserved = bytes;
  pthread_mutex_unlock(&held.lock);
}

/* Half of the memory is left for the program and for what is made of the picture. */
static gboolean reserve_if_possible(Decoding *decoding, gint64 bytes) {
  if (bytes > MEMORY_BUDGET && (guint64)bytes > mosaic_memory_limit() / 2)
    return FALSE;
  reserve(decoding, bytes);
  return TRUE;
}

static void count_open_files(int change) {
  pthread_mutex_lock(&held.lock);
  while (held.files + change > MOST_OPEN_FILES)
    pthread_cond_wait(&held.freed, &held.lock);
  held.files += change;
  pthread_cond_broadcast(&held.freed);
  pthread_mutex_unlock(&held.lock);
}

static void close_file(Decoding *decoding) {
  if (decoding->file)
    count_open_files(-1);
  g_clear_pointer(&decoding->file, mosaic_store_unref);
}

static void decoding_clear(Decoding *decoding) {
  close_file(decoding);
  g_clear_pointer(&decoding->contents, g_bytes_unref);
  g_clear_pointer(&decoding->stored, mosaic_picture_unref);
  /* Else every thread's heap keeps the most that it ever held. */
  if (decoding->reserved > WORTH_RETURNING)
    malloc_trim(0);
  reserve(decoding, 0);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoding, decoding_clear)

static MosaicSkipCause open_file(Decoding *decoding, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return MOSAIC_SKIP_UNREADABLE;
  if (!S_ISREG(status.st_mode))
    return MOSAIC_SKIP_SPECIAL;
  count_open_files(1);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) {
    count_open_files(-1);
    return MOSAIC_SKIP_UNREADABLE;
  }
  decoding->file = mosaic_store_new(descriptor, path);
  guint64 length = decoding->file->length;
  if (!mosaic_store_read_into(decoding->file, 0, MIN(length, sizeof decoding->head), decoding->head))
    return MOSAIC_SKIP_UNREADABLE;
  return length == 0 ? MOSAIC_SKIP_EMPTY : mosaic_sniff(decoding->head, path, &decoding->format);
}

static MosaicSkipCause read_contents(Decoding *decoding) {
  if (decoding->file->length > MOSAIC_MAX_PICTURE_PIXELS * 4)
    return MOSAIC_SKIP_TOO_LARGE;
  if (!reserve_if_possible(decoding, MAX(decoding->reserved, (gint64)decoding->file->length)))
    return MOSAIC_SKIP_NO_MEMORY;
  decoding->contents = mosaic_store_read(decoding->file, 0, decoding->file->length);
  close_file(decoding);
  return decoding->contents ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_UNREADABLE;
}

static gint64 count_pixels(const Decoding *decoding) {
  return (gint64)decoding->width * decoding->height;
}

/* By how much the picture may be divided. */
static int spare_factor(const Decoding *decoding) {
  return decoding->short_side ? MAX(1, MIN(decoding->width, decoding->height) / decoding->short_side) : 1;
}

static MosaicSkipCause decode_jpeg(Decoding *decoding) {
  MosaicSkipCause cause = read_contents(decoding);
  if (cause)
    return cause;
  MosaicJpegHeader header;
  if (!mosaic_jpeg_read_header(decoding->contents, &header))
    return MOSAIC_SKIP_DAMAGED;
  g_autoptr(GBytes) profile = !header.profile && header.says_adobe_rgb ? mosaic_adobe_rgb_profile() : header.profile;
  decoding->width = header.width;
  decoding->height = header.height;
  decoding->orientation = header.orientation;
  gint64 pixels = count_pixels(decoding), length = (gint64)g_bytes_get_size(decoding->contents);
  if (pixels > MOSAIC_MAX_PICTURE_PIXELS)
    return MOSAIC_SKIP_TOO_LARGE;
  if (decoding->only_measures)
    return MOSAIC_SKIP_NONE;

  int shrink = mosaic_jpeg_shrink(spare_factor(decoding));
  gint64 coefficients = header.progressive ? pixels * 2 * header.bands : 0;
  if (!reserve_if_possible(decoding, length + coefficients + pixels * 6 / (shrink * shrink)))
    return MOSAIC_SKIP_NO_MEMORY;
  g_autoptr(MosaicPicture) picture = mosaic_jpeg_decode(decoding->contents, header.bands, shrink, decoding->task);
  decoding->stored = picture ? mosaic_srgb_from_jpeg(picture, profile, decoding->task) : NULL;
  decoding->is_plain = shrink == 1 && header.bands != 4 && !header.has_metadata;
  return decoding->stored ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}

/* libvips never sees a file's name, in which it would read brackets as options. */
static VipsImage *load_header(Decoding *decoding) {
  VipsImage *image = NULL;
  if (decoding->contents) {
    gsize length;
    const void *bytes = g_bytes_get_data(decoding->contents, &length);
    return vips_magickload_buffer((void *)bytes, length, &image, NULL) ? NULL : image;
  }
  lseek(decoding->file->descriptor, 0, SEEK_SET);
  g_autoptr(GObject) source = G_OBJECT(vips_source_new_from_descriptor(decoding->file->descriptor));
  gboolean failed = !source || vips_call(formats[decoding->format].loader, source, &image, "access",
                                         VIPS_ACCESS_SEQUENTIAL, "memory", TRUE, "fail_on", VIPS_FAIL_ON_ERROR, NULL);
  return failed ? NULL : image;
}

/* Shrinking comes before the colours are converted, which is the slower step. */
static VipsImage *flatten_and_shrink(VipsImage *image, int factor) {
  g_autoptr(MosaicVipsImage) opaque = NULL;
  if (vips_image_hasalpha(image)) {
    double full = image->BandFmt == VIPS_FORMAT_USHORT ? 65535 : 255;
    VipsArrayDouble *white = vips_array_double_newv(1, image->Type == VIPS_INTERPRETATION_CMYK ? 0 : full);
    int failed = vips_flatten(image, &opaque, "background", white, "max_alpha", full, NULL);
    vips_area_unref(VIPS_AREA(white));
    if (failed)
      return NULL;
  }
  VipsImage *shrunk = NULL;
  return vips_shrink(opaque ? opaque : image, &shrunk, factor, factor, NULL) ? NULL : shrunk;
}

/* Averaging blocks leaves the last halving to a better filter. */
static int block_factor(const Decoding *decoding) {
  return MAX(1, spare_factor(decoding) / 2);
}

static MosaicSkipCause make_room(Decoding *decoding, int bytes_held) {
  gint64 pixels = count_pixels(decoding), factor = block_factor(decoding);
  if (pixels > MOSAIC_MAX_PICTURE_PIXELS)
    return MOSAIC_SKIP_TOO_LARGE;
  if (decoding->only_measures)
    return MOSAIC_SKIP_NONE;
  return reserve_if_possible(decoding, pixels * bytes_held + pixels * 6 / (factor * factor)) ? MOSAIC_SKIP_NONE
                                                                                             : MOSAIC_SKIP_NO_MEMORY;
}

static MosaicSkipCause decode_with_vips(Decoding *decoding) {
  mosaic_vips_start();
  if (!vips_type_find("VipsOperation", formats[decoding->format].loader))
    return MOSAIC_SKIP_UNSUPPORTED;
  g_autoptr(MosaicVipsImage) image = load_header(decoding);
  if (!image)
    return MOSAIC_SKIP_DAMAGED;
  decoding->width = image->Xsize;
  decoding->height = image->Ysize;
  /* libheif turns the picture as its container says, which EXIF only repeats. */
  gboolean turned = decoding->format == MOSAIC_FORMAT_HEIF;
  decoding->orientation = turned ? 1 : vips_image_get_orientation(image);
  int bytes_held = vips_image_get_typeof(image, "interlaced") ? 8 : formats[decoding->format].bytes_held;
  MosaicSkipCause cause = decoding->reserved ? MOSAIC_SKIP_NONE : make_room(decoding, bytes_held);
  if (cause || decoding->only_measures)
    return cause;
  int factor = block_factor(decoding);
  g_autoptr(MosaicVipsImage) wanted = factor > 1 ? flatten_and_shrink(image, factor) : g_object_ref(image);
  decoding->stored = wanted ? mosaic_srgb_from_vips(wanted, decoding->task) : NULL;
  return decoding->stored ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}

/* ImageMagick decodes all of a picture to tell its size, so room is made first. */
static MosaicSkipCause decode_bmp(Decoding *decoding) {
  mosaic_bmp_size(decoding->head, &decoding->width, &decoding->height);
  MosaicSkipCause cause = make_room(decoding, formats[MOSAIC_FORMAT_BMP].bytes_held);
  if (cause || decoding->only_measures)
    return cause;
  cause = read_contents(decoding);
  return cause ? cause : decode_with_vips(decoding);
}

static MosaicSkipCause decode(Decoding *decoding) {
  if (decoding->format == MOSAIC_FORMAT_JPEG)
    return decode_jpeg(decoding);
  return decoding->format == MOSAIC_FORMAT_BMP ? decode_bmp(decoding) : decode_with_vips(decoding);
}

MosaicSkipCause mosaic_decode_photo(const char *path, MosaicDecodeRequest request, MosaicTask *task,
                                    MosaicDecoded *decoded) {
  g_auto(Decoding) decoding = {.short_side = MAX(request.short_side, 1), .task = task};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause && request.identify && !mosaic_store_hash(decoding.file, 0, decoding.file->length, task, &decoded->id))
    cause = MOSAIC_SKIP_UNREADABLE;
  if (!cause)
    cause = decode(&decoding);
  if (cause)
    return cause;
  g_autoptr(MosaicPicture) rgb = mosaic_picture_as_rgb(decoding.stored);
  gboolean transposed = decoding.orientation >= 5;
  decoded->picture = mosaic_picture_upright(rgb, decoding.orientation);
  decoded->width = transposed ? decoding.height : decoding.width;
  decoded->height = transposed ? decoding.width : decoding.height;
  decoded->lossless = formats[decoding.format].lossless;
  decoded->encoded = decoding.is_plain ? g_bytes_ref(decoding.contents) : NULL;
  return MOSAIC_SKIP_NONE;
}

void mosaic_decoded_clear(MosaicDecoded *decoded) {
  g_clear_pointer(&decoded->picture, mosaic_picture_unref);
  g_clear_pointer(&decoded->encoded, g_bytes_unref);
}

gboolean mosaic_fail_to_decode(const char *path, MosaicSkipCause cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  if (cause == MOSAIC_SKIP_TOO_LARGE)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("“%s” is too large: the limit is %d megapixels. Use a smaller copy of it."), name,
                       (int)(MOSAIC_MAX_PICTURE_PIXELS / 1000000));
  if (cause == MOSAIC_SKIP_NO_MEMORY)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("“%s” is too large for the memory. Use a smaller copy of it."),
                       name);
  if (cause == MOSAIC_SKIP_UNREADABLE)
    return mosaic_fail_to_read(path, access(path, R_OK) != 0 ? errno : EIO, error);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     /* Translators: the second %s is a cause, such as "empty" or "not a picture". */
                     _("Cannot use “%s” (%s). Choose a whole JPEG, PNG, HEIC, AVIF, WebP, JPEG XL, TIFF, GIF or BMP "
                       "picture."),
                     name, mosaic_skip_cause_text(cause));
}

static gboolean is_opaque(const MosaicPicture *picture) {
  for (gsize i = 3; picture->bands == 4 && i < mosaic_picture_bytes(picture); i += 4)
    if (picture->pixels[i] != 255)
      return FALSE;
  return TRUE;
}

gboolean mosaic_picture_measure(const char *path, int *width, int *height, GError **error) {
  g_auto(Decoding) decoding = {.only_measures = TRUE};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause)
    cause = decode(&decoding);
  *width = decoding.orientation >= 5 ? decoding.height : decoding.width;
  *height = decoding.orientation >= 5 ? decoding.width : decoding.height;
  return !cause || mosaic_fail_to_decode(path, cause, error);
}

MosaicPicture *mosaic_picture_load(const char *path, MosaicTask *task, GError **error) {
  g_auto(Decoding) decoding = {.task = task};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause)
    cause = decode(&decoding);
  if (!mosaic_task_continues(task, error))
    return NULL;
  if (cause) {
    mosaic_fail_to_decode(path, cause, error);
    return NULL;
  }
  g_autoptr(MosaicPicture) picture =
      is_opaque(decoding.stored) ? mosaic_picture_as_rgb(decoding.stored) : mosaic_picture_ref(decoding.stored);
  return mosaic_picture_upright(picture, decoding.orientation);
}
