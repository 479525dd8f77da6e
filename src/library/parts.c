#include "library/parts.h"

#include "base/limits.h"
#include "formats/jpeg-codec.h"
#include "formats/png-codec.h"
#include "library/pixels.h"
#include "library/prepare.h"
#include "mosaic/i18n.h"
#include "sources/original.h"

#include <glib/gstdio.h>

static void fail_as_damaged(const MosaicRecord *record, MosaicPartKind kind, GError **error) {
  g_autofree char *file = mosaic_printable(record->parts[kind].store->path);
  g_autofree char *name = mosaic_printable(record->photo.name);
  mosaic_fail(error, MOSAIC_ERROR_INPUT,
              _("“%s” is damaged where it holds “%s”. Remove that photo, or build the library again."), file, name);
}

static gboolean is_intact(const MosaicPart *part, const void *bytes, gsize length) {
  return length == part->length && mosaic_checksum(bytes, length) == part->checksum;
}

/* Preparing a photo always gives the same bytes. */
static GBytes *make_again(const MosaicRecord *record, MosaicPartKind kind, gboolean is_quick) {
  g_auto(MosaicPrepared) prepared = {0};
  MosaicStyle style = {
      .side = record->parts[MOSAIC_PART_SQUARE].width, .crop = record->crop_mode, .is_quick = is_quick};
  style.heads_of = &record->photo;
  if (mosaic_prepare_file(record->photo.path, style, NULL, &prepared) != MOSAIC_SKIP_NONE)
    return NULL;
  const MosaicPart *part = &prepared.record.parts[kind];
  const guint8 *bytes = prepared.bytes->data + part->offset;
  return is_intact(&record->parts[kind], bytes, part->length) ? g_bytes_new(bytes, part->length) : NULL;
}

GBytes *mosaic_part_bytes(const MosaicRecord *record, MosaicPartKind kind, GError **error) {
  const MosaicPart *part = &record->parts[kind];
  if (part->length == 0)
    return g_bytes_new(NULL, 0);
  g_autoptr(GBytes) bytes = mosaic_store_read(part->store, part->offset, part->length);
  if (bytes && is_intact(part, g_bytes_get_data(bytes, NULL), part->length))
    return g_steal_pointer(&bytes);
  GBytes *again = NULL;
  if (part->store->is_cache) {
    g_unlink(part->store->path); /* so that the next run starts a new one */
    again = make_again(record, kind, TRUE) ?: make_again(record, kind, FALSE);
  }
  if (!again)
    fail_as_damaged(record, kind, error);
  return again;
}

gboolean mosaic_payload_is_jpeg(GBytes *bytes) {
  return g_bytes_get_size(bytes) > 0 && *(const guint8 *)g_bytes_get_data(bytes, NULL) == 0xFF;
}

static MosaicPicture *decode_payload(GBytes *bytes, gboolean is_raw, int largest_side, int shrink) {
  MosaicReader reader = mosaic_reader_of(bytes);
  if (is_raw) {
    g_autoptr(MosaicPicture) picture = mosaic_read_raw_picture(&reader);
    return picture && MAX(picture->width, picture->height) <= largest_side ? g_steal_pointer(&picture) : NULL;
  }
  if (!mosaic_payload_is_jpeg(bytes))
    return mosaic_png_decode(reader.next, reader.left, largest_side);
  MosaicJpegHeader header;
  if (!mosaic_jpeg_read_header(bytes, &header))
    return NULL;
  g_clear_pointer(&header.profile, g_bytes_unref);
  return MAX(header.width, header.height) <= largest_side ? mosaic_jpeg_decode(bytes, 3, shrink, NULL) : NULL;
}

MosaicPicture *mosaic_payload_decode(GBytes *bytes, gboolean is_raw) {
  return decode_payload(bytes, is_raw, MOSAIC_MAX_LIBRARY_SIDE, 1);
}

MosaicPicture *mosaic_part_picture(const MosaicRecord *record, MosaicPartKind kind, double spare, int *shrink,
                                   GError **error) {
  const MosaicPart *part = &record->parts[kind];
  g_autoptr(GBytes) bytes = mosaic_part_bytes(record, kind, error);
  if (!bytes)
    return NULL;
  gboolean is_bare = kind == MOSAIC_PART_PREVIEW || kind == MOSAIC_PART_OVERVIEW;
  gboolean is_raw = kind == MOSAIC_PART_SQUARE && record->square_is_raw;
  int factor = !is_bare && mosaic_payload_is_jpeg(bytes) ? mosaic_jpeg_shrink(spare) : 1;
  if (shrink)
    *shrink = factor;
  if (is_bare) {
    MosaicPicture *picture = mosaic_picture_new(part->width, part->height, 3);
    memcpy(picture->pixels, g_bytes_get_data(bytes, NULL), part->length);
    return picture;
  }
  g_autoptr(MosaicPicture) picture = decode_payload(bytes, is_raw, MAX(part->width, part->height), factor);
  if (picture && picture->width == (part->width + factor - 1) / factor &&
      picture->height == (part->height + factor - 1) / factor)
    return mosaic_picture_as_rgb(picture);
  fail_as_damaged(record, kind, error);
  return NULL;
}

static gboolean is_the_photo(const MosaicPhoto *photo, const MosaicDecoded *decoded, MosaicTask *task) {
  /* Its bytes may well have changed, with a new tag or a touch of colour. Its size may not, and as it was not trimmed
   * its look stays near. The pattern of a drawing can turn on a rounding, so the very same file passes too. */
  MosaicFingerprint fingerprint = mosaic_prepare_fingerprint(decoded->picture);
  guint64 id;
  return decoded->width == photo->width && decoded->height == photo->height &&
         (mosaic_fingerprints_distance(&fingerprint, &photo->fingerprint) <= MOSAIC_SAME_PHOTO_DISTANCE / 2 ||
          ((decoded->is_raw || mosaic_fingerprints_share_colours(&fingerprint, &photo->fingerprint)) &&
           mosaic_hash_file(photo->path, task, &id) && id == photo->id));
}

gboolean mosaic_decode_original_at(const MosaicRecord *record, const int *short_sides, MosaicTask *task,
                                   MosaicDecoded *decoded) {
  const MosaicPhoto *photo = &record->photo;
  MosaicDecodeRequest request = {.short_side = short_sides[0], .smaller_sides = short_sides + 1};
  if (photo->path && !mosaic_decode_photo(photo->path, request, task, decoded) && is_the_photo(photo, decoded, task))
    return TRUE;
  for (; *short_sides; short_sides++)
    mosaic_decoded_clear(decoded++);
  return FALSE;
}

gboolean mosaic_decode_original(const MosaicRecord *record, int short_side, MosaicTask *task, MosaicDecoded *decoded) {
  return mosaic_decode_original_at(record, (const int[]){short_side, 0}, task, decoded);
}
