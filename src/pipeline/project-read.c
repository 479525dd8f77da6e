#include "base/limits.h"
#include "layout/mcs.h"
#include "library/variants.h"
#include "mosaic/i18n.h"
#include "pipeline/plan-read.h"
#include "pipeline/project-format.h"
#include "settings/paper.h"

/* A default that has changed since the project was saved becomes a given setting. */
static gboolean read_defaults(const MosaicProjectReader *reader, JsonNode *root) {
  MosaicSettings *settings = &reader->document->settings, defaults = {0};
  if (!mosaic_read_settings(reader, root, "defaults", &defaults))
    return FALSE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(&defaults, id) && !mosaic_settings_is_given(settings, id) &&
        mosaic_settings_find_rival(settings, id) == MOSAIC_SETTING_COUNT &&
        !mosaic_value_equal(defaults.given[id], mosaic_settings_get(settings, id)))
      settings->given[id] = defaults.given[id];
  return TRUE;
}

static gboolean read_library(const MosaicProjectReader *reader, JsonNode *item) {
  char *path = mosaic_read_path(reader, item);
  if (path)
    g_ptr_array_add(reader->document->libraries, path);
  return path != NULL;
}

static gboolean read_edit(const MosaicProjectReader *reader, JsonNode *item) {
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicCellEdit edit = {0};
  if (!line || !mosaic_take_cell(&rest, &edit.cell))
    return FALSE;
  edit.on = g_str_has_prefix(rest, "on");
  if (!edit.on && !g_str_has_prefix(rest, "off"))
    return FALSE;
  rest += strlen(edit.on ? "on" : "off");
  return (!*rest || mosaic_parse_place(rest, &edit.place)) && g_array_append_val(reader->document->edits, edit);
}

static gboolean read_optional_area(JsonNode *object, const char *name, gboolean (*parse)(const char *, MosaicArea *),
                                   MosaicArea *area) {
  g_autofree char *text = mosaic_json_to_text(mosaic_json_member(object, name));
  return !mosaic_json_member(object, name) || (text && parse(text, area));
}

static gboolean read_key(const MosaicProjectReader *reader, JsonNode *item, MosaicPhotoKey *key) {
  g_autofree char *name = mosaic_json_to_text(mosaic_json_member(item, "name")),
                  *path = mosaic_read_path(reader, mosaic_json_member(item, "path"));
  g_autofree char *hash = mosaic_json_to_text(mosaic_json_member(item, "hash"));
  const char *rest = hash;
  *key = (MosaicPhotoKey){-1, g_intern_string(name), g_intern_string(path), 0};
  return name && (path || !mosaic_json_member(item, "path")) &&
         (!mosaic_json_member(item, "hash") || (hash && mosaic_take_id(&rest, &key->id) && !*rest)) &&
         mosaic_read_optional_integer(item, "photo", 0, MOSAIC_MAX_PHOTOS, &key->index);
}

static gboolean read_exclusion(const MosaicProjectReader *reader, JsonNode *item) {
  MosaicPhotoKey key;
  return read_key(reader, item, &key) && g_array_append_val(reader->document->excluded, key);
}

static gboolean read_feature(const MosaicProjectReader *reader, JsonNode *item) {
  MosaicFeature feature;
  return read_key(reader, item, &feature.photo) &&
         mosaic_read_integer(item, "cells", MOSAIC_FEWEST_FEATURE_CELLS, MOSAIC_MAX_FEATURE_CELLS, &feature.cells) &&
         g_array_append_val(reader->document->features, feature);
}

static gboolean read_hand_crop(const MosaicProjectReader *reader, JsonNode *item) {
  MosaicHandCrop crop = {0};
  return read_key(reader, item, &crop.photo) && read_optional_area(item, "crop", mosaic_parse_crop, &crop.area) &&
         g_array_append_val(reader->document->crops, crop);
}

static gboolean read_known_photo(const MosaicProjectReader *reader, JsonNode *item) {
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicKnownPhoto known = {.has_look = TRUE};
  return line && mosaic_take_id(&rest, &known.id) && mosaic_take_checksum(&rest, &known.name) &&
         mosaic_parse_look(rest, &known.look) && g_array_append_val(reader->document->roster, known);
}

static gboolean read_hold(const MosaicProjectReader *reader, JsonNode *item, MosaicHoldKind kind) {
  MosaicHold hold = {.kind = kind, .variant = -1};
  return read_key(reader, item, &hold.photo) &&
         mosaic_read_optional_integer(item, "step", 0, MOSAIC_MAX_SIZE_STEPS, &hold.cell.step) &&
         mosaic_read_integer(item, "col", -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &hold.cell.col) &&
         mosaic_read_integer(item, "row", -MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL, &hold.cell.row) &&
         mosaic_read_optional_integer(item, "variant", 0, MOSAIC_LAST_VARIANT, &hold.variant) &&
         read_optional_area(item, "place", mosaic_parse_place, &hold.place) &&
         read_optional_area(item, "crop", mosaic_parse_crop, &hold.crop) &&
         g_array_append_val(reader->document->holds, hold);
}

static gboolean read_pin(const MosaicProjectReader *reader, JsonNode *item) {
  return read_hold(reader, item, MOSAIC_HOLD_PIN);
}

static gboolean read_swap(const MosaicProjectReader *reader, JsonNode *item) {
  return read_hold(reader, item, MOSAIC_HOLD_SWAP);
}

static gboolean read_header(MosaicProjectReader *reader, JsonNode *root) {
  g_autofree char *format = mosaic_json_to_text(mosaic_json_member(root, "format"));
  if (g_strcmp0(format, MOSAIC_PROJECT_FORMAT) != 0)
    return mosaic_refuse_member(reader, "format");
  if (!mosaic_read_integer(root, "version", 1, G_MAXINT, &reader->version))
    return mosaic_refuse_member(reader, "version");
  /* Version 1 had no styles, and its defaults became this one. */
  if (reader->version == 1)
    mosaic_settings_set_number(&reader->document->settings, MOSAIC_SETTING_STYLE, MOSAIC_STYLE_TEXTURE);
  return reader->version <= MOSAIC_PROJECT_VERSION ||
         mosaic_fail(reader->error, MOSAIC_ERROR_INPUT, _("it is of version %d, which needs a newer Mosaic"),
                     reader->version);
}

static gboolean read_grid_print(const MosaicProjectReader *reader, JsonNode *node) {
  g_autofree char *print = mosaic_json_to_text(node);
  MosaicPaper paper;
  reader->document->grid_print = g_intern_string(print);
  return !node || (print && (!*print || mosaic_paper_parse(print, &paper))) ||
         mosaic_refuse_member(reader, "grid-print");
}

static gboolean read_edited_shape(const MosaicProjectReader *reader, JsonNode *node) {
  g_autoptr(GBytes) bytes = mosaic_json_to_bytes(node);
  reader->document->shape = bytes ? mosaic_mcs_decode(bytes, NULL) : NULL;
  return !node || reader->document->shape || mosaic_refuse_member(reader, "edited-shape");
}

#define DOCUMENT_MEMBERS                                                                                               \
  "main", "settings", "defaults", "grid-print", "mask-keeps-light", "edited-shape", "edits", "pins", "swaps",          \
      "featured", "excluded"

/* All but its photos. */
static gboolean read_document(const MosaicProjectReader *reader, JsonNode *node) {
  MosaicDocument *document = reader->document;
  if (mosaic_json_member(node, "main") &&
      !(document->main = mosaic_read_path(reader, mosaic_json_member(node, "main"))))
    return mosaic_refuse_member(reader, "main");
  document->mask_keeps_light = mosaic_json_is_set(node, "mask-keeps-light");
  return mosaic_read_settings(reader, node, "settings", &document->settings) && read_defaults(reader, node) &&
         read_grid_print(reader, mosaic_json_member(node, "grid-print")) &&
         read_edited_shape(reader, mosaic_json_member(node, "edited-shape")) &&
         mosaic_read_items(reader, node, "edits", read_edit) && mosaic_read_items(reader, node, "pins", read_pin) &&
         mosaic_read_items(reader, node, "swaps", read_swap) &&
         mosaic_read_items(reader, node, "featured", read_feature) &&
         mosaic_read_items(reader, node, "excluded", read_exclusion);
}

static gboolean read_photos(const MosaicProjectReader *reader, JsonNode *root) {
  return mosaic_read_items(reader, root, "libraries", read_library) &&
         mosaic_read_items(reader, root, "cropped", read_hand_crop);
}

static gboolean read_plan_and_basis(const MosaicProjectReader *reader, JsonNode *root) {
  static const char *const known[] = {DOCUMENT_MEMBERS, NULL};
  JsonNode *plan = mosaic_json_member(root, "plan"), *own = mosaic_json_member(plan, "basis");
  if (own && !JSON_NODE_HOLDS_OBJECT(own))
    return mosaic_refuse_member(reader, "basis");
  g_autoptr(MosaicDocument) basis = mosaic_document_new();
  MosaicProjectReader inner = {basis, reader->folder, reader->version, reader->error};
  if (own && !(mosaic_check_members(&inner, own, known) && read_photos(&inner, root) && read_document(&inner, own)))
    return FALSE;
  reader->document->saved = mosaic_saved_plan_new(own ? basis : reader->document);
  return mosaic_read_plan(reader, plan);
}

static void add_id(MosaicRoster *roster, guint64 id) {
  if (id)
    g_array_append_vals(roster, &(MosaicKnownPhoto){.id = id}, 1);
}

/* The photos that it names by their hashes are known too, if not by their looks. */
static void finish_roster(MosaicDocument *document) {
  MosaicSavedPlan *saved = document->saved;
  for (guint i = 0; i < document->holds->len; i++)
    add_id(document->roster, g_array_index(document->holds, MosaicHold, i).photo.id);
  for (guint i = 0; i < document->excluded->len; i++)
    add_id(document->roster, g_array_index(document->excluded, MosaicPhotoKey, i).id);
  for (guint i = 0; i < document->features->len; i++)
    add_id(document->roster, g_array_index(document->features, MosaicFeature, i).photo.id);
  for (guint i = 0; saved && i < saved->photos->len; i++)
    add_id(document->roster, g_array_index(saved->photos, MosaicPhotoKey, i).id);
  mosaic_roster_sort(document->roster);
  if (saved)
    saved->basis->roster = g_array_ref(document->roster);
}

/* It read a mask by its light, and put a swapped photo's plain crop in whatever that cut. */
static void keep_meaning_of_version_1(MosaicDocument *document) {
  document->mask_keeps_light = mosaic_settings_is_given(&document->settings, MOSAIC_SETTING_MASK);
  for (guint i = 0; i < document->holds->len; i++) {
    MosaicHold *hold = &g_array_index(document->holds, MosaicHold, i);
    if (hold->kind == MOSAIC_HOLD_SWAP)
      hold->variant = MAX(hold->variant, 0);
  }
}

static gboolean read_project(MosaicProjectReader *reader, JsonNode *root) {
  static const char *const known[] = {"format", "version",      "libraries",      "cropped",
                                      "plan",   "known-photos", DOCUMENT_MEMBERS, NULL};
  if (!read_header(reader, root) || !mosaic_check_members(reader, root, known) || !read_photos(reader, root) ||
      !read_document(reader, root))
    return FALSE;
  if (reader->version == 1)
    keep_meaning_of_version_1(reader->document);
  if (mosaic_json_member(root, "plan") && !read_plan_and_basis(reader, root))
    return FALSE;
  reader->document->roster = g_array_new(FALSE, FALSE, sizeof(MosaicKnownPhoto));
  if (!mosaic_read_items(reader, root, "known-photos", read_known_photo))
    return FALSE;
  finish_roster(reader->document);
  return TRUE;
}

MosaicDocument *mosaic_project_fail_to_open(const char *path, MosaicError code, const char *cause, GError **error) {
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
  if (root && read_project(&(MosaicProjectReader){document, folder, .error = &cause}, root))
    return g_steal_pointer(&document);
  return mosaic_project_fail_to_open(path, cause->code, cause->message, error);
}
