/* HEIC and AVIF, straight through libheif. libvips drops their colour tags, and sets limits that phones' photos pass.
 */
#include "image/decoder.h"

#include "base/limits.h"
#include "formats/binary.h"
#include "formats/jpeg-codec.h"
#include "image/heif-planes.h"
#include "image/xmp.h"

#if LIBHEIF_HAVE_VERSION(1, 19, 0)
/* A package that is built with this version still has to start with the system's older one. */
#pragma weak heif_context_get_security_limits
#endif

typedef struct heif_context HeifContext;
typedef struct heif_image_handle HeifHandle;
typedef struct heif_color_profile_nclx HeifTags;
typedef struct heif_decoding_options HeifOptions;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeifContext, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeifHandle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeifTags, heif_nclx_color_profile_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeifOptions, heif_decoding_options_free)

/* Whether the file holds a whole box of this type. A last box may run to the end of the file. */
static gboolean has_box(GBytes *contents, const char *wanted) {
  enum { TO_THE_END = 0, LONG_SIZE = 1 };
  MosaicReader reader = mosaic_reader_of(contents);
  while (!reader.failed) {
    gsize left = reader.left;
    guint64 size = mosaic_read_u32(&reader);
    const guint8 *type = mosaic_read_bytes(&reader, 4);
    if (size == LONG_SIZE)
      size = mosaic_read_u64(&reader);
    else if (size == TO_THE_END)
      size = left;
    gsize head = left - reader.left;
    if (size < head || !mosaic_read_bytes(&reader, size - head))
      return FALSE;
    if (memcmp(type, wanted, 4) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_for_lack_of_support(struct heif_error error) {
  if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype ||
      error.code == heif_error_Plugin_loading_error)
    return TRUE;
  /* It says that a picture does not exist if it does not know its coding. */
  if (error.subcode == heif_suberror_Nonexisting_item_referenced)
    return TRUE;
  /* Before 1.18, it takes the gain maps and mattes of iOS 18 for faults. */
  return heif_get_version_number() < 0x01120000 && error.code == heif_error_Invalid_input &&
         error.subcode == heif_suberror_Unspecified;
}

static MosaicImageFault fault_of(struct heif_error error, GBytes *contents) {
  if (error.code == heif_error_Memory_allocation_error)
    return error.subcode == heif_suberror_Security_limit_exceeded ? MOSAIC_FAULT_TOO_LARGE : MOSAIC_FAULT_NO_MEMORY;
  /* A sequence need not have a still picture, and a small picture can be all in one box. */
  gboolean is_unsupported = has_box(contents, "meta") ? is_for_lack_of_support(error) : has_box(contents, "moov");
  if ((is_unsupported && has_box(contents, "mdat")) || has_box(contents, "mini"))
    return MOSAIC_FAULT_UNSUPPORTED;
  return MOSAIC_FAULT_DAMAGED;
}

static gboolean succeeds(MosaicImageFile *file, struct heif_error error) {
  return error.code == heif_error_Ok || mosaic_image_file_fail(file, fault_of(error, file->contents));
}

/* Its own limits refuse a panorama, and the tiles of a photo of 200 megapixels. */
static void allow_the_stated_size(HeifContext *context) {
  enum { MOST_ITEMS = 20000, MOST_BYTES_A_PIXEL = 8 };
  heif_context_set_maximum_image_size_limit(context, G_MAXUINT16);
#if LIBHEIF_HAVE_VERSION(1, 19, 0)
  if (!heif_context_get_security_limits)
    return;
  struct heif_security_limits *limits = heif_context_get_security_limits(context);
  limits->max_image_size_pixels = MOSAIC_MAX_PICTURE_PIXELS;
  limits->max_memory_block_size = MOSAIC_MAX_PICTURE_PIXELS * MOST_BYTES_A_PIXEL;
  limits->max_items = limits->max_children_per_box = MOST_ITEMS;
#endif
}

static void start_libheif(void) {
  heif_init(NULL);
}

/* The handle keeps what it needs of the context. */
static HeifHandle *open_main_picture(MosaicImageFile *file) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_libheif);
  g_autoptr(HeifContext) context = heif_context_alloc();
  allow_the_stated_size(context);
  gsize length;
  const void *bytes = g_bytes_get_data(file->contents, &length);
  HeifHandle *handle = NULL;
  if (succeeds(file, heif_context_read_from_memory_without_copy(context, bytes, length, NULL)))
    succeeds(file, heif_context_get_primary_image_handle(context, &handle));
  return handle;
}

/* The first block of this type, or nothing. */
static GBytes *metadata_of(const HeifHandle *handle, const char *type) {
  heif_item_id id;
  gsize length = 0;
  if (heif_image_handle_get_list_of_metadata_block_IDs(handle, type, &id, 1) == 1)
    length = heif_image_handle_get_metadata_size(handle, id);
  guint8 *block = g_malloc0(length);
  return g_bytes_new_take(block, length > 0 && !heif_image_handle_get_metadata(handle, id, block).code ? length : 0);
}

/* Gives EXIF's orientation. */
static int read_metadata(const HeifHandle *handle, MosaicDetails *details) {
  g_autoptr(GBytes) exif = metadata_of(handle, "Exif"), xmp = metadata_of(handle, "mime");
  MosaicReader reader = mosaic_reader_of(exif);
  mosaic_read_bytes(&reader, mosaic_read_u32(&reader));
  if (!reader.failed)
    mosaic_details_read_exif(details, reader.next, reader.left);
  mosaic_details_read_xmp(details, g_bytes_get_data(xmp, NULL), g_bytes_get_size(xmp));
  return reader.failed ? 1 : mosaic_exif_orientation(reader.next, reader.left);
}

/* libheif turns the picture as its container says, but does not tell how. EXIF repeats that; without it, a quarter turn
 * is taken to be the one that phones make. */
static int applied_orientation(const HeifHandle *handle, int said) {
  enum { PHONE_HELD_UPRIGHT = 6 };
  int across = heif_image_handle_get_width(handle) - heif_image_handle_get_height(handle);
  int stored = heif_image_handle_get_ispe_width(handle) - heif_image_handle_get_ispe_height(handle);
  if (across == 0 || stored == 0)
    return said;
  if ((across < 0) != (stored < 0))
    return said >= 5 ? said : PHONE_HELD_UPRIGHT;
  return said < 5 ? said : 1;
}

/* The smallest that serves, or NULL. A file that is cut short must not pass by its thumbnail. */
static HeifHandle *open_thumbnail(const MosaicImageFile *file, const HeifHandle *main_picture) {
  enum { MOST_THUMBNAILS = 8 };
  if (heif_image_handle_has_alpha_channel(main_picture) || !has_box(file->contents, "mdat"))
    return NULL;
  heif_item_id ids[MOST_THUMBNAILS];
  HeifHandle *best = NULL;
  int narrowest = file->width / 2 + 1;
  for (int i = heif_image_handle_get_list_of_thumbnail_IDs(main_picture, ids, MOST_THUMBNAILS); i-- > 0;) {
    g_autoptr(HeifHandle) thumbnail = NULL;
    if (heif_image_handle_get_thumbnail(main_picture, ids[i], &thumbnail).code)
      continue;
    int width = heif_image_handle_get_width(thumbnail);
    if (width < narrowest && mosaic_image_file_can_use(file, width, heif_image_handle_get_height(thumbnail))) {
      narrowest = width;
      g_clear_pointer(&best, heif_image_handle_release);
      best = g_steal_pointer(&thumbnail);
    }
  }
  return best;
}

static gboolean read_header(MosaicImageFile *file) {
  g_autoptr(HeifHandle) handle = open_main_picture(file);
  if (!handle)
    return FALSE;
  file->width = heif_image_handle_get_width(handle);
  file->height = heif_image_handle_get_height(handle);
  file->applied = file->orientation = applied_orientation(handle, read_metadata(handle, &file->details));
  file->bytes_held = heif_image_handle_get_luma_bits_per_pixel(handle) > 8 ? 16 : 10;
  g_autoptr(HeifHandle) thumbnail = open_thumbnail(file, handle);
  file->has_thumbnail = thumbnail != NULL;
  if (thumbnail && file->may_use_thumbnail)
    file->bytes_held = 1 + file->bytes_held * heif_image_handle_get_width(thumbnail) / file->width / 2;
  return file->width > 0 && file->height > 0;
}

static gboolean is_about_a_colour_tag(struct heif_error error) {
  return error.subcode == heif_suberror_Unknown_NCLX_color_primaries ||
         error.subcode == heif_suberror_Unknown_NCLX_transfer_characteristics ||
         error.subcode == heif_suberror_Unknown_NCLX_matrix_coefficients;
}

static HeifImage *decode(MosaicImageFile *file, const HeifHandle *handle, enum heif_colorspace space,
                         enum heif_chroma chroma) {
  g_autoptr(HeifOptions) options = heif_decoding_options_alloc();
#if LIBHEIF_HAVE_VERSION(1, 23, 0)
  options->output_image_nclx_profile_passthrough = TRUE;
#endif
  /* Else later versions leave missing tiles black. An unknown colour tag is no reason to refuse a photo, though. */
  options->strict_decoding = TRUE;
  HeifImage *picture = NULL;
  struct heif_error error = heif_decode_image(handle, &picture, space, chroma, options);
  if (is_about_a_colour_tag(error)) {
    options->strict_decoding = FALSE;
    error = heif_decode_image(handle, &picture, space, chroma, options);
  }
  return succeeds(file, error) ? picture : NULL;
}

static gboolean have_same_samples(const HeifImage *picture, enum heif_channel first, enum heif_channel second) {
  int strides[2], bytes = heif_image_get_bits_per_pixel_range(picture, first) > 8 ? 2 : 1;
  const guint8 *one = heif_image_get_plane_readonly(picture, first, &strides[0]);
  const guint8 *other = heif_image_get_plane_readonly(picture, second, &strides[1]);
  gsize row_bytes = (gsize)heif_image_get_width(picture, first) * bytes;
  for (int y = 0; one && other && y < heif_image_get_height(picture, first); y++)
    if (memcmp(one + (gsize)y * strides[0], other + (gsize)y * strides[1], row_bytes) != 0)
      return FALSE;
  return TRUE;
}

static gboolean is_grey(const HeifImage *picture) {
  return have_same_samples(picture, heif_channel_R, heif_channel_G) &&
         have_same_samples(picture, heif_channel_B, heif_channel_G);
}

/* libheif stretches a limited range rightly only for YCbCr, so grey and RGB are decoded again, as they are stored.
 * Version 1.15 will not give RGB so, and such a file is then refused. */
static gboolean undo_wrong_stretch(MosaicImageFile *file, const HeifHandle *handle, const HeifTags *tags,
                                   HeifImage **picture) {
  gboolean is_rgb = tags->matrix_coefficients == heif_matrix_coefficients_RGB_GBR;
  if (tags->full_range_flag || (!is_rgb && !is_grey(*picture)))
    return TRUE;
  g_autoptr(HeifImage) stored = decode(file, handle, heif_colorspace_undefined, heif_chroma_undefined);
  if (!stored)
    return FALSE;
  if (!is_rgb && heif_image_get_chroma_format(stored) != heif_chroma_monochrome)
    return TRUE;
  heif_image_release(*picture);
  *picture = g_steal_pointer(&stored);
  file->tags.is_limited_range = TRUE;
  return heif_image_has_channel(*picture, heif_channel_Y) || mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
}

static void attach_profile(const HeifHandle *handle, VipsImage *image) {
  gsize length = heif_image_handle_get_raw_color_profile_size(handle);
  g_autofree void *profile = g_malloc(length);
  if (length > 0 && heif_image_handle_get_raw_color_profile(handle, profile).code == heif_error_Ok)
    vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, profile, length);
}

static VipsImage *with_straight_alpha(VipsImage *image) {
  g_autoptr(MosaicVipsImage) divided = NULL;
  VipsImage *straight = NULL;
  return vips_unpremultiply(image, &divided, NULL) || vips_cast(divided, &straight, image->BandFmt, NULL) ? NULL
                                                                                                          : straight;
}

/* A thumbnail with no profile of its own has the main picture's. */
static gboolean read_picture(MosaicImageFile *file, const HeifHandle *handle, const HeifHandle *main_picture) {
  /* Planes come out alike from every version of libheif; for interleaved pixels, later ones round otherwise. */
  g_autoptr(HeifImage) picture = decode(file, handle, heif_colorspace_RGB, heif_chroma_444);
  if (!picture)
    return FALSE;
  /* The container's tags count before those in the coded picture. */
  g_autoptr(HeifTags) tags = NULL;
  if (heif_image_handle_get_nclx_color_profile(handle, &tags).code == heif_error_Ok ||
      heif_image_get_nclx_color_profile(picture, &tags).code == heif_error_Ok) {
    file->tags = mosaic_colour_tags_from_code_points(tags->color_primaries, tags->transfer_characteristics);
    if (!undo_wrong_stretch(file, handle, tags, &picture))
      return FALSE;
  }
  g_autoptr(MosaicVipsImage) image = mosaic_heif_to_vips(g_steal_pointer(&picture));
  if (!image || image->Xsize != heif_image_handle_get_width(handle) ||
      image->Ysize != heif_image_handle_get_height(handle))
    return mosaic_image_file_fail(file, MOSAIC_FAULT_UNSUPPORTED);
  attach_profile(heif_image_handle_get_raw_color_profile_size(handle) > 0 ? handle : main_picture, image);
  gboolean is_premultiplied = image->Bands == 4 && heif_image_handle_is_premultiplied_alpha(handle);
  file->image = is_premultiplied ? with_straight_alpha(image) : g_object_ref(image);
  return file->image != NULL;
}

static gboolean read_pixels(MosaicImageFile *file) {
  g_autoptr(HeifHandle) handle = open_main_picture(file);
  g_autoptr(HeifHandle) thumbnail = handle && file->may_use_thumbnail ? open_thumbnail(file, handle) : NULL;
  if (thumbnail && read_picture(file, thumbnail, handle))
    return TRUE;
  file->tags = (MosaicColourTags){0};
  return handle && read_picture(file, handle, handle);
}

const MosaicDecoder mosaic_heif_decoder = {
    .needs_contents = TRUE, .read_header = read_header, .read_pixels = read_pixels};
