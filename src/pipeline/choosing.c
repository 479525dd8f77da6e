#include "pipeline/choosing.h"

#include "pipeline/path-pattern.h"
#include "settings/days.h"

typedef gboolean (*Test)(const MosaicPhoto *photo, const char *text);

static gboolean is_under(const char *path, const char *folder) {
  gsize length = strlen(folder);
  while (length > 0 && folder[length - 1] == '/')
    length--;
  return path && length > 0 && strncmp(path, folder, length) == 0 && path[length] == '/';
}

static const char *after_slash(const char *text) {
  const char *slash = strchr(text, '/');
  return slash ? slash + 1 : NULL;
}

static gboolean has_path_under(const MosaicPhoto *photo, const char *folder) {
  return is_under(photo->path, folder);
}

static gboolean has_name_under(const MosaicPhoto *photo, const char *folder) {
  return is_under(photo->name, folder);
}

static gboolean lies_somewhere_under(const MosaicPhoto *photo, const char *folder) {
  for (const char *rest = photo->name; rest; rest = after_slash(rest))
    if (is_under(rest, folder))
      return TRUE;
  return FALSE;
}

static int mark(const MosaicLibrary *library, Test test, const char *text, gboolean *marked) {
  int count = 0;
  for (int photo = 0; text && photo < mosaic_library_count(library); photo++)
    if (test(mosaic_library_photo(library, photo), text)) {
      marked[photo] = TRUE;
      count++;
    }
  return count;
}

static int mark_fitting(const MosaicLibrary *library, const char *text, gboolean *marked) {
  g_autoptr(GRegex) pattern = text ? mosaic_path_pattern_new(text) : NULL;
  int count = 0;
  for (int index = 0; pattern && index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    if (mosaic_path_pattern_fits(pattern, g_path_is_absolute(text) ? photo->path : photo->name)) {
      marked[index] = TRUE;
      count++;
    }
  }
  return count;
}

static gboolean is_pattern(const char *text) {
  return strpbrk(text, "*?[") != NULL;
}

gboolean mosaic_names_many_photos(const char *text) {
  return is_pattern(text) || g_str_has_suffix(text, "/");
}

/* The most exact reading that fits any photo counts. */
int mosaic_mark_named_photos(const MosaicLibrary *library, MosaicPhotoKey key, gboolean *marked) {
  if (key.index >= 0 || (!g_str_has_suffix(key.name, "/") && mosaic_library_find(library, key.name, NULL) >= 0))
    return 0;
  g_autofree char *pattern = is_pattern(key.name) ? g_strdup(key.name) : NULL;
  if (pattern && g_str_has_suffix(pattern, "/"))
    pattern[strlen(pattern) - 1] = '\0';
  int count = mark(library, has_path_under, key.path, marked);
  count = count ? count : mark(library, has_name_under, key.name, marked);
  count = count ? count : mark(library, lies_somewhere_under, key.name, marked);
  count = count ? count : mark_fitting(library, pattern, marked);
  g_autofree char *on_disk = pattern && key.path ? mosaic_path_pattern_in_folder(key.path) : NULL;
  return count ? count : mark_fitting(library, on_disk, marked);
}

int mosaic_mark_unchosen_photos(const MosaicLibrary *library, const MosaicSettings *settings, gboolean *marked) {
  const char *taken = mosaic_settings_text(settings, MOSAIC_SETTING_TAKEN);
  g_autoptr(GArray) days = taken ? mosaic_days_parse(taken) : NULL;
  int stars = mosaic_settings_integer(settings, MOSAIC_SETTING_MIN_RATING);
  int pixels = mosaic_settings_integer(settings, MOSAIC_SETTING_MIN_PHOTO_SIZE);
  gboolean skips_screenshots = mosaic_settings_integer(settings, MOSAIC_SETTING_SKIP_SCREENSHOTS);
  int undated = 0;
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    gboolean is_out_of_date = days && !mosaic_days_hold(days, photo->details.taken);
    undated += is_out_of_date && !photo->details.taken;
    marked[index] |= is_out_of_date || (stars > 0 && photo->details.rating < stars) ||
                     MIN(photo->width, photo->height) < pixels || (skips_screenshots && photo->details.is_screenshot);
  }
  return undated;
}

int mosaic_count_chosen_photos(const MosaicDocument *document, const MosaicLibrary *library) {
  g_autofree gboolean *marked = g_new0(gboolean, mosaic_library_count(library));
  mosaic_mark_unchosen_photos(library, &document->settings, marked);
  for (guint i = 0; i < document->excluded->len; i++)
    mosaic_mark_named_photos(library, g_array_index(document->excluded, MosaicPhotoKey, i), marked);
  int count = 0;
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    count += !marked[photo] && !mosaic_library_photo(library, photo)->is_left_out;
  return count;
}
