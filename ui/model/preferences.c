#include "model/preferences.h"

#include "resources.h"

#define SCHEMA_RESOURCE "/app/mosaic/Mosaic/gschemas.compiled"
#define RECENT_KEY "recent-projects"

enum { RECENT_COUNT = 5 };

static GSettings *preferences;

/* A program that is not installed unpacks the copy that it carries, since GIO reads schemas only from a folder. */
static GSettingsSchema *unpack_schema(GError **error) {
  g_autofree char *folder = g_build_path("/", g_get_user_cache_dir(), "mosaic", "schemas", NULL);
  g_autofree char *path = g_build_path("/", folder, "gschemas.compiled", NULL);
  g_autoptr(GBytes) copy = g_resource_lookup_data(app_get_resource(), SCHEMA_RESOURCE, 0, error);
  g_mkdir_with_parents(folder, 0700);
  if (!copy || !mosaic_save_bytes(path, g_bytes_get_data(copy, NULL), g_bytes_get_size(copy), error))
    return NULL;
  g_autoptr(GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory(folder, NULL, FALSE, error);
  return source ? g_settings_schema_source_lookup(source, MOSAIC_APPLICATION_ID, FALSE) : NULL;
}

gboolean app_preferences_open(GError **error) {
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchema) schema =
      installed ? g_settings_schema_source_lookup(installed, MOSAIC_APPLICATION_ID, TRUE) : NULL;
  if (!schema && !(schema = unpack_schema(error)))
    return FALSE;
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
