#include "layout/mcs.h"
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
  g_autofree char *absolute = mosaic_absolute_path(path), *start = g_build_path("/", folder, "/", NULL);
  const char *below = g_path_skip_root(absolute) ?: absolute, *folder_below = g_path_skip_root(start) ?: start;
  /* No way leads from one drive to another. */
  if (below - absolute != folder_below - start || g_ascii_strncasecmp(absolute, start, below - absolute) != 0)
    return g_steal_pointer(&absolute);
  g_auto(GStrv) from = g_strsplit(folder_below, "/", -1), to = g_strsplit(below, "/", -1);
  int shared = 0;
  while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
    shared++;
  GString *relative = g_string_new(NULL);
  for (int i = shared; from[i] && *from[i]; i++)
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

static void put_bytes(const Writer *writer, const char *name, const void *bytes, gsize length) {
  g_autofree char *text = g_base64_encode(bytes, length);
  json_builder_add_string_value(member(writer, name), text);
}

/* A place has been rounded to these decimals; a crop needs all of its own. */
#define PLACE_FORMAT "%.9f"
#define CROP_FORMAT "%.17g"

static char *format_area(const char *format, MosaicArea area) {
  const double numbers[] = {area.x, area.y, area.width, area.height};
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(g_string_append(text, i ? " " : ""), g_ascii_formatd(number, sizeof number, format, numbers[i]));
  }
  return g_string_free(text, FALSE);
}

/* One of no width is left out. */
static void put_area(const Writer *writer, const char *name, const char *format, MosaicArea area) {
  g_autofree char *text = format_area(format, area);
  if (area.width > 0)
    put_text(writer, name, text);
}

static char *format_look(const MosaicFingerprint *look) {
  g_autofree char *colours = g_base64_encode(look->colours, sizeof look->colours);
  return g_strdup_printf(ID_FORMAT " %s", look->pattern, colours);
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
    put_area(writer, "place", PLACE_FORMAT, hold->place);
    put_area(writer, "crop", CROP_FORMAT, hold->crop);
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

static void put_edits(const Writer *writer, const GArray *edits) {
  json_builder_begin_array(member(writer, "edits"));
  for (guint i = 0; i < edits->len; i++) {
    MosaicCellEdit edit = g_array_index(edits, MosaicCellEdit, i);
    g_autofree char *place = edit.place.width > 0 ? format_area(PLACE_FORMAT, edit.place) : NULL;
    put_line(writer, NULL, "%d %d %d %s%s%s", edit.cell.step, edit.cell.col, edit.cell.row, edit.on ? "on" : "off",
             place ? " " : "", place ? place : "");
  }
  json_builder_end_array(writer->json);
}

static void put_features(const Writer *writer, const GArray *features) {
  json_builder_begin_array(member(writer, "featured"));
  for (guint i = 0; i < features->len; i++) {
    MosaicFeature feature = g_array_index(features, MosaicFeature, i);
    json_builder_begin_object(writer->json);
    put_key(writer, feature.photo);
    put_integer(writer, "cells", feature.cells);
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

/* All but its photos. */
static void put_document(const Writer *writer, const MosaicDocument *document) {
  if (document->main)
    put_path(writer, "main", document->main);
  MosaicSettings settings = document->settings;
  if (document->shape)
    mosaic_settings_reset(&settings, MOSAIC_SETTING_SHAPE);
  put_settings(writer, "settings", &settings);
  put_defaults(writer, &settings);
  if (document->grid_print)
    put_text(writer, "grid-print", document->grid_print);
  if (document->mask_keeps_light)
    json_builder_add_boolean_value(member(writer, "mask-keeps-light"), TRUE);
  g_autoptr(GBytes) shape = document->shape ? mosaic_mcs_encode(document->shape) : NULL;
  if (shape)
    put_bytes(writer, "edited-shape", g_bytes_get_data(shape, NULL), g_bytes_get_size(shape));

  put_edits(writer, document->edits);
  put_holds(writer, "pins", document->holds, MOSAIC_HOLD_PIN);
  put_holds(writer, "swaps", document->holds, MOSAIC_HOLD_SWAP);
  put_features(writer, document->features);

  json_builder_begin_array(member(writer, "excluded"));
  for (guint i = 0; i < document->excluded->len; i++) {
    json_builder_begin_object(writer->json);
    put_key(writer, g_array_index(document->excluded, MosaicPhotoKey, i));
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

static void put_photos(const Writer *writer, const MosaicDocument *document) {
  json_builder_begin_array(member(writer, "libraries"));
  for (guint i = 0; i < document->libraries->len; i++)
    put_path(writer, NULL, document->libraries->pdata[i]);
  json_builder_end_array(writer->json);

  json_builder_begin_array(member(writer, "cropped"));
  for (guint i = 0; i < document->crops->len; i++) {
    MosaicHandCrop crop = g_array_index(document->crops, MosaicHandCrop, i);
    json_builder_begin_object(writer->json);
    put_key(writer, crop.photo);
    put_area(writer, "crop", CROP_FORMAT, crop.area);
    json_builder_end_object(writer->json);
  }
  json_builder_end_array(writer->json);
}

static void put_roster(const Writer *writer, const MosaicRoster *roster) {
  json_builder_begin_array(member(writer, "known-photos"));
  for (guint i = 0; roster && i < roster->len; i++) {
    const MosaicKnownPhoto *known = &g_array_index(roster, MosaicKnownPhoto, i);
    g_autofree char *look = format_look(&known->look);
    if (known->has_look)
      put_line(writer, NULL, ID_FORMAT " %08x %s", known->id, known->name, look);
  }
  json_builder_end_array(writer->json);
}

static void put_crops(const Writer *writer, const GArray *crops) {
  json_builder_begin_array(member(writer, "crops"));
  for (guint i = 0; i < crops->len; i++) {
    MosaicSavedCrop own = g_array_index(crops, MosaicSavedCrop, i);
    g_autofree char *area = format_area(CROP_FORMAT, own.crop);
    put_line(writer, NULL, "%d %d %s", own.photo, own.variant, area);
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

static void put_looks(const Writer *writer, const MosaicInputLooks *looks) {
  static const guint8 no_mask[sizeof looks->mask];
  g_autofree char *main = format_look(&looks->main);
  json_builder_begin_object(member(writer, "looks"));
  put_text(writer, "main", main);
  if (memcmp(looks->mask, no_mask, sizeof no_mask) != 0)
    put_bytes(writer, "mask", looks->mask, sizeof looks->mask);
  if (looks->shape)
    put_line(writer, "shape", "%08x", looks->shape);
  json_builder_end_object(writer->json);
}

static void put_tiling(const Writer *writer, const MosaicTiling *tiling) {
  json_builder_begin_object(member(writer, "tiling"));
  put_integer(writer, "width", tiling->width);
  put_integer(writer, "height", tiling->height);
  json_builder_begin_array(member(writer, "kinds"));
  for (int kind = 0; kind < tiling->kinds.count; kind++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    put_text(writer, NULL, g_ascii_dtostr(number, sizeof number, tiling->kinds.aspects[kind]));
  }
  json_builder_end_array(writer->json);
  json_builder_begin_array(member(writer, "slots"));
  for (guint i = 0; i < tiling->slots->len; i++) {
    MosaicSlot own = g_array_index(tiling->slots, MosaicSlot, i);
    put_line(writer, NULL, "%d %d %d %d %d %d %d %d%s", own.name.step, own.name.col, own.name.row, own.place.x,
             own.place.y, own.place.width, own.place.height, own.kind, own.is_featured ? " featured" : "");
  }
  json_builder_end_array(writer->json);
  json_builder_end_object(writer->json);
}

static void put_plan(const Writer *writer, const MosaicSavedPlan *saved, MosaicProjectPlan plan) {
  json_builder_begin_object(member(writer, "plan"));
  if (plan.outdated)
    json_builder_add_boolean_value(member(writer, "outdated"), TRUE);
  if (plan.has_own_basis) {
    json_builder_begin_object(member(writer, "basis"));
    put_document(writer, saved->basis);
    json_builder_end_object(writer->json);
  }
  put_settings(writer, "chosen", &saved->chosen);
  put_line(writer, "size", "%d %d", saved->width, saved->height);
  put_rect(writer, "crop", saved->crop);
  if (saved->looks.known)
    put_looks(writer, &saved->looks);
  if (saved->faces)
    put_faces(writer, saved->faces);
  if (saved->tiling)
    put_tiling(writer, saved->tiling);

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

char *mosaic_project_format(const MosaicDocument *document, MosaicProjectPlan plan, const char *folder) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  Writer writer = {json, folder};
  json_builder_begin_object(json);
  put_text(&writer, "format", MOSAIC_PROJECT_FORMAT);
  put_integer(&writer, "version", MOSAIC_PROJECT_VERSION);
  put_photos(&writer, document);
  put_document(&writer, document);
  if (document->saved)
    put_plan(&writer, document->saved, plan);
  put_roster(&writer, document->roster);
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}
