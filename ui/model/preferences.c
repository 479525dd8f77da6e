#include "model/preferences.h"

#define RECENT_KEY "recent-projects"

enum { RECENT_COUNT = 5 };

static GSettings *preferences;

static GSettingsSchema *find_schema_in(const char *folder) {
  GSettingsSchemaSource *source = g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
  if (!source)
    return NULL;
  GSettingsSchema *schema = g_settings_schema_source_lookup(source, MOSAIC_APPLICATION_ID, FALSE);
  g_settings_schema_source_unref(source);
  return schema;
}

static GSettingsSchema *find_schema(void) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname(program ? program : "/");
  g_autofree char *shared = g_build_filename(beside, "..", "share", "glib-2.0", "schemas", NULL);
  GSettingsSchema *schema = find_schema_in(beside);
  if (!schema)
    schema = find_schema_in(shared);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  return schema || !system ? schema : g_settings_schema_source_lookup(system, MOSAIC_APPLICATION_ID, TRUE);
}

gboolean app_preferences_open(GError **error) {
  g_autoptr(GSettingsSchema) schema = find_schema();
  if (!schema)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("The settings schema %s is missing. Install Mosaic again."),
                       MOSAIC_APPLICATION_ID);
  g_clear_object(&preferences);
  preferences = g_settings_new_full(schema, NULL, NULL);
  return TRUE;
}

GSettings *app_preferences(void) {
  return preferences;
}

GStrv app_recent_projects(void) {
  GStrv paths;
  g_settings_get(preferences, RECENT_KEY, "^aay", &paths);
  return paths;
}

static void rewrite_recent(const char *path, gboolean comes_first) {
  g_auto(GStrv) before = app_recent_projects();
  const char *paths[RECENT_COUNT + 1] = {comes_first ? path : NULL};
  for (int i = 0, count = comes_first; before[i] && count < RECENT_COUNT; i++)
    if (!g_str_equal(before[i], path))
      paths[count++] = before[i];
  if (!g_strv_equal(paths, (const char *const *)before))
    g_settings_set(preferences, RECENT_KEY, "^aay", paths);
}

void app_remember_project(const char *path) {
  rewrite_recent(path, TRUE);
}

void app_forget_project(const char *path) {
  rewrite_recent(path, FALSE);
}
