#include "model/names.h"

#include "mosaic/system.h"

gboolean app_has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

char *app_file_name(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return mosaic_printable(name);
}

char *app_file_stem(const char *path) {
  char *name = app_file_name(path), *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = '\0';
  return name;
}

char *app_folder_name(const char *path) {
  g_autofree char *folder = mosaic_use_slashes(g_path_get_dirname(path));
  g_autofree char *home = mosaic_use_slashes(g_strdup(g_get_home_dir()));
  gsize length = strlen(home);
  gboolean at_home = g_str_has_prefix(folder, home) && (folder[length] == '/' || folder[length] == '\0');
  g_autofree char *shortened = at_home ? g_strconcat("~", folder + length, NULL) : g_strdup(folder);
  return mosaic_printable(shortened);
}

char *app_photo_name(const MosaicLibrary *library, int photo) {
  return mosaic_printable(mosaic_library_photo(library, photo)->name);
}

char *app_capitalise(const char *words) {
  const char *rest = *words ? g_utf8_next_char(words) : words;
  g_autofree char *first = g_utf8_strup(words, rest - words);
  return g_strconcat(first, rest, NULL);
}

char *app_photo_count(int count) {
  return g_strdup_printf(NGETTEXT("%'d photo", "%'d photos", count), count);
}

char *app_use_count(int count) {
  return count == 0 ? g_strdup(_("Not used"))
                    : g_strdup_printf(NGETTEXT("Used %'d time", "Used %'d times", count), count);
}
