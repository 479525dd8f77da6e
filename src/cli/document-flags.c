#include "cli/document-flags.h"

#include "cli/outputs.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static void replace_inputs(const CliArguments *arguments, MosaicDocument *document) {
  if (cli_given(arguments, "main"))
    mosaic_document_set_main(document, cli_value(arguments, "main"));
  if (cli_given(arguments, "library"))
    mosaic_document_set_libraries(document, cli_values(arguments, "library"));
}

static gboolean check_still_there(const CliArguments *arguments, const char *option, const char *path, GError **error) {
  if (!path || cli_given(arguments, option) || g_access(path, F_OK) == 0 || errno != ENOENT)
    return TRUE;
  g_autofree char *name = mosaic_printable(path);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("The project needs “%s”, which is missing. Put it back, or give its new place with --%s."), name,
                     option);
}

static gboolean is_reset(const CliArguments *arguments, const char *option) {
  return g_strv_contains(cli_values(arguments, "reset"), option);
}

/* NULL unless the project has one in a file. */
static const char *file_of(const MosaicDocument *project, MosaicSettingId id) {
  const char *text = mosaic_settings_text(mosaic_document_settings(project), id);
  gboolean is_at_hand =
      id == MOSAIC_SETTING_SHAPE && text && (mosaic_document_edited_shape(project) || mosaic_shape_is_built_in(text));
  return is_at_hand ? NULL : text;
}

static const MosaicSettingId file_settings[] = {MOSAIC_SETTING_MASK, MOSAIC_SETTING_SHAPE};

gboolean cli_moved_files_check(const CliArguments *arguments, const MosaicDocument *project, GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS(file_settings); i++) {
    const char *option = mosaic_setting(file_settings[i])->name, *path = cli_value(arguments, option);
    gboolean is_built_in = path && file_settings[i] == MOSAIC_SETTING_SHAPE && mosaic_shape_is_built_in(path);
    if (is_reset(arguments, option) || is_built_in || (path && !file_of(project, file_settings[i])))
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("Here, --%s only gives the new place of the project’s file. Change the mosaic with “mosaic "
                           "generate”."),
                         option);
  }
  return TRUE;
}

gboolean cli_project_inputs_check(const CliArguments *arguments, const MosaicDocument *project, GError **error) {
  for (const char *const *path = mosaic_document_libraries(project); *path; path++)
    if (!check_still_there(arguments, "library", *path, error))
      return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(file_settings); i++) {
    const char *option = mosaic_setting(file_settings[i])->name;
    if (!is_reset(arguments, option) &&
        !check_still_there(arguments, option, file_of(project, file_settings[i]), error))
      return FALSE;
  }
  return check_still_there(arguments, "main", mosaic_document_main(project), error);
}

static gboolean reset_settings(const CliArguments *arguments, MosaicDocument *document, GError **error) {
  for (const char *const *name = cli_values(arguments, "reset"); *name; name++) {
    g_autofree char *option = cli_option_spelling(*name);
    MosaicSettingId id = mosaic_setting_find(option);
    g_autofree char *shown = mosaic_printable(*name);
    if (g_str_equal(*name, "cells"))
      mosaic_document_restore_cells(document);
    else if (id != MOSAIC_SETTING_COUNT && cli_takes(arguments, option) && !cli_given(arguments, option))
      mosaic_document_set(document, id, (MosaicValue){0});
    else
      return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s cannot be “%s”. %s"), "reset", shown,
                         _("Name a setting of this command that no other flag gives, such as gap."));
  }
  return TRUE;
}

/* The default metric has no use for --detail, so asking for one asks for a metric that compares pixels. */
static void honour_detail(const MosaicSettings *flags, MosaicDocument *document, MosaicTask *task) {
  const MosaicSettings *settings = mosaic_document_settings(document);
  if (!mosaic_settings_is_given(flags, MOSAIC_SETTING_DETAIL) ||
      mosaic_settings_is_given(settings, MOSAIC_SETTING_METRIC) ||
      !mosaic_settings_why_idle(settings, MOSAIC_SETTING_DETAIL))
    return;
  mosaic_document_set(document, MOSAIC_SETTING_METRIC, (MosaicValue){TRUE, .number = MOSAIC_METRIC_CIE76});
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("With --detail, the metric is cie76."));
}

static const char *why_idle(const CliArguments *arguments, const MosaicSettings *settings, MosaicSettingId id) {
  gboolean only_draws =
      mosaic_setting(id)->stages == MOSAIC_STAGE_LOOK || mosaic_setting(id)->stages == MOSAIC_STAGE_OUTPUT;
  gboolean is_kept = cli_outputs_draw(arguments) || cli_given(arguments, "project");
  if (only_draws && id != MOSAIC_SETTING_CLASSIC && !is_kept)
    return _("Without -o, nothing is drawn.");
  return mosaic_settings_why_idle(settings, id);
}

static gboolean report_idle_flags(const CliArguments *arguments, const MosaicSettings *settings, MosaicTask *task,
                                  GError **error) {
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    gboolean is_given = mosaic_settings_is_given(cli_settings(arguments), id);
    const char *reason = is_given ? why_idle(arguments, settings, id) : NULL;
    if (reason && id == MOSAIC_SETTING_DEVICE)
      return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s and --%s conflict. Give only one of them."), "backend",
                         "device");
    /* A repeat range or penalty of 0 asks for no effect, and gets it. */
    gboolean asks_for_none = mosaic_setting(id)->stages == MOSAIC_STAGE_MATCH && !mosaic_settings_number(settings, id);
    if (reason && !asks_for_none)
      mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("--%s has no effect. %s"), mosaic_setting(id)->name, reason);
  }
  return TRUE;
}

gboolean cli_document_flags_apply(const CliArguments *arguments, MosaicDocument *document, MosaicTask *task,
                                  GError **error) {
  const MosaicSettings *flags = cli_settings(arguments);
  replace_inputs(arguments, document);
  if (!reset_settings(arguments, document, error))
    return FALSE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_settings_is_given(flags, id))
      mosaic_document_set(document, id, flags->given[id]);
  honour_detail(flags, document, task);
  return report_idle_flags(arguments, mosaic_document_settings(document), task, error);
}

static gboolean has_copies(const MosaicLibrary *library) {
  g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (!g_hash_table_add(ids, (gpointer)&mosaic_library_photo(library, photo)->id))
      return TRUE;
  return FALSE;
}

gboolean cli_library_flags_check(const CliArguments *arguments, const MosaicResult *result, GError **error) {
  MosaicValue duplicates = cli_settings(arguments)->given[MOSAIC_SETTING_DUPLICATES];
  if (duplicates.present && duplicates.number == MOSAIC_DUPLICATES_ONCE && has_copies(mosaic_result_library(result)))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("--duplicates once cannot drop the copies within a .mil. Use --duplicates group, or “mosaic "
                         "library remove --duplicates”."));
  const char *const *paths = mosaic_document_libraries(mosaic_result_document(result));
  for (int i = 0; paths[i]; i++)
    if (!mosaic_is_mil(paths[i]))
      return TRUE;
  MosaicLibraryOptions stored = mosaic_library_options(mosaic_result_library(result));
  const struct {
    MosaicSettingId id;
    int value;
  } facts[] = {{MOSAIC_SETTING_CROP, (int)stored.crop}, {MOSAIC_SETTING_PHOTO_SIZE, stored.side}};
  for (gsize i = 0; i < G_N_ELEMENTS(facts); i++) {
    MosaicValue asked = cli_settings(arguments)->given[facts[i].id];
    if (asked.present && (g_strv_length((GStrv)paths) > 1 || asked.number != facts[i].value))
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("--%s is for folders: the photos in a .mil are already prepared. Change them with “mosaic "
                           "library set”."),
                         mosaic_setting(facts[i].id)->name);
  }
  return TRUE;
}
