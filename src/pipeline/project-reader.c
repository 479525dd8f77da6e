#include "pipeline/project-reader.h"

#include "base/limits.h"
#include "mosaic/i18n.h"
#include "pipeline/project-format.h"
#include "settings/setting.h"
#include "settings/typed.h"

#include <math.h>

gboolean mosaic_refuse_member(const MosaicProjectReader *reader, const char *name) {
  g_autofree char *start = g_strndup(name, 100), *shown = mosaic_printable(start);
  return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("“%s” is missing or wrong"), shown);
}

JsonNode *mosaic_json_member(JsonNode *node, const char *name) {
  JsonNode *found =
      node && JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), name) : NULL;
  return found && !JSON_NODE_HOLDS_NULL(found) ? found : NULL;
}

gboolean mosaic_check_members(const MosaicProjectReader *reader, JsonNode *node, const char *const *known) {
  JsonObjectIter members;
  const char *name;
  json_object_iter_init(&members, json_node_get_object(node));
  while (json_object_iter_next(&members, &name, NULL))
    if (known ? !g_strv_contains(known, name) : mosaic_setting_find(name) == MOSAIC_SETTING_COUNT) {
      g_autofree char *start = g_strndup(name, 100), *shown = mosaic_printable(start);
      return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("“%s” is not known to this version of Mosaic"), shown);
    }
  return TRUE;
}

/* A number, a boolean or a text, as it would be typed. */
static char *scalar_text(JsonNode *node) {
  GType type = node ? json_node_get_value_type(node) : G_TYPE_INVALID;
  if (type == G_TYPE_BOOLEAN)
    return g_strdup(json_node_get_boolean(node) ? "yes" : "no");
  if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
    return mosaic_number_format(json_node_get_double(node));
  return mosaic_json_to_text(node);
}

gboolean mosaic_take_integer(const char **text, int least, int most, int *value) {
  char *end;
  gint64 number = g_ascii_strtoll(*text, &end, 10);
  if (end == *text || (*end && *end != ' ') || number < least || number > most)
    return FALSE;
  *value = (int)number;
  *text = end + (*end == ' ');
  return TRUE;
}

static gboolean take_hexadecimal(const char **text, gsize digits, guint64 *value) {
  if (strspn(*text, "0123456789abcdefABCDEF") != digits || ((*text)[digits] && (*text)[digits] != ' '))
    return FALSE;
  *value = g_ascii_strtoull(*text, NULL, 16);
  *text += digits + ((*text)[digits] == ' ');
  return TRUE;
}

gboolean mosaic_take_id(const char **text, guint64 *id) {
  return take_hexadecimal(text, 16, id);
}

gboolean mosaic_take_checksum(const char **text, guint32 *checksum) {
  guint64 value = 0;
  gboolean taken = take_hexadecimal(text, 8, &value);
  *checksum = (guint32)value;
  return taken;
}

static gboolean parse_area(const char *text, MosaicArea *area) {
  double *numbers[] = {&area->x, &area->y, &area->width, &area->height};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    char *end;
    *numbers[i] = g_ascii_strtod(text, &end);
    if (end == text || !(fabs(*numbers[i]) < MOSAIC_FARTHEST_CELL))
      return FALSE;
    text = end;
  }
  return !*text;
}

gboolean mosaic_parse_place(const char *text, MosaicArea *place) {
  return parse_area(text, place) && MIN(place->width, place->height) >= 1e-9;
}

gboolean mosaic_parse_crop(const char *text, MosaicArea *crop) {
  const double least_size = 1.0 / MOSAIC_MAX_PICTURE_PIXELS, rounding = 1e-9;
  return parse_area(text, crop) && MIN(crop->x, crop->y) >= -rounding && MIN(crop->width, crop->height) >= least_size &&
         MAX(crop->x + crop->width, crop->y + crop->height) <= 1 + rounding;
}

gboolean mosaic_parse_bytes(const char *text, guint8 *bytes, gsize length) {
  gsize found;
  g_autofree guint8 *decoded = g_base64_decode(text, &found);
  if (found == length)
    memcpy(bytes, decoded, length);
  return found == length;
}

gboolean mosaic_parse_look(const char *text, MosaicFingerprint *look) {
  return mosaic_take_id(&text, &look->pattern) && mosaic_parse_bytes(text, look->colours, sizeof look->colours);
}

GBytes *mosaic_json_to_bytes(JsonNode *node) {
  if (!node || json_node_get_value_type(node) != G_TYPE_STRING)
    return NULL;
  gsize length;
  guint8 *bytes = g_base64_decode(json_node_get_string(node), &length);
  return g_bytes_new_take(bytes, length);
}

gboolean mosaic_json_is_set(JsonNode *object, const char *name) {
  g_autofree char *text = scalar_text(mosaic_json_member(object, name));
  return text && !g_str_equal(text, "no");
}

gboolean mosaic_read_integer(JsonNode *object, const char *name, int least, int most, int *value) {
  g_autofree char *text = scalar_text(mosaic_json_member(object, name));
  const char *rest = text;
  return text && mosaic_take_integer(&rest, least, most, value) && !*rest;
}

gboolean mosaic_read_optional_integer(JsonNode *object, const char *name, int least, int most, int *value) {
  return !mosaic_json_member(object, name) || mosaic_read_integer(object, name, least, most, value);
}

gboolean mosaic_take_cell(const char **text, MosaicCellId *cell) {
  return mosaic_take_integer(text, 0, MOSAIC_MAX_SIZE_STEPS, &cell->step) &&
         mosaic_take_integer(text, -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &cell->col) &&
         mosaic_take_integer(text, -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &cell->row);
}

char *mosaic_read_path(const MosaicProjectReader *reader, JsonNode *node) {
  g_autofree char *path = mosaic_json_to_text(node);
  return path && *path ? mosaic_canonical_path(path, reader->folder) : NULL;
}

gboolean mosaic_read_items(const MosaicProjectReader *reader, JsonNode *object, const char *name,
                           MosaicItemReader read_item) {
  JsonNode *node = mosaic_json_member(object, name);
  if (node && !JSON_NODE_HOLDS_ARRAY(node))
    return mosaic_refuse_member(reader, name);
  for (guint i = 0; node && i < json_array_get_length(json_node_get_array(node)); i++)
    if (!read_item(reader, json_array_get_element(json_node_get_array(node), i)))
      return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("item %u of “%s” is wrong"), i + 1, name);
  return TRUE;
}

static gboolean read_setting(const MosaicProjectReader *reader, MosaicSettingId id, JsonNode *node,
                             MosaicSettings *settings) {
  const MosaicSetting *setting = mosaic_setting(id);
  g_autofree char *stored = scalar_text(node);
  g_autofree char *text =
      stored && reader->version == 1 ? mosaic_value_from_version_1(setting, stored) : g_strdup(stored);
  g_autofree char *path = text && mosaic_setting_is_path(setting, text) ? mosaic_read_path(reader, node) : NULL;
  MosaicSettingId rival = mosaic_settings_find_rival(settings, id);
  if (rival != MOSAIC_SETTING_COUNT)
    return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("“%s” and “%s” conflict"), mosaic_setting(rival)->name,
                       setting->name);
  return (text && mosaic_settings_parse(settings, id, path ? path : text, NULL)) ||
         mosaic_refuse_member(reader, setting->name);
}

gboolean mosaic_read_settings(const MosaicProjectReader *reader, JsonNode *object, const char *name,
                              MosaicSettings *settings) {
  JsonNode *node = mosaic_json_member(object, name);
  if (!node)
    return TRUE;
  if (!(JSON_NODE_HOLDS_OBJECT(node) ? mosaic_check_members(reader, node, NULL) : mosaic_refuse_member(reader, name)))
    return FALSE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    JsonNode *value = mosaic_json_member(node, mosaic_setting(id)->name);
    if (value && !read_setting(reader, id, value, settings))
      return FALSE;
  }
  return TRUE;
}
