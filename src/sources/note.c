#include "sources/note.h"

#include <json-glib/json-glib.h>

/* The JSON parser recurses, so the limit on brackets keeps it within a thread's stack. */
enum { LARGEST_XMP = 64 << 20, LARGEST_JSON = 256 << 10, MOST_BRACKETS = 1000 };

gboolean mosaic_is_xmp_name(const char *name) {
  return g_str_has_suffix(name, ".xmp") || g_str_has_suffix(name, ".XMP");
}

gboolean mosaic_may_be_note(const char *name, guint64 size) {
  return g_str_has_suffix(name, ".json") ? size <= LARGEST_JSON : mosaic_is_xmp_name(name) && size <= LARGEST_XMP;
}

static JsonNode *member_of(JsonNode *node, const char *name) {
  return node && JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), name) : NULL;
}

static gboolean holds(JsonNode *node, GType type) {
  return node && json_node_get_value_type(node) == type;
}

static gboolean is_true(JsonNode *node) {
  return holds(node, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
}

static gint64 seconds_in(JsonNode *time) {
  JsonNode *stamp = member_of(time, "timestamp");
  if (holds(stamp, G_TYPE_STRING))
    return g_ascii_strtoll(json_node_get_string(stamp), NULL, 10);
  return holds(stamp, G_TYPE_INT64) ? json_node_get_int(stamp) : 0;
}

static MosaicNote parse_json(const char *text, gsize length) {
  int brackets = 0;
  for (gsize i = 0; i < length; i++)
    brackets += text[i] == '[' || text[i] == '{';
  g_autoptr(JsonParser) parser = json_parser_new();
  if (brackets == 0 || brackets > MOST_BRACKETS || !json_parser_load_from_data(parser, text, (gssize)length, NULL))
    return (MosaicNote){0};
  JsonNode *root = json_parser_get_root(parser), *taken = member_of(root, "photoTakenTime");
  MosaicNote note = {.is_trashed = is_true(member_of(root, "trashed"))};
  note.is_googles = taken || note.is_trashed;
  if (seconds_in(taken) != 0)
    note.says.details.taken = mosaic_day_from_time(seconds_in(taken));
  if (is_true(member_of(root, "favorited"))) {
    note.says.details.has_rating = TRUE;
    note.says.details.rating = MOSAIC_BEST_RATING;
  }
  return note;
}

MosaicNote mosaic_note_parse(const char *name, GBytes *contents) {
  gsize length;
  const char *text = g_bytes_get_data(contents, &length);
  return mosaic_is_xmp_name(name) ? (MosaicNote){.says = mosaic_xmp_read(text, length)} : parse_json(text, length);
}

void mosaic_note_write(const MosaicNote *note, GByteArray *bytes) {
  mosaic_write_u8(bytes, note->is_googles);
  mosaic_write_u8(bytes, note->is_trashed);
  mosaic_write_u8(bytes, note->says.orientation);
  g_byte_array_append(bytes, (const guint8 *)note->says.suffix, sizeof note->says.suffix - 1);
  mosaic_details_write(note->says.details, bytes);
}

MosaicNote mosaic_note_read(MosaicReader *reader) {
  MosaicNote note = {0};
  note.is_googles = mosaic_read_u8(reader);
  note.is_trashed = mosaic_read_u8(reader);
  note.says.orientation = mosaic_read_u8(reader);
  reader->failed |= note.says.orientation > 8;
  const guint8 *suffix = mosaic_read_bytes(reader, sizeof note.says.suffix - 1);
  if (suffix)
    memcpy(note.says.suffix, suffix, sizeof note.says.suffix - 1);
  note.says.details = mosaic_details_read(reader);
  return note;
}
