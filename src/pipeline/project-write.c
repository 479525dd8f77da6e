#include "base/output-file.h"
#include "pipeline/json.h"
#include "pipeline/project-format.h"
#include "pipeline/reports.h"
#include "pipeline/saved-plan.h"

#define ID_FORMAT "%016" G_GINT64_MODIFIER "x"

typedef struct {
  JsonBuilder *json;
  const char *folder;
} Writer;

static char *relative_path(const char *folder, const char *path) {
  g_autofree char *absolute = mosaic_absolute_path(path);
  g_auto(GStrv) from = g_strsplit(g_str_equal(folder, "/") ? "" : folder + 1, "/", -1);
  g_auto(GStrv) to = g_strsplit(absolute + 1, "/", -1);
  int shared = 0;
  while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
    shared++;
  GString *relative = g_string_new(NULL);
  for (int i = shared; from[i]; i++)
    g_string_append(relative, "../");
  for (int i = shared; to[i]; i++)
    g_string_append_printf(relative, "%s/", to[i]);
  return g_string_free(relative->len ? g_string_truncate(relative, relative->len - 1) : g_string_append(relative, "."),
                       FALSE);
}

static JsonBuilder *member(const Writer *writer, const char *name) {
  return name ? json_builder_set_member_name(writer->json, name) : writer->json;
}

/* Each takes a member's name, or NULL within an array. */

static void put_integer(const Writer *writer, const char *name, gint64 number) {
  json_builder_add_int_value(member(writer, name), number);
}

static void put_text(const Writer *writer, const char *name, const char *text) {
  json_builder_add_value(member(writer, name), mosaic_json_from_text(text));
}

static void put_path(const Writer *writer, const char *name, const char *path) {
  g_autofree char *relative = relative_path(writer->folder, path);
  put_text(writer, name, relative);
}

static G_GNUC_PRINTF(3, 4) void put_line(const Writer *writer, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  json_builder_add_string_value(member(writer, name), line);
}

static void put_setting(const Writer *writer, const MosaicSetting *setting, MosaicValue value) {
  g_autofree char *text = mosaic_value_format(setting, value);
  if (setting->type == MOSAIC_TYPE_SWITCH) {
    json_builder_add_boolean_value(member(writer, setting->name), value.number != 0);
  } else if (mosaic_setting_is_path(setting, text)) {
    g_autofree char *path = relative_path(writer->folder, text);
    /* A file may be called like a built-in shape. */
    g_autofree char *clear = g_strconcat(mosaic_setting_is_path(setting, path) ? "" : "./", path, NULL);
    put_text(writer, setting->name, clear);
  } else if (strspn(text, "0123456789") == strlen(text) && !value.text) {
    put_integer(writer, setting->name, (gint64)value.number);
  } else {
    put_text(writer, setting->name, text);
  }
}

static void put_settings(const Writer *writer, const char *name, const MosaicSettings *settings) {
  json_builder_begin_object(member(writer, name));
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(settings, id) && mosaic_setting(id)->group != MOSAIC_GROUP_RUN)
      put_setting(writer, mosaic_setting(id), settings->given[id]);
  json_builder_end_object(writer->json);
}

/* Those that drawing reads, so that a release with other defaults draws the same mosaic. */
static void put_defaults(const Writer *writer, const MosaicSettings *settings) {
  const MosaicStage drawing = MOSAIC_STAGE_LIBRARY | MOSAIC_STAGE_GRID | MOSAIC_STAGE_LOOK | MOSAIC_STAGE_OUTPUT;
  MosaicSettings defaults = {0};
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (!mosaic_settings_is_given(settings, id) && mosaic_setting(id)->stages & drawing && id != MOSAIC_SETTING_CLASSIC)
      defaults.given[id] = mosaic_settings_get(settings, id);
  put_settings(writer, "defaults", &defaults);
}

static void put_key(const Writer *writer, MosaicPhotoKey key) {
  if (key.index >= 0)
    put_integer(writer, "photo", key.index);
  put_text(writer, "name", key.name);
  if (key.path)
    put_path(writer, "path", key.path);
  if (key.id)
    put_line(writer, "hash", ID_FORMAT, key.id);
}

static void put_holds(const Writer *writer, const char *name, const GArray *holds, MosaicHoldKind kind) {
  json_builder_begin_array(member(writer, name));
  for (guint i = 0; i < holds->len; i++) {
    const MosaicHold *hold = &g_array_index(holds, MosaicHold, i);
    if (hold->kind != kind)
      continue;
    json_builder_begin_object(writer->json);
    put_integer(writer, "step", hold->cell.step);
    put_integer(writer, "col", hold->cell.col);
    put_integer(writer, "row", hold->cell.row);
    put_key(writer, hold->photo);
    if (hold->variant >= 0)
      put_integer(writer, "variant", hold->variant);
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

static void put_document(const Writer *writer, const MosaicDocument *document) {
  if (document->main)
    put_path(writer, "main", document->main);
  json_builder_begin_array(member(writer, "libraries"));
  for (guint i = 0; i < document->libraries->len; i++)
    put_path(writer, NULL, document->libraries->pdata[i]);
  json_builder_end_array(writer->json);
  put_settings(writer, "settings", &document->settings);
  put_defaults(writer, &document->settings);

  json_builder_begin_array(member(writer, "edits"));
  for (guint i = 0; i < document->edits->len; i++) {
    MosaicGridEdit edit = g_array_index(document->edits, MosaicGridEdit, i);
    put_line(writer, NULL, "%d %d %d %s", edit.cell.step, edit.cell.col, edit.cell.row, edit.on ? "on" : "off");
  }
  json_builder_end_array(writer->json);
  put_holds(writer, "pins", document->holds, MOSAIC_HOLD_PIN);
  put_holds(writer, "swaps", document->holds, MOSAIC_HOLD_SWAP);

  json_builder_begin_array(member(writer, "excluded"));
  for (guint i = 0; i < document->excluded->len; i++) {
    json_builder_begin_object(writer->json);
    put_key(writer, g_array_index(document->excluded, MosaicPhotoKey, i));
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

static void put_crops(const Writer *writer, const GArray *crops) {
  json_builder_begin_array(member(writer, "crops"));
  for (guint i = 0; i < crops->len; i++) {
    MosaicSavedCrop own = g_array_index(crops, MosaicSavedCrop, i);
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[G_ASCII_DTOSTR_BUF_SIZE], width[G_ASCII_DTOSTR_BUF_SIZE],
        height[G_ASCII_DTOSTR_BUF_SIZE];
    put_line(writer, NULL, "%d %d %s %s %s %s", own.photo, own.variant, g_ascii_dtostr(x, sizeof x, own.crop.x),
             g_ascii_dtostr(y, sizeof y, own.crop.y), g_ascii_dtostr(width, sizeof width, own.crop.width),
             g_ascii_dtostr(height, sizeof height, own.crop.height));
  }
  json_builder_end_array(writer->json);
}

static void put_rect(const Writer *writer, const char *name, MosaicRect rect) {
  put_line(writer, name, "%d %d %d %d", rect.x, rect.y, rect.width, rect.height);
}

static void put_faces(const Writer *writer, const GArray *faces) {
  json_builder_begin_array(member(writer, "faces"));
  for (guint i = 0; i < faces->len; i++)
    put_rect(writer, NULL, g_array_index(faces, MosaicRect, i));
  json_builder_end_array(writer->json);
}

static void put_plan(const Writer *writer, const MosaicSavedPlan *saved, gboolean outdated) {
  json_builder_begin_object(member(writer, "plan"));
  if (outdated)
    json_builder_add_boolean_value(member(writer, "outdated"), TRUE);
  put_settings(writer, "chosen", &saved->chosen);
  put_line(writer, "size", "%d %d", saved->width, saved->height);
  put_rect(writer, "crop", saved->crop);
  if (saved->faces)
    put_faces(writer, saved->faces);

  json_builder_begin_array(member(writer, "photos"));
  for (guint i = 0; i < saved->photos->len; i++) {
    const MosaicPhotoKey *photo = &g_array_index(saved->photos, MosaicPhotoKey, i);
    g_autofree char *line = g_strdup_printf("%d " ID_FORMAT " %s", photo->index, photo->id, photo->name);
    put_text(writer, NULL, line);
  }
  json_builder_end_array(writer->json);

  put_crops(writer, saved->crops);

  json_builder_begin_array(member(writer, "cells"));
  for (guint i = 0; i < saved->cells->len; i++) {
    MosaicSavedCell own = g_array_index(saved->cells, MosaicSavedCell, i);
    char cost[MOSAIC_COST_TEXT_BYTES];
    put_line(writer, NULL, "%d %d %d %d %d %s %d", own.cell.step, own.cell.col, own.cell.row, own.placement.photo,
             own.placement.variant, mosaic_cost_format(own.placement.cost, cost), own.placement.own_light);
  }
  json_builder_end_array(writer->json);
  json_builder_end_object(writer->json);
}

/* Gives the document files in place of what it holds in memory. */
static gboolean save_beside(MosaicDocument *document, const char *path, MosaicTask *task, GError **error) {
  g_autofree char *library = g_strconcat(path, ".mil", NULL), *shape = g_strconcat(path, ".mcs", NULL);
  if (document->library) {
    if (!mosaic_library_save(document->library, library, task, error))
      return FALSE;
    g_ptr_array_set_size(document->libraries, 0);
    g_ptr_array_add(document->libraries, g_steal_pointer(&library));
  }
  return !document->shape || (mosaic_shape_save(document->shape, shape, error) &&
                              mosaic_settings_parse(&document->settings, MOSAIC_SETTING_SHAPE, shape, error));
}

static MosaicSavedPlan *plan_to_save(const MosaicDocument *document, const MosaicResult *result) {
  g_autoptr(MosaicSavedPlan) made = result && result->finished ? mosaic_saved_plan_of(result) : NULL;
  if (made && mosaic_saved_plan_covers(made, document))
    return g_steal_pointer(&made);
  return document->saved && mosaic_saved_plan_covers(document->saved, document) ? mosaic_saved_plan_ref(document->saved)
                                                                                : NULL;
}

gboolean mosaic_project_save(const MosaicDocument *document, const MosaicResult *result, const char *path,
                             MosaicTask *task, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  g_autoptr(MosaicDocument) stored = mosaic_document_copy(document);
  if (!file || !save_beside(stored, path, task, error))
    return FALSE;
  g_autoptr(MosaicSavedPlan) saved = plan_to_save(document, result);
  g_autofree char *folder = mosaic_project_folder(path);
  g_autoptr(JsonBuilder) json = json_builder_new();
  Writer writer = {json, folder};
  json_builder_begin_object(json);
  put_text(&writer, "format", MOSAIC_PROJECT_FORMAT);
  put_integer(&writer, "version", MOSAIC_PROJECT_VERSION);
  put_document(&writer, stored);
  if (saved)
    put_plan(&writer, saved, !mosaic_saved_plan_suits(saved, document));
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
  g_autofree char *text = json_to_string(root, TRUE);
  return mosaic_output_file_write(file, text, strlen(text), error) && mosaic_output_file_write(file, "\n", 1, error) &&
         mosaic_task_continues(task, error) && mosaic_output_file_commit(file, error);
}
