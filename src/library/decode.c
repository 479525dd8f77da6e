#include "library/decode.h"

#include "base/limits.h"
#include "formats/jpeg-codec.h"
#include "image/decoder.h"
#include "image/samples.h"
#include "image/srgb.h"
#include "image/svg.h"
#include "library/decoding-budget.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"
#include "sources/original.h"
#include "sources/sidecar.h"
#include "sources/sniff.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* JPEG has a way of its own, on which libvips seldom needs to be started. */
static const MosaicDecoder *const decoders[] = {
    [MOSAIC_FORMAT_PNG] = &mosaic_png_decoder,   [MOSAIC_FORMAT_GIF] = &mosaic_gif_decoder,
    [MOSAIC_FORMAT_WEBP] = &mosaic_webp_decoder, [MOSAIC_FORMAT_TIFF] = &mosaic_tiff_decoder,
    [MOSAIC_FORMAT_HEIF] = &mosaic_heif_decoder, [MOSAIC_FORMAT_JXL] = &mosaic_jxl_decoder,
    [MOSAIC_FORMAT_BMP] = &mosaic_bmp_decoder,   [MOSAIC_FORMAT_RAW] = &mosaic_raw_decoder,
};

static const MosaicSkipCause causes[] = {
    [MOSAIC_FAULT_DAMAGED] = MOSAIC_SKIP_DAMAGED,        [MOSAIC_FAULT_UNSUPPORTED] = MOSAIC_SKIP_NEEDS_DECODER,
    [MOSAIC_FAULT_TOO_LARGE] = MOSAIC_SKIP_TOO_LARGE,    [MOSAIC_FAULT_NO_MEMORY] = MOSAIC_SKIP_NO_MEMORY,
    [MOSAIC_FAULT_NO_LIBRAW] = MOSAIC_SKIP_NEEDS_LIBRAW,
};

typedef struct {
  MosaicStore *file;
  guint8 head[MOSAIC_SNIFF_BYTES];
  MosaicFormat format;
  int short_side; /* 0: full size, with its alpha */
  gboolean only_measures, may_use_thumbnail, may_be_stale, has_thumbnail;
  const int *smaller_sides; /* that are wanted after this one, ending in 0; or NULL */
  MosaicDecoded *decoded;   /* for this one, and then for those */
  MosaicXmp sidecar;
  MosaicDetails details;
  MosaicTask *task;
  GBytes *contents;
  gint64 reserved;
  MosaicPicture *stored; /* in sRGB, but not yet upright */
  int width, height, orientation;
  int applied;           /* the orientation by which the decoder has turned `stored` already */
  gboolean is_plain;     /* `contents` decodes to `stored` as it is */
  gboolean is_flattened; /* the colours of `stored` are over white already, though it has its alpha */
} Decoding;

static void close_file(Decoding *decoding) {
  if (decoding->file)
    mosaic_budget_close_file();
  g_clear_pointer(&decoding->file, mosaic_store_unref);
}

static void decoding_clear(Decoding *decoding) {
  close_file(decoding);
  g_clear_pointer(&decoding->contents, g_bytes_unref);
  g_clear_pointer(&decoding->stored, mosaic_picture_unref);
  mosaic_budget_release(&decoding->reserved);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoding, decoding_clear)

static MosaicSkipCause open_file(Decoding *decoding, const char *path) {
  mosaic_budget_open_file();
  MosaicSkipCause cause = mosaic_original_open(path, decoding->task, &decoding->file);
  if (cause)
    mosaic_budget_close_file();
  return cause ? cause : mosaic_sniff_store(decoding->file, decoding->head, &decoding->format);
}

static MosaicSkipCause read_contents(Decoding *decoding) {
  if (decoding->file->length > MOSAIC_MAX_PICTURE_PIXELS * 4)
    return MOSAIC_SKIP_TOO_LARGE;
  if (!mosaic_budget_hold(&decoding->reserved, MAX(decoding->reserved, (gint64)decoding->file->length)))
    return MOSAIC_SKIP_NO_MEMORY;
  decoding->contents = mosaic_store_read(decoding->file, 0, decoding->file->length);
  close_file(decoding);
  return decoding->contents ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_UNREADABLE;
}

static gint64 count_pixels(const Decoding *decoding) {
  return (gint64)decoding->width * decoding->height;
}

/* By how much the picture may be divided. */
static int spare_factor(const Decoding *decoding, int width, int height) {
  return decoding->short_side ? MAX(1, MIN(width, height) / decoding->short_side) : 1;
}

static void set_orientation(Decoding *decoding, int own) {
  decoding->orientation = decoding->sidecar.orientation ? decoding->sidecar.orientation : own;
}

static gboolean needs_turning(const Decoding *decoding) {
  return decoding->orientation != MAX(decoding->applied, 1);
}

static MosaicPicture *turn_upright(const Decoding *decoding, MosaicPicture *picture) {
  if (!needs_turning(decoding))
    return mosaic_picture_ref(picture);
  /* The two quarter turns undo each other; every other orientation undoes itself. */
  int undoing = decoding->applied == 6 ? 8 : decoding->applied == 8 ? 6 : decoding->applied;
  g_autoptr(MosaicPicture) as_stored = mosaic_picture_upright(picture, undoing);
  return mosaic_picture_upright(as_stored, decoding->orientation);
}

static void give_upright_size(const Decoding *decoding, int *width, int *height) {
  gboolean transposed = (decoding->orientation >= 5) != (decoding->applied >= 5);
  *width = transposed ? decoding->height : decoding->width;
  *height = transposed ? decoding->width : decoding->height;
}

static void hand_over(Decoding *decoding) {
  MosaicDecoded *decoded = decoding->decoded++;
  g_autoptr(MosaicPicture) rgb =
      decoding->is_flattened ? mosaic_picture_without_alpha(decoding->stored) : mosaic_picture_as_rgb(decoding->stored);
  g_autoptr(MosaicPicture) mask = mosaic_picture_mask(decoding->stored);
  decoded->picture = turn_upright(decoding, rgb);
  decoded->mask = mask ? turn_upright(decoding, mask) : NULL;
  give_upright_size(decoding, &decoded->width, &decoded->height);
  decoded->details = decoding->details;
  mosaic_details_update(&decoded->details, decoding->sidecar.details);
  decoded->is_raw = decoding->format == MOSAIC_FORMAT_RAW;
  decoded->has_thumbnail = decoding->has_thumbnail;
  decoded->lossless = decoders[decoding->format] && decoders[decoding->format]->is_lossless;
  decoded->encoded = decoding->is_plain && !needs_turning(decoding) ? g_bytes_ref(decoding->contents) : NULL;
}

static gboolean turn_to_next_size(Decoding *decoding) {
  if (!decoding->smaller_sides || !*decoding->smaller_sides)
    return FALSE;
  hand_over(decoding);
  decoding->short_side = *decoding->smaller_sides++;
  return TRUE;
}

static void read_jpeg_details(Decoding *decoding, GBytes *jpeg) {
  g_autoptr(GBytes) exif = NULL, xmp = NULL;
  mosaic_jpeg_read_metadata(jpeg, &exif, &xmp);
  if (exif)
    mosaic_details_read_exif(&decoding->details, g_bytes_get_data(exif, NULL), g_bytes_get_size(exif));
  if (xmp)
    mosaic_details_read_xmp(&decoding->details, g_bytes_get_data(xmp, NULL), g_bytes_get_size(xmp));
}

static MosaicSkipCause jpeg_failure(const Decoding *decoding) {
  return mosaic_jpeg_is_unsupported(decoding->contents) ? MOSAIC_SKIP_NEEDS_DECODER : MOSAIC_SKIP_DAMAGED;
}

static MosaicSkipCause shrink_jpeg(Decoding *decoding, const MosaicJpegHeader *header, GBytes *profile, int shrink) {
  g_autoptr(MosaicPicture) picture = mosaic_jpeg_decode(decoding->contents, header->bands, shrink, decoding->task);
  if (!picture)
    return jpeg_failure(decoding);
  gboolean is_srgb = !profile && picture->bands != 4;
  g_clear_pointer(&decoding->stored, mosaic_picture_unref);
  decoding->stored = is_srgb ? mosaic_picture_as_rgb(picture) : mosaic_srgb_from_jpeg(picture, profile, decoding->task);
  decoding->is_plain = shrink == 1 && header->bands != 4 && !header->has_metadata;
  return decoding->stored ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}

static MosaicSkipCause decode_jpeg(Decoding *decoding) {
  MosaicSkipCause cause = read_contents(decoding);
  if (cause)
    return cause;
  MosaicJpegHeader header;
  if (!mosaic_jpeg_read_header(decoding->contents, &header))
    return jpeg_failure(decoding);
  g_autoptr(GBytes) profile = !header.profile && header.says_adobe_rgb ? mosaic_adobe_rgb_profile() : header.profile;
  decoding->width = header.width;
  decoding->height = header.height;
  set_orientation(decoding, header.orientation);
  gint64 pixels = count_pixels(decoding), length = (gint64)g_bytes_get_size(decoding->contents);
  if (pixels > MOSAIC_MAX_PICTURE_PIXELS)
    return MOSAIC_SKIP_TOO_LARGE;
  if (decoding->only_measures)
    return MOSAIC_SKIP_NONE;

  if (header.has_metadata)
    read_jpeg_details(decoding, decoding->contents);
  int shrink = mosaic_jpeg_shrink(spare_factor(decoding, header.width, header.height));
  gint64 coefficients = header.progressive ? pixels * 2 * header.bands : 0;
  if (!mosaic_budget_hold(&decoding->reserved, length + coefficients + pixels * 6 / (shrink * shrink)))
    return MOSAIC_SKIP_NO_MEMORY;
  cause = shrink_jpeg(decoding, &header, profile, shrink);
  while (!cause && turn_to_next_size(decoding)) {
    int last = shrink;
    shrink = mosaic_jpeg_shrink(spare_factor(decoding, header.width, header.height));
    cause = shrink != last ? shrink_jpeg(decoding, &header, profile, shrink) : MOSAIC_SKIP_NONE;
  }
  return cause;
}

/* A thumbnail is always 4:3, with bars beside a picture of another shape. */
static MosaicPicture *without_bars(const MosaicPicture *thumbnail, double aspect) {
  int width = (int)CLAMP(thumbnail->height * aspect, 1, thumbnail->width);
  int height = (int)CLAMP(thumbnail->width / aspect, 1, thumbnail->height);
  MosaicArea middle = {(thumbnail->width - width) / 2.0, (thumbnail->height - height) / 2.0, width, height};
  return mosaic_picture_averaged(thumbnail, middle, width, height);
}

static gboolean take_exif_thumbnail(Decoding *decoding) {
  enum { USUAL_HEADERS = 128 << 10 };
  g_autoptr(GBytes) start = mosaic_store_read(decoding->file, 0, MIN(decoding->file->length, USUAL_HEADERS));
  MosaicJpegHeader header;
  if (!start || !mosaic_jpeg_read_header(start, &header))
    return FALSE;
  g_clear_pointer(&header.profile, g_bytes_unref);
  g_autoptr(MosaicPicture) thumbnail = mosaic_jpeg_decode_thumbnail(start);
  if (!thumbnail)
    return FALSE;
  decoding->stored = without_bars(thumbnail, (double)header.width / header.height);
  decoding->width = header.width;
  decoding->height = header.height;
  set_orientation(decoding, header.orientation);
  read_jpeg_details(decoding, start);
  return TRUE;
}

/* Shrinking comes before the colours are converted, which is the slower step. */
static VipsImage *flatten_and_shrink(VipsImage *image, int factor) {
  g_autoptr(MosaicVipsImage) flattened = NULL;
  if (vips_image_hasalpha(image)) {
    double full = image->BandFmt == VIPS_FORMAT_USHORT ? 65535 : 255;
    VipsArrayDouble *white = vips_array_double_newv(1, image->Type == VIPS_INTERPRETATION_CMYK ? 0 : full);
    g_autoptr(MosaicVipsImage) colours = NULL, alpha = NULL;
    int failed = vips_flatten(image, &colours, "background", white, "max_alpha", full, NULL) ||
                 vips_extract_band(image, &alpha, image->Bands - 1, NULL) ||
                 vips_bandjoin2(colours, alpha, &flattened, NULL);
    vips_area_unref(VIPS_AREA(white));
    if (failed)
      return NULL;
  }
  VipsImage *shrunk = NULL;
  return vips_shrink(flattened ? flattened : image, &shrunk, factor, factor, NULL) ? NULL : shrunk;
}

/* Averaging blocks leaves the last halving to a better filter. */
static int block_factor(const Decoding *decoding, int width, int height) {
  return MAX(1, spare_factor(decoding, width, height) / 2);
}

static MosaicSkipCause make_room(Decoding *decoding, int bytes_held) {
  gint64 pixels = count_pixels(decoding), factor = block_factor(decoding, decoding->width, decoding->height);
  if (pixels > MOSAIC_MAX_PICTURE_PIXELS)
    return MOSAIC_SKIP_TOO_LARGE;
  if (decoding->only_measures)
    return MOSAIC_SKIP_NONE;
  gint64 length = decoding->contents ? (gint64)g_bytes_get_size(decoding->contents) : 0;
  gint64 needed = length + pixels * bytes_held + pixels * 6 / (factor * factor);
  return mosaic_budget_hold(&decoding->reserved, needed) ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_NO_MEMORY;
}

static gboolean wants_other_factors(const Decoding *decoding, const VipsImage *image) {
  Decoding last = {.short_side = decoding->short_side};
  for (const int *side = decoding->smaller_sides; side && *side; side++)
    last.short_side = *side;
  return block_factor(&last, image->Xsize, image->Ysize) != block_factor(decoding, image->Xsize, image->Ysize);
}

/* A decoder that reads from top to bottom cannot start again. */
static VipsImage *in_memory(VipsImage *image) {
  return vips_image_get_typeof(image, VIPS_META_SEQUENTIAL) ? vips_image_copy_memory(image) : g_object_ref(image);
}

static gboolean shrink_to_each_size(Decoding *decoding, VipsImage *given, const MosaicColourTags *tags) {
  g_autoptr(MosaicVipsImage) image = wants_other_factors(decoding, given) ? in_memory(given) : g_object_ref(given);
  for (int last = 0; image;) {
    int factor = block_factor(decoding, image->Xsize, image->Ysize);
    if (factor != last) {
      g_autoptr(MosaicVipsImage) wanted = factor > 1 ? flatten_and_shrink(image, factor) : g_object_ref(image);
      decoding->is_flattened = factor > 1;
      g_clear_pointer(&decoding->stored, mosaic_picture_unref);
      decoding->stored = wanted ? mosaic_srgb_from_vips(wanted, tags, decoding->task) : NULL;
    }
    if (!decoding->stored || !turn_to_next_size(decoding))
      break;
    last = factor;
  }
  return decoding->stored != NULL;
}

static MosaicSkipCause read_image(Decoding *decoding, const MosaicDecoder *decoder, MosaicImageFile *file) {
  if (!decoder->read_header(file))
    return causes[file->fault];
  decoding->width = file->width;
  decoding->height = file->height;
  set_orientation(decoding, file->orientation);
  decoding->applied = file->applied;
  decoding->has_thumbnail = file->has_thumbnail;
  decoding->details = file->details;
  MosaicSkipCause cause = make_room(decoding, file->bytes_held);
  if (cause || decoding->only_measures)
    return cause;
  if (decoder->read_pixels && !decoder->read_pixels(file))
    return causes[file->fault];
  g_autoptr(MosaicVipsImage) image = mosaic_plain_samples(file->image);
  if (!image)
    return MOSAIC_SKIP_NEEDS_DECODER;
  return shrink_to_each_size(decoding, image, &file->tags) ? MOSAIC_SKIP_NONE : causes[file->fault];
}

static MosaicSkipCause decode_with(Decoding *decoding, const MosaicDecoder *decoder) {
  MosaicSkipCause cause = decoder->needs_contents ? read_contents(decoding) : MOSAIC_SKIP_NONE;
  if (cause)
    return cause;
  /* Photos are read side by side, and a main picture alone. */
  MosaicImageFile file = {.descriptor = decoding->file ? decoding->file->descriptor : -1,
                          .contents = decoding->contents,
                          .threads = decoding->short_side ? 1 : mosaic_task_threads(decoding->task),
                          .task = decoding->task,
                          .short_side = decoding->short_side,
                          .may_use_thumbnail = decoding->may_use_thumbnail,
                          .orientation = 1};
  mosaic_vips_begin_reading();
  cause = read_image(decoding, decoder, &file);
  g_clear_object(&file.image);
  mosaic_vips_end_reading();
  return cause;
}

static MosaicSkipCause decode(Decoding *decoding, const char *path) {
  const MosaicDecoder *decoder = decoders[decoding->format];
  decoding->sidecar = mosaic_sidecar_read(path);
  if (decoder)
    return decode_with(decoding, decoder);
  return decoding->may_be_stale && take_exif_thumbnail(decoding) ? MOSAIC_SKIP_NONE : decode_jpeg(decoding);
}

static MosaicPicture *without_needless_alpha(MosaicPicture *picture) {
  return mosaic_picture_is_opaque(picture) ? mosaic_picture_as_rgb(picture) : mosaic_picture_ref(picture);
}

MosaicSkipCause mosaic_decode_photo(const char *path, MosaicDecodeRequest request, MosaicTask *task,
                                    MosaicDecoded *decoded) {
  g_auto(Decoding) decoding = {.short_side = MAX(request.short_side, 1),
                               .may_use_thumbnail = request.may_use_thumbnail,
                               .may_be_stale = request.may_be_stale,
                               .smaller_sides = request.smaller_sides,
                               .decoded = decoded,
                               .task = task};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause && request.identify && !mosaic_store_hash(decoding.file, 0, decoding.file->length, task, &decoded->id))
    cause = MOSAIC_SKIP_UNREADABLE;
  if (!cause)
    cause = decode(&decoding, path);
  if (cause)
    return cause;
  hand_over(&decoding);
  return MOSAIC_SKIP_NONE;
}

void mosaic_decoded_clear(MosaicDecoded *decoded) {
  g_clear_pointer(&decoded->picture, mosaic_picture_unref);
  g_clear_pointer(&decoded->mask, mosaic_picture_unref);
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
  if (cause == MOSAIC_SKIP_NEEDS_DECODER)
    return mosaic_fail(
        error, MOSAIC_ERROR_INPUT,
        _("Cannot use “%s”: this variant of its format is unsupported by the installed decoders. Save it "
          "as a plain JPEG or PNG, or update them: an iPhone’s HEIC needs libheif 1.18 or newer."),
        name);
  if (cause == MOSAIC_SKIP_NEEDS_LIBRAW)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("“%s” is a raw file, which needs a build of Mosaic with LibRaw. Install that and build again, "
                         "or save the picture as a JPEG."),
                       name);
  if (cause == MOSAIC_SKIP_UNREADABLE)
    return mosaic_fail_to_read(path, g_access(path, R_OK) != 0 ? errno : EIO, error);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     /* Translators: the second %s is a cause, such as "empty" or "not a picture". */
                     _("Cannot use “%s” (%s). Choose a whole JPEG, PNG, HEIC, AVIF, WebP, JPEG XL, TIFF, GIF or BMP "
                       "picture."),
                     name, mosaic_skip_cause_text(cause));
}

gboolean mosaic_picture_measure(const char *path, int *width, int *height, GError **error) {
  g_auto(Decoding) decoding = {.only_measures = TRUE};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause)
    cause = decode(&decoding, path);
  give_upright_size(&decoding, width, height);
  return !cause || mosaic_fail_to_decode(path, cause, error);
}

MosaicPicture *mosaic_picture_load(const char *path, MosaicTask *task, GError **error) {
  g_auto(Decoding) decoding = {.task = task};
  MosaicSkipCause cause = open_file(&decoding, path);
  if (!cause)
    cause = decode(&decoding, path);
  if (!mosaic_task_continues(task, error))
    return NULL;
  if (cause) {
    mosaic_fail_to_decode(path, cause, error);
    return NULL;
  }
  g_autoptr(MosaicPicture) picture = without_needless_alpha(decoding.stored);
  return turn_upright(&decoding, picture);
}

MosaicPicture *mosaic_picture_load_mask(const char *path, int width, int height, MosaicTask *task, GError **error) {
  g_auto(Decoding) decoding = {.task = task};
  if (open_file(&decoding, path) != MOSAIC_SKIP_NOT_A_PICTURE || !mosaic_may_be_svg(decoding.head)) {
    close_file(&decoding);
    return mosaic_picture_load(path, task, error);
  }
  decoding.width = width;
  decoding.height = height;
  MosaicSkipCause cause = read_contents(&decoding);
  if (!cause)
    cause = make_room(&decoding, 0);
  if (cause) {
    mosaic_fail_to_decode(path, cause, error);
    return NULL;
  }
  g_autoptr(GError) fault = NULL;
  g_autoptr(MosaicPicture) drawn = mosaic_svg_draw(decoding.contents, width, height, &fault);
  if (!drawn) {
    g_autofree char *name = mosaic_printable(path), *reason = mosaic_printable(g_strstrip(fault->message));
    mosaic_fail(error, MOSAIC_ERROR_INPUT,
                _("Cannot draw “%s” as an SVG (%s). Save it again as a plain SVG, or as a PNG."), name, reason);
    return NULL;
  }
  return mosaic_task_continues(task, error) ? without_needless_alpha(drawn) : NULL;
}
