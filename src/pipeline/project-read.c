#include "base/error.h"
#include "base/i18n.h"
#include "base/limits.h"
#include "colour/distance.h"
#include "library/store.h"
#include "library/variants.h"
#include "pipeline/json.h"
#include "pipeline/project-format.h"
#include "pipeline/saved-plan.h"
#include "settings/typed.h"

#include <errno.h>
#include <math.h>

/* Errors here give only the cause. */
typedef struct {
  MosaicDocument *document;
  const char *folder;
  GError **error;
} Reader;

typedef gboolean (*ItemReader)(const Reader *reader, JsonNode *item);

static gboolean refuse(const Reader *reader, const char *name) {
  g_autofree char *start = g_strndup(name, 100), *shown = mosaic_printable(start);
  return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("“%s” is missing or wrong"), shown);
}

/* NULL also for a null, and if `node` is not an object. */
static JsonNode *member(JsonNode *node, const char *name) {
  JsonNode *found = JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), name) : NULL;
  return found && !JSON_NODE_HOLDS_NULL(found) ? found : NULL;
}

/* A slip in a name would otherwise drop what it holds, in silence. */
static gboolean check_members(const Reader *reader, JsonNode *node, const char *const *known) {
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

/* Moves `text` past a whole number and the space after it. */
static gboolean take_integer(const char **text, int least, int most, int *value) {
  char *end;
  gint64 number = g_ascii_strtoll(*text, &end, 10);
  if (end == *text || (*end && *end != ' ') || number < least || number > most)
    return FALSE;
  *value = (int)number;
  *text = end + (*end == ' ');
  return TRUE;
}

/* The same for a photo's hash. */
static gboolean take_id(const char **text, guint64 *id) {
  enum { DIGITS = 16 };
  if (strspn(*text, "0123456789abcdefABCDEF") != DIGITS || ((*text)[DIGITS] && (*text)[DIGITS] != ' '))
    return FALSE;
  *id = g_ascii_strtoull(*text, NULL, 16);
  *text += DIGITS + ((*text)[DIGITS] == ' ');
  return TRUE;
}

static gboolean read_integer(JsonNode *object, const char *name, int least, int most, int *value) {
  g_autofree char *text = scalar_text(member(object, name));
  const char *rest = text;
  return text && take_integer(&rest, least, most, value) && !*rest;
}

static gboolean read_optional_integer(JsonNode *object, const char *name, int least, int most, int *value) {
  return !member(object, name) || read_integer(object, name, least, most, value);
}

static gboolean take_cell(const char **text, MosaicCellId *cell) {
  return take_integer(text, 0, MOSAIC_MAX_SIZE_STEPS, &cell->step) &&
         take_integer(text, -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &cell->col) &&
         take_integer(text, -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &cell->row);
}

static char *read_path(const Reader *reader, JsonNode *node) {
  g_autofree char *path = mosaic_json_to_text(node);
  return path && *path ? g_canonicalize_filename(path, reader->folder) : NULL;
}

/* An array that is left out is an empty one. */
static gboolean read_items(const Reader *reader, JsonNode *object, const char *name, ItemReader read_item) {
  JsonNode *node = member(object, name);
  if (node && !JSON_NODE_HOLDS_ARRAY(node))
    return refuse(reader, name);
  for (guint i = 0; node && i < json_array_get_length(json_node_get_array(node)); i++)
    if (!read_item(reader, json_array_get_element(json_node_get_array(node), i)))
      return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("item %u of “%s” is wrong"), i + 1, name);
  return TRUE;
}

static gboolean read_setting(const Reader *reader, MosaicSettingId id, JsonNode *node, MosaicSettings *settings) {
  const MosaicSetting *setting = mosaic_setting(id);
  g_autofree char *stored = scalar_text(node), *text = stored ? mosaic_value_from_version_1(setting, stored) : NULL;
  g_autofree char *path = text && mosaic_setting_is_path(setting, text) ? read_path(reader, node) : NULL;
  MosaicSettingId rival = mosaic_settings_find_rival(settings, id);
  if (rival != MOSAIC_SETTING_COUNT)
    return mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("“%s” and “%s” conflict"), mosaic_setting(rival)->name,
                       setting->name);
  return (text && mosaic_settings_parse(settings, id, path ? path : text, NULL)) || refuse(reader, setting->name);
}

static gboolean read_settings(const Reader *reader, JsonNode *object, const char *name, MosaicSettings *settings) {
  JsonNode *node = member(object, name);
  if (!node)
    return TRUE;
  if (!(JSON_NODE_HOLDS_OBJECT(node) ? check_members(reader, node, NULL) : refuse(reader, name)))
    return FALSE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    JsonNode *value = member(node, mosaic_setting(id)->name);
    if (value && !read_setting(reader, id, value, settings))
      return FALSE;
  }
  return TRUE;
}

/* A default that has changed since the project was saved becomes a given setting. */
static gboolean read_defaults(const Reader *reader, JsonNode *root) {
  MosaicSettings *settings = &reader->document->settings, defaults = {0};
  if (!read_settings(reader, root, "defaults", &defaults))
    return FALSE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(&defaults, id) && !mosaic_settings_is_given(settings, id) &&
        mosaic_settings_find_rival(settings, id) == MOSAIC_SETTING_COUNT &&
        !mosaic_value_equal(defaults.given[id], mosaic_settings_get(settings, id)))
      settings->given[id] = defaults.given[id];
  return TRUE;
}

static gboolean read_library(const Reader *reader, JsonNode *item) {
  char *path = read_path(reader, item);
  if (path)
    g_ptr_array_add(reader->document->libraries, path);
  return path != NULL;
}

static gboolean read_edit(const Reader *reader, JsonNode *item) {
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicGridEdit edit;
  if (!line || !take_cell(&rest, &edit.cell))
    return FALSE;
  edit.on = g_str_equal(rest, "on");
  g_array_append_val(reader->document->edits, edit);
  return edit.on || g_str_equal(rest, "off");
}

static gboolean read_key(const Reader *reader, JsonNode *item, MosaicPhotoKey *key) {
  g_autofree char *name = mosaic_json_to_text(member(item, "name")), *path = read_path(reader, member(item, "path"));
  g_autofree char *hash = mosaic_json_to_text(member(item, "hash"));
  const char *rest = hash;
  *key = (MosaicPhotoKey){-1, g_intern_string(name), g_intern_string(path), 0};
  return name && (path || !member(item, "path")) &&
         (!member(item, "hash") || (hash && take_id(&rest, &key->id) && !*rest)) &&
         read_optional_integer(item, "photo", 0, MOSAIC_MAX_PHOTOS, &key->index);
}

static gboolean read_exclusion(const Reader *reader, JsonNode *item) {
  MosaicPhotoKey key;
  return read_key(reader, item, &key) && g_array_append_val(reader->document->excluded, key);
}

static gboolean read_hold(const Reader *reader, JsonNode *item, MosaicHoldKind kind) {
  MosaicHold hold = {.kind = kind, .variant = -1};
  return read_key(reader, item, &hold.photo) &&
         read_optional_integer(item, "step", 0, MOSAIC_MAX_SIZE_STEPS, &hold.cell.step) &&
         read_integer(item, "col", -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &hold.cell.col) &&
         read_integer(item, "row", -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &hold.cell.row) &&
         read_optional_integer(item, "variant", 0, MOSAIC_LAST_VARIANT, &hold.variant) &&
         g_array_append_val(reader->document->holds, hold);
}

static gboolean read_pin(const Reader *reader, JsonNode *item) {
  return read_hold(reader, item, MOSAIC_HOLD_PIN);
}

static gboolean read_swap(const Reader *reader, JsonNode *item) {
  return read_hold(reader, item, MOSAIC_HOLD_SWAP);
}

static gboolean read_plan_photo(const Reader *reader, JsonNode *item) {
  GArray *photos = reader->document->saved->photos;
  int least = photos->len ? g_array_index(photos, MosaicPhotoKey, photos->len - 1).index + 1 : 0;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicPhotoKey photo = {0};
  if (!line || !take_integer(&rest, least, MOSAIC_MAX_PHOTOS, &photo.index) || !take_id(&rest, &photo.id))
    return FALSE;
  photo.name = g_intern_string(rest);
  g_array_append_val(photos, photo);
  return TRUE;
}

static gboolean read_plan_cell(const Reader *reader, JsonNode *item) {
  const double highest_cost = 0x1p55;
  MosaicSavedPlan *saved = reader->document->saved;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicSavedCell own = {0};
  double cost;
  if (!line || !take_cell(&rest, &own.cell) || !take_integer(&rest, 0, MOSAIC_MAX_PHOTOS, &own.placement.photo) ||
      !take_integer(&rest, 0, MOSAIC_LAST_VARIANT, &own.placement.variant) || !mosaic_read_number(&rest, &cost) ||
      (*rest && !take_integer(&rest, 0, 100, &own.placement.own_light)) || *rest || cost < 0 || cost > highest_cost)
    return FALSE;
  own.placement.cost = llround(cost * MOSAIC_UNIT);
  g_array_append_val(saved->cells, own);
  return mosaic_saved_plan_find_photo(saved, own.placement.photo) >= 0;
}

static gboolean take_fraction(const char **text, double *fraction) {
  const double rounding = 1e-9;
  char *end;
  *fraction = g_ascii_strtod(*text, &end);
  gboolean taken = end != *text && *fraction >= -rounding && *fraction <= 1 + rounding;
  *text = end;
  return taken;
}

static gboolean read_plan_crop(const Reader *reader, JsonNode *item) {
  const double least_size = 1.0 / MOSAIC_MAX_PICTURE_PIXELS, far_edge = 1 + 1e-9;
  MosaicSavedPlan *saved = reader->document->saved;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicSavedCrop own;
  MosaicArea *crop = &own.crop;
  if (!line || !take_integer(&rest, 0, MOSAIC_MAX_PHOTOS, &own.photo) ||
      !take_integer(&rest, 0, MOSAIC_LAST_VARIANT, &own.variant) || !take_fraction(&rest, &crop->x) ||
      !take_fraction(&rest, &crop->y) || !take_fraction(&rest, &crop->width) || !take_fraction(&rest, &crop->height) ||
      *rest)
    return FALSE;
  g_array_append_val(saved->crops, own);
  return MIN(crop->width, crop->height) >= least_size &&
         MAX(crop->x + crop->width, crop->y + crop->height) <= far_edge &&
         mosaic_saved_plan_find_photo(saved, own.photo) >= 0;
}

/* A part of the main picture. */
static gboolean read_rect(JsonNode *node, const MosaicSavedPlan *saved, MosaicRect *part) {
  g_autofree char *line = mosaic_json_to_text(node);
  const char *rest = line;
  return line && take_integer(&rest, 0, saved->width, &part->x) && take_integer(&rest, 0, saved->height, &part->y) &&
         take_integer(&rest, 1, saved->width - part->x, &part->width) &&
         take_integer(&rest, 1, saved->height - part->y, &part->height) && !*rest;
}

static gboolean read_plan_face(const Reader *reader, JsonNode *item) {
  MosaicSavedPlan *saved = reader->document->saved;
  MosaicRect face;
  return saved->faces->len < MOSAIC_MAX_FACES && read_rect(item, saved, &face) &&
         g_array_append_val(saved->faces, face);
}

static gboolean read_frame(const Reader *reader, JsonNode *plan, MosaicSavedPlan *saved) {
  g_autofree char *size = mosaic_json_to_text(member(plan, "size"));
  const char *rest = size;
  if (!size || !take_integer(&rest, 1, G_MAXINT, &saved->width) || !take_integer(&rest, 1, G_MAXINT, &saved->height) ||
      *rest)
    return refuse(reader, "size");
  if (member(plan, "faces"))
    saved->faces = g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  return (read_rect(member(plan, "crop"), saved, &saved->crop) || refuse(reader, "crop")) &&
         read_items(reader, plan, "faces", read_plan_face);
}

static gboolean read_plan(const Reader *reader, JsonNode *plan) {
  static const char *const known[] = {"outdated", "chosen", "size", "crop", "faces", "photos", "crops", "cells", NULL};
  if (!JSON_NODE_HOLDS_OBJECT(plan))
    return refuse(reader, "plan");
  MosaicSavedPlan *saved = reader->document->saved = mosaic_saved_plan_new(reader->document);
  g_autofree char *outdated = scalar_text(member(plan, "outdated"));
  saved->outdated = outdated && !g_str_equal(outdated, "no");
  return check_members(reader, plan, known) && read_settings(reader, plan, "chosen", &saved->chosen) &&
         read_frame(reader, plan, saved) && read_items(reader, plan, "photos", read_plan_photo) &&
         read_items(reader, plan, "crops", read_plan_crop) && read_items(reader, plan, "cells", read_plan_cell);
}

static gboolean read_header(const Reader *reader, JsonNode *root) {
  g_autofree char *format = mosaic_json_to_text(member(root, "format"));
  int version;
  if (g_strcmp0(format, MOSAIC_PROJECT_FORMAT) != 0)
    return refuse(reader, "format");
  if (!read_integer(root, "version", 1, G_MAXINT, &version))
    return refuse(reader, "version");
  /* Version 1 had no styles, and its defaults became this one. */
  if (version == 1)
    mosaic_settings_set_number(&reader->document->settings, MOSAIC_SETTING_STYLE, MOSAIC_STYLE_TEXTURE);
  return version <= MOSAIC_PROJECT_VERSION ||
         mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("it is of version %d, which needs a newer Mosaic"), version);
}

static gboolean read_project(const Reader *reader, JsonNode *root) {
  static const char *const known[] = {"format", "version", "main",  "libraries", "settings", "defaults",
                                      "edits",  "pins",    "swaps", "excluded",  "plan",     NULL};
  if (!read_header(reader, root) || !check_members(reader, root, known))
    return FALSE;
  if (member(root, "main") && !(reader->document->main = read_path(reader, member(root, "main"))))
    return refuse(reader, "main");
  return read_items(reader, root, "libraries", read_library) &&
         read_settings(reader, root, "settings", &reader->document->settings) && read_defaults(reader, root) &&
         read_items(reader, root, "edits", read_edit) && read_items(reader, root, "pins", read_pin) &&
         read_items(reader, root, "swaps", read_swap) && read_items(reader, root, "excluded", read_exclusion) &&
         (!member(root, "plan") || read_plan(reader, member(root, "plan")));
}

static MosaicDocument *fail_to_open(const char *path, MosaicError code, const char *cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  /* Translators: the second %s is a cause, such as "it is cut short". */
  mosaic_fail(error, code, _("Cannot open the project “%s”: %s. Correct it, or choose another .mosaic file."), name,
              cause);
  return NULL;
}

MosaicDocument *mosaic_project_parse(const char *bytes, gsize length, const char *path, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  g_autofree char *folder = mosaic_project_folder(path);
  g_autoptr(JsonNode) root = mosaic_json_parse(bytes, length, &cause);
  if (root && read_project(&(Reader){document, folder, &cause}, root))
    return g_steal_pointer(&document);
  return fail_to_open(path, cause->code, cause->message, error);
}

MosaicDocument *mosaic_project_open(const char *path, GError **error) {
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
    mosaic_fail_to_read(path, errno, error);
    return NULL;
  }
  if (!S_ISREG(status.st_mode))
    return fail_to_open(path, MOSAIC_ERROR_INPUT, _("it is not a file"), error);
  if (status.st_size > MOSAIC_MAX_PROJECT_BYTES) {
    g_autofree char *cause =
        g_strdup_printf(_("it is larger than the limit of %d MiB"), MOSAIC_MAX_PROJECT_BYTES >> 20);
    return fail_to_open(path, MOSAIC_ERROR_LIMIT, cause, error);
  }
  g_autofree char *bytes = NULL;
  gsize length;
  if (g_file_get_contents(path, &bytes, &length, NULL))
    return mosaic_project_parse(bytes, length, path, error);
  mosaic_fail_to_read(path, EIO, error);
  return NULL;
}
