#include "pipeline/result.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/defaults.h"
#include "pipeline/framing.h"
#include "pipeline/main-input.h"

MosaicResult *mosaic_result_new(const MosaicResult *parts) {
  MosaicResult *result = g_atomic_rc_box_new(MosaicResult);
  *result = *parts;
  result->document = mosaic_document_copy(parts->document);
  mosaic_picture_ref(result->main);
  result->matched = mosaic_plan_ref(parts->matched);
  result->faces = parts->faces ? g_array_ref(parts->faces) : NULL;
  result->gone = parts->gone ? g_array_ref(parts->gone) : g_array_new(FALSE, FALSE, sizeof(MosaicGoneCell));
  result->scene.look = mosaic_settings_look(&parts->settings);
  /* The renderer holds the scene's parts. */
  result->renderer = mosaic_renderer_new(&result->scene, parts->renderer);
  return result;
}

MosaicResult *mosaic_result_ref(MosaicResult *result) {
  return g_atomic_rc_box_acquire(result);
}

static void clear_result(gpointer data) {
  MosaicResult *result = data;
  mosaic_document_free(result->document);
  mosaic_picture_unref(result->main);
  mosaic_plan_unref(result->matched);
  g_clear_pointer(&result->faces, g_array_unref);
  g_array_unref(result->gone);
  mosaic_renderer_unref(result->renderer);
}

void mosaic_result_unref(MosaicResult *result) {
  g_atomic_rc_box_release_full(result, clear_result);
}

static void adopt_look(MosaicSettings *settings, const MosaicSettings *style) {
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    MosaicSettingGroup group = mosaic_setting(id)->group;
    if ((group != MOSAIC_GROUP_LOOK && group != MOSAIC_GROUP_OUTPUT) || id == MOSAIC_SETTING_FOCUS)
      continue;
    settings->given[id] = style->given[id];
    /* The two may have different sets of defaults. */
    if (!mosaic_value_equal(mosaic_settings_get(settings, id), mosaic_settings_get(style, id)))
      settings->given[id] = mosaic_settings_get(style, id);
  }
}

MosaicResult *mosaic_result_restyle(const MosaicResult *result, const MosaicSettings *settings) {
  MosaicDocument document = *result->document;
  MosaicResult parts = *result;
  parts.document = &document;
  mosaic_document_set_output(&document, settings);
  adopt_look(&document.settings, settings);
  adopt_look(&parts.settings, settings);
  mosaic_choose_without_main(&document, &parts.settings);
  return mosaic_result_new(&parts);
}

static int compare_cells(gconstpointer gone, gconstpointer cell) {
  return ((const MosaicGoneCell *)gone)->cell - *(const int *)cell;
}

const MosaicPhotoKey *mosaic_result_gone_photo(const MosaicResult *result, int cell) {
  guint place;
  gboolean is_gone = g_array_binary_search(result->gone, &cell, compare_cells, &place);
  return is_gone ? &g_array_index(result->gone, MosaicGoneCell, place).photo : NULL;
}

char *mosaic_result_describe_gone(const MosaicResult *result) {
  enum { NAMED = 5 };
  if (result->gone->len == 0)
    return NULL;
  g_autoptr(GHashTable) photos = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < result->gone->len; i++) {
    MosaicPhotoKey photo = g_array_index(result->gone, MosaicGoneCell, i).photo;
    if (!g_hash_table_add(photos, GINT_TO_POINTER(photo.index)) || g_hash_table_size(photos) > NAMED)
      continue;
    g_autofree char *name = mosaic_printable(photo.name);
    g_string_append_printf(g_string_append(names, names->len ? ", " : ""), _("“%s”"), name);
  }
  int count = (int)g_hash_table_size(photos), cells = (int)result->gone->len;
  if (count > NAMED)
    g_string_append(names, ", …");
  GString *text = g_string_new(NULL);
  g_string_printf(
      text,
      /* Translators: %s is a list of names. */
      NGETTEXT("%d photo is no longer in the library: %s.", "%d photos are no longer in the library: %s.", count),
      count, names->str);
  g_string_append_printf(g_string_append_c(text, ' '),
                         NGETTEXT("That leaves %d cell empty.", "That leaves %d cells empty.", cells), cells);
  return g_string_free(text, FALSE);
}

MosaicExportOptions mosaic_result_export_options(const MosaicResult *result, MosaicExportKind kind) {
  MosaicExportOptions options =
      mosaic_choose_export_options(&result->settings, result->scene.picture, result->scene.grid);
  options.kind = kind;
  options.slide = mosaic_frame_slide(&result->settings, result->crop, result->faces);
  return options;
}

MosaicRect mosaic_result_shown_part(const MosaicResult *result) {
  MosaicExportOptions options = mosaic_result_export_options(result, MOSAIC_EXPORT_MOSAIC);
  MosaicRect all = {0, 0, result->crop.width, result->crop.height};
  MosaicRect printed = mosaic_export_crop(&options, all.width, all.height);
  /* A single pixel is only rounding. */
  return all.width - printed.width > 1 || all.height - printed.height > 1 ? printed : all;
}

gboolean mosaic_result_summarise(const MosaicResult *result, const char *path, MosaicExportKind kind,
                                 MosaicExportSummary *summary, GError **error) {
  const MosaicScene *scene = &result->scene;
  MosaicExportOptions options = mosaic_result_export_options(result, kind);
  if (options.video_photo && mosaic_export_heeds(path, &options) & MOSAIC_HEEDS_VIDEO &&
      mosaic_library_find(scene->library, options.video_photo, error) < 0)
    return FALSE;
  return mosaic_export_summarise(path, &options, scene->picture, scene->grid, &scene->look, summary, error);
}

gboolean mosaic_result_export(const MosaicResult *result, const char *path, MosaicExportKind kind, MosaicTask *task,
                              GError **error) {
  g_return_val_if_fail(result->finished, FALSE);
  g_autofree char *gone = mosaic_result_describe_gone(result);
  if (gone)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, "%s", gone);
  MosaicExportOptions options = mosaic_result_export_options(result, kind);
  return mosaic_export(result->renderer, path, &options, task, error);
}
