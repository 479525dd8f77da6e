#include "library/record.h"

#include "base/limits.h"

/* In place of their count. */
enum { HEADS_NOT_KNOWN = 255 };

MosaicRecord mosaic_record_copy(const MosaicRecord *record) {
  if (record->photo.name)
    g_ref_string_acquire((char *)record->photo.name);
  if (record->photo.path)
    g_ref_string_acquire((char *)record->photo.path);
  if (record->photo.heads)
    g_atomic_rc_box_acquire((MosaicHead *)record->photo.heads);
  for (int kind = 0; kind < MOSAIC_PART_COUNT; kind++)
    if (record->parts[kind].store)
      mosaic_store_ref(record->parts[kind].store);
  return *record;
}

static void replace_text(const char **text, const char *replacement) {
  if (*text)
    g_ref_string_release((char *)*text);
  *text = replacement;
}

static void replace_heads(MosaicPhoto *photo, const MosaicHead *heads, int count) {
  if (photo->heads)
    g_atomic_rc_box_release((MosaicHead *)photo->heads);
  photo->heads = heads;
  photo->head_count = count;
}

void mosaic_record_clear(MosaicRecord *record) {
  mosaic_record_forget_heads(record);
  replace_text(&record->photo.name, NULL);
  replace_text(&record->photo.path, NULL);
  for (int kind = 0; kind < MOSAIC_PART_COUNT; kind++)
    g_clear_pointer(&record->parts[kind].store, mosaic_store_unref);
}

GArray *mosaic_records_new(void) {
  GArray *records = g_array_new(FALSE, TRUE, sizeof(MosaicRecord));
  g_array_set_clear_func(records, (GDestroyNotify)mosaic_record_clear);
  return records;
}

void mosaic_record_name(MosaicRecord *record, const char *name, const char *path) {
  replace_text(&record->photo.name, g_ref_string_new(name));
  replace_text(&record->photo.path, path ? g_ref_string_new(path) : NULL);
}

void mosaic_record_set_heads(MosaicRecord *record, const MosaicHead *heads, int count) {
  replace_heads(&record->photo, count > 0 ? g_atomic_rc_box_dup(count * sizeof *heads, heads) : NULL, count);
  record->photo.knows_heads = TRUE;
}

void mosaic_record_forget_heads(MosaicRecord *record) {
  replace_heads(&record->photo, NULL, 0);
  record->photo.knows_heads = FALSE;
}

void mosaic_record_place(MosaicRecord *record, MosaicStore *store, guint64 base) {
  for (MosaicPart *part = record->parts; part < record->parts + MOSAIC_PART_COUNT; part++)
    if (!part->store) {
      part->store = mosaic_store_ref(store);
      part->offset += base;
    }
}

static void write_text(GByteArray *bytes, const char *text) {
  mosaic_write_blob(bytes, text, text ? strlen(text) : 0);
}

static void write_area(GByteArray *bytes, MosaicArea area) {
  mosaic_write_double(bytes, area.x);
  mosaic_write_double(bytes, area.y);
  mosaic_write_double(bytes, area.width);
  mosaic_write_double(bytes, area.height);
}

void mosaic_record_write_heads(const MosaicRecord *record, GByteArray *bytes) {
  const MosaicPhoto *photo = &record->photo;
  mosaic_write_u8(bytes, photo->knows_heads ? photo->head_count : HEADS_NOT_KNOWN);
  for (int i = 0; i < photo->head_count; i++) {
    write_area(bytes, photo->heads[i].area);
    mosaic_write_double(bytes, photo->heads[i].certainty);
  }
}

void mosaic_record_write(const MosaicRecord *record, GByteArray *bytes) {
  const MosaicPhoto *photo = &record->photo;
  write_text(bytes, photo->name);
  write_text(bytes, photo->path);
  mosaic_write_u64(bytes, photo->id);
  mosaic_write_u32(bytes, photo->width);
  mosaic_write_u32(bytes, photo->height);
  mosaic_write_u32(bytes, photo->group);
  write_area(bytes, photo->crop);
  write_area(bytes, photo->faces);
  mosaic_write_u8(bytes, record->crop_mode);
  mosaic_write_u8(bytes, photo->cropped_by_hand);
  mosaic_write_u64(bytes, photo->fingerprint.pattern);
  g_byte_array_append(bytes, photo->fingerprint.colours, sizeof photo->fingerprint.colours);
  for (const MosaicPart *part = record->parts; part < record->parts + MOSAIC_PART_COUNT; part++) {
    mosaic_write_u64(bytes, part->offset);
    mosaic_write_u32(bytes, part->length);
    mosaic_write_u32(bytes, part->checksum);
    mosaic_write_u32(bytes, part->width);
    mosaic_write_u32(bytes, part->height);
  }
  mosaic_write_u8(bytes, record->is_from_copy);
  mosaic_details_write(photo->details, bytes);
  mosaic_record_write_heads(record, bytes);
}

static const char *read_text(MosaicReader *reader) {
  gsize length;
  const char *text = (const char *)mosaic_read_blob(reader, &length);
  /* A name at the limit in UTF-16 is up to three times as long in UTF-8. */
  reader->failed |= length > 3 * MOSAIC_MAX_NAME_BYTES;
  return reader->failed ? g_ref_string_new("") : g_ref_string_new_len(text, (gssize)length);
}

static int read_between(MosaicReader *reader, guint32 least, guint32 most) {
  guint32 value = mosaic_read_u32(reader);
  reader->failed |= value < least || value > most;
  return reader->failed ? 0 : (int)value;
}

static MosaicArea read_area(MosaicReader *reader, double least_size) {
  const double far_edge = 1 + 1e-9;
  MosaicArea area;
  area.x = mosaic_read_double(reader);
  area.y = mosaic_read_double(reader);
  area.width = mosaic_read_double(reader);
  area.height = mosaic_read_double(reader);
  reader->failed |= !(area.x >= 0 && area.y >= 0 && area.width >= least_size && area.height >= least_size &&
                      area.x + area.width <= far_edge && area.y + area.height <= far_edge);
  return area;
}

static void read_part(MosaicReader *reader, MosaicPartKind kind, MosaicPart *part) {
  gboolean bare = kind == MOSAIC_PART_PREVIEW || kind == MOSAIC_PART_OVERVIEW;
  guint32 largest = MOSAIC_LONGEST_SHAPE * (bare ? MOSAIC_PREVIEW_SIDE : MOSAIC_MAX_LIBRARY_SIDE);
  part->offset = mosaic_read_u64(reader);
  part->length = mosaic_read_u32(reader);
  part->checksum = mosaic_read_u32(reader);
  guint32 least = kind < MOSAIC_PART_WHOLE || part->length > 0;
  part->width = read_between(reader, least, largest);
  part->height = read_between(reader, least, largest);
  reader->failed |= MIN(part->width, part->height) > MOSAIC_MAX_LIBRARY_SIDE;
  reader->failed |= bare && part->length != 3U * part->width * part->height;
  reader->failed |= (kind == MOSAIC_PART_SQUARE || kind == MOSAIC_PART_PREVIEW) && part->width != part->height;
}

/* A cut-out's picture has a mask of its own size, and no other picture has one. */
static gboolean mask_fits(const MosaicRecord *record, MosaicPartKind kind) {
  MosaicPart part = record->parts[kind], mask = record->parts[mosaic_part_mask(kind)];
  if (!record->photo.is_cut_out || part.length == 0)
    return mask.length == 0;
  return mask.length > 0 && mask.width == part.width && mask.height == part.height;
}

void mosaic_record_read_heads(MosaicReader *reader, MosaicRecord *record) {
  MosaicHead heads[MOSAIC_MOST_HEADS];
  int count = mosaic_read_u8(reader);
  if (count == HEADS_NOT_KNOWN)
    return;
  reader->failed |= count > MOSAIC_MOST_HEADS;
  for (int i = 0; i < count && !reader->failed; i++) {
    heads[i].area = read_area(reader, 0);
    heads[i].certainty = mosaic_read_double(reader);
    reader->failed |= !(heads[i].certainty > 0 && heads[i].certainty <= 1);
  }
  if (!reader->failed)
    mosaic_record_set_heads(record, heads, count);
}

gboolean mosaic_record_read(MosaicReader *reader, guint32 version, MosaicRecord *record) {
  MosaicPhoto *photo = &record->photo;
  photo->name = read_text(reader);
  photo->path = read_text(reader);
  if (!*photo->path)
    replace_text(&photo->path, NULL);
  photo->id = mosaic_read_u64(reader);
  photo->width = read_between(reader, 1, MOSAIC_MAX_PICTURE_PIXELS);
  photo->height = read_between(reader, 1, MOSAIC_MAX_PICTURE_PIXELS);
  photo->group = read_between(reader, 0, MOSAIC_MAX_PHOTOS);
  photo->crop = read_area(reader, 1.0 / MOSAIC_MAX_PICTURE_PIXELS);
  photo->faces = read_area(reader, 0);
  record->crop_mode = mosaic_read_u8(reader);
  reader->failed |= record->crop_mode > MOSAIC_CROP_FACE;
  photo->cropped_by_hand = mosaic_read_u8(reader) != 0;
  photo->fingerprint.pattern = mosaic_read_u64(reader);
  const guint8 *colours = mosaic_read_bytes(reader, sizeof photo->fingerprint.colours);
  if (colours)
    memcpy(photo->fingerprint.colours, colours, sizeof photo->fingerprint.colours);
  for (int kind = 0; kind < (version >= 2 ? MOSAIC_PART_COUNT : MOSAIC_PART_SQUARE_MASK); kind++)
    read_part(reader, kind, &record->parts[kind]);
  photo->is_cut_out = record->parts[MOSAIC_PART_SQUARE_MASK].length > 0;
  reader->failed |= !mask_fits(record, MOSAIC_PART_SQUARE) || !mask_fits(record, MOSAIC_PART_WHOLE);
  reader->failed |=
      record->parts[MOSAIC_PART_PREVIEW].width != MIN(record->parts[MOSAIC_PART_SQUARE].width, MOSAIC_PREVIEW_SIDE);
  if (version >= 2) {
    record->is_from_copy = mosaic_read_u8(reader) != 0;
    photo->details = mosaic_details_read(reader);
    mosaic_record_read_heads(reader, record);
  }
  return !reader->failed;
}
