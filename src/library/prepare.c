#include "library/prepare.h"

#include "formats/jpeg-codec.h"
#include "formats/png-codec.h"
#include "library/crop.h"
#include "library/framing.h"
#include "library/pixels.h"

/* Up to EXACT_SIDE pixels, JPEG saves little and spoils much. */
enum { SQUARE_QUALITY = 90, WHOLE_QUALITY = 85, EXACT_SIDE = 64 };

void mosaic_prepared_clear(MosaicPrepared *prepared) {
  mosaic_record_clear(&prepared->record);
  g_clear_pointer(&prepared->bytes, g_byte_array_unref);
}

static void add_part(MosaicPrepared *prepared, MosaicPartKind kind, const MosaicPicture *picture, GBytes *encoded) {
  gsize length = mosaic_picture_bytes(picture);
  const guint8 *bytes = encoded ? g_bytes_get_data(encoded, &length) : picture->pixels;
  if (!prepared->bytes)
    prepared->bytes = g_byte_array_new();
  prepared->record.parts[kind] =
      (MosaicPart){NULL, prepared->bytes->len, length, mosaic_checksum(bytes, length), picture->width, picture->height};
  g_byte_array_append(prepared->bytes, bytes, length);
}

static void add_preview(MosaicPrepared *prepared, const MosaicPicture *square) {
  int side = MIN(square->width, MOSAIC_PREVIEW_SIDE);
  g_autoptr(MosaicPicture) preview =
      mosaic_picture_averaged(square, mosaic_picture_area(square, MOSAIC_WHOLE_AREA), side, side);
  add_part(prepared, MOSAIC_PART_PREVIEW, preview, NULL);
}

/* Averaging keeps exact values and hard edges; the filter looks better on a photo. */
static MosaicPicture *scale(const MosaicPicture *picture, MosaicArea area, int width, int height, gboolean exact) {
  MosaicArea pixels = mosaic_picture_area(picture, area);
  return exact ? mosaic_picture_averaged(picture, pixels, width, height)
               : mosaic_picture_resample(picture, pixels, width, height);
}

/* All of the picture, never enlarged. */
static MosaicPicture *reduce(const MosaicPicture *picture, int short_side, gboolean exact) {
  gint64 shorter = MIN(picture->width, picture->height), wanted = MIN(shorter, short_side);
  gint64 width = (picture->width * wanted + shorter / 2) / shorter;
  gint64 height = (picture->height * wanted + shorter / 2) / shorter;
  gint64 longest = MOSAIC_LONGEST_SHAPE * short_side;
  return scale(picture, MOSAIC_WHOLE_AREA, (int)MIN(width, longest), (int)MIN(height, longest), exact);
}

static void add_overview(MosaicPrepared *prepared, const MosaicPicture *picture) {
  g_autoptr(MosaicPicture) overview = reduce(picture, MOSAIC_PREVIEW_SIDE, TRUE);
  add_part(prepared, MOSAIC_PART_OVERVIEW, overview, NULL);
  prepared->record.photo.fingerprint = mosaic_fingerprint_of(overview);
}

MosaicFingerprint mosaic_prepare_fingerprint(const MosaicPicture *picture) {
  g_autoptr(MosaicPicture) overview = reduce(picture, MOSAIC_PREVIEW_SIDE, TRUE);
  return mosaic_fingerprint_of(overview);
}

/* Drawings and test patterns, unlike photos, mostly repeat the pixel before. */
static gboolean is_drawing(const MosaicPicture *picture) {
  gsize repeats = 0, length = mosaic_picture_bytes(picture);
  for (gsize i = 3; i < length; i += 3)
    repeats += memcmp(picture->pixels + i, picture->pixels + i - 3, 3) == 0;
  return repeats * 3 > length * 3 / 4;
}

static gboolean deserves_exact_values(const MosaicDecoded *decoded, int side) {
  int short_side = MIN(decoded->width, decoded->height);
  return MIN(side, short_side) <= EXACT_SIDE ||
         (decoded->lossless && (short_side <= side || is_drawing(decoded->picture)));
}

static gboolean wants_heads(const MosaicPrepared *prepared) {
  return !prepared->record.photo.knows_heads && mosaic_can_find_heads();
}

static void find_heads(MosaicPrepared *prepared, const MosaicPicture *picture) {
  g_autoptr(GArray) heads = mosaic_find_heads(picture);
  mosaic_record_set_heads(&prepared->record, (const MosaicHead *)heads->data, (int)heads->len);
}

/* The picture as any reader will see it. */
static MosaicPicture *as_decoded(MosaicPicture *picture, GBytes *encoded, gboolean exact) {
  return exact ? mosaic_picture_ref(picture) : mosaic_jpeg_decode(encoded, 3, 1, NULL);
}

static void add_square(MosaicPrepared *prepared, const MosaicPicture *picture, int side, gboolean exact) {
  g_autoptr(MosaicPicture) square = scale(picture, prepared->record.photo.crop, side, side, exact);
  g_autoptr(GBytes) encoded = exact ? mosaic_png_encode(square) : mosaic_jpeg_encode(square, SQUARE_QUALITY);
  add_part(prepared, MOSAIC_PART_SQUARE, square, encoded);
  g_autoptr(MosaicPicture) stored = as_decoded(square, encoded, exact);
  add_preview(prepared, stored);
  if (wants_heads(prepared))
    find_heads(prepared, stored);
}

static void add_whole(MosaicPrepared *prepared, const MosaicDecoded *decoded, int side, gboolean exact) {
  MosaicPicture *picture = decoded->picture;
  int short_side = MIN(picture->width, picture->height), long_side = MAX(picture->width, picture->height);
  gboolean as_it_is = decoded->encoded && short_side <= side && long_side <= MOSAIC_LONGEST_SHAPE * side;
  g_autoptr(MosaicPicture) whole = as_it_is ? mosaic_picture_ref(picture) : reduce(picture, side, exact);
  g_autoptr(GBytes) encoded = as_it_is ? g_bytes_ref(decoded->encoded)
                              : exact  ? mosaic_png_encode(whole)
                                       : mosaic_jpeg_encode(whole, WHOLE_QUALITY);
  add_part(prepared, MOSAIC_PART_WHOLE, whole, encoded);
  if (wants_heads(prepared)) {
    g_autoptr(MosaicPicture) stored = as_decoded(whole, encoded, exact || as_it_is);
    find_heads(prepared, stored);
  }
}

/* It takes over the mask, which has three bands. */
static void add_mask(MosaicPrepared *prepared, MosaicPartKind kind, MosaicPicture *mask) {
  g_autoptr(MosaicPicture) grey = mosaic_picture_new(mask->width, mask->height, 1);
  mosaic_picture_average(mask, mosaic_picture_area(mask, MOSAIC_WHOLE_AREA), grey);
  mosaic_picture_unref(mask);
  g_autoptr(GBytes) encoded = mosaic_png_encode(grey);
  add_part(prepared, kind, grey, encoded);
}

static void add_masks(MosaicPrepared *prepared, const MosaicPicture *mask, int side, gboolean exact) {
  MosaicPart whole = prepared->record.parts[MOSAIC_PART_WHOLE];
  prepared->record.photo.is_cut_out = TRUE;
  add_mask(prepared, MOSAIC_PART_SQUARE_MASK, scale(mask, prepared->record.photo.crop, side, side, exact));
  if (whole.length > 0)
    add_mask(prepared, MOSAIC_PART_WHOLE_MASK, scale(mask, MOSAIC_WHOLE_AREA, whole.width, whole.height, exact));
}

static gboolean square_shows_all(const MosaicDecoded *decoded, MosaicStyle style) {
  gboolean is_all =
      style.keep ? style.keep->crop.width == 1 && style.keep->crop.height == 1 : decoded->width == decoded->height;
  return is_all && MIN(decoded->picture->width, decoded->picture->height) >= style.side;
}

static void set_crop(MosaicRecord *record, const MosaicPicture *picture, MosaicStyle style) {
  MosaicPhoto *photo = &record->photo;
  record->crop_mode = style.crop;
  if (style.keep) {
    photo->crop = style.keep->crop;
    photo->faces = style.keep->faces;
    photo->cropped_by_hand = style.keep->cropped_by_hand;
    return;
  }
  /* So that asking for faces again, once the model is there, is a change. */
  if (style.crop == MOSAIC_CROP_FACE && !photo->knows_heads && !mosaic_can_find_heads())
    record->crop_mode = MOSAIC_CROP_ATTENTION;
  photo->crop = mosaic_crop_choose(picture, style.crop, photo);
}

/* Heads are looked for in the stored picture, as mosaic_library_with_heads would, so that it makes no difference when
 * they are found. Only one that is smaller than the default would show too little. */
void mosaic_prepare(const MosaicDecoded *decoded, MosaicStyle style, MosaicPrepared *prepared) {
  MosaicRecord *record = &prepared->record;
  record->photo =
      (MosaicPhoto){.width = decoded->width, .height = decoded->height, .id = decoded->id, .details = decoded->details};
  record->depends_on_quickness = decoded->has_thumbnail;
  if (style.heads_of && style.heads_of->knows_heads)
    mosaic_record_set_heads(record, style.heads_of->heads, style.heads_of->head_count);
  if (style.side < MOSAIC_DEFAULT_SIDE && wants_heads(prepared))
    find_heads(prepared, decoded->picture);
  gboolean exact = deserves_exact_values(decoded, style.side);
  if (!square_shows_all(decoded, style))
    add_whole(prepared, decoded, style.side, exact);
  set_crop(record, decoded->picture, style);
  add_square(prepared, decoded->picture, style.side, exact);
  add_overview(prepared, decoded->picture);
  if (decoded->mask)
    add_masks(prepared, decoded->mask, style.side, exact);
  if (!style.keep && style.crop == MOSAIC_CROP_FACE)
    record->photo.faces = mosaic_frame_heads(&record->photo, 1).heads;
}

int mosaic_style_short_side(MosaicStyle style) {
  /* At a small side, reading the photo larger costs next to nothing and keeps its crop and fingerprint the same. */
  int side = MAX(style.side, MOSAIC_DEFAULT_SIDE);
  double share = style.keep ? MAX(style.keep->crop.width, style.keep->crop.height) : 1;
  return (int)MIN(side / share, G_MAXINT);
}

MosaicSkipCause mosaic_prepare_file(const char *path, MosaicStyle style, MosaicTask *task, MosaicPrepared *prepared) {
  g_auto(MosaicDecoded) decoded = {0};
  MosaicDecodeRequest request = {
      .short_side = mosaic_style_short_side(style), .identify = TRUE, .may_use_thumbnail = style.is_quick};
  MosaicSkipCause cause = mosaic_decode_photo(path, request, task, &decoded);
  if (!cause)
    mosaic_prepare(&decoded, style, prepared);
  return cause;
}

void mosaic_prepare_stored(const MosaicPicture *square, MosaicPart part, MosaicPrepared *prepared) {
  prepared->record.photo = (MosaicPhoto){.width = square->width, .height = square->height, .crop = MOSAIC_WHOLE_AREA};
  prepared->record.parts[MOSAIC_PART_SQUARE] = part;
  mosaic_store_ref(part.store);
  add_preview(prepared, square);
  add_overview(prepared, square);
}

gboolean mosaic_prepared_keep(const MosaicPrepared *prepared, MosaicStore *store, MosaicRecord *record,
                              GError **error) {
  guint64 offset;
  if (!mosaic_store_append(store, prepared->bytes->data, prepared->bytes->len, &offset, error))
    return FALSE;
  *record = mosaic_record_copy(&prepared->record);
  mosaic_record_place(record, store, offset);
  return TRUE;
}
