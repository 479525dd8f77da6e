#include "sources/paths.h"

void mosaic_stamp_write(MosaicStamp stamp, GByteArray *bytes) {
  mosaic_write_u64(bytes, stamp.size);
  mosaic_write_u64(bytes, stamp.modified);
  mosaic_write_u64(bytes, stamp.changed);
}

MosaicStamp mosaic_stamp_read(MosaicReader *reader) {
  MosaicStamp stamp;
  stamp.size = mosaic_read_u64(reader);
  stamp.modified = mosaic_read_u64(reader);
  stamp.changed = mosaic_read_u64(reader);
  return stamp;
}

gboolean mosaic_path_resolve(const char *path, MosaicLocation *location) {
  location->file = g_strdup(path);
  location->inside = NULL;
  /* Windows says of a path that goes on past a file that it is missing. */
  while (!mosaic_status_of(location->file, &location->status)) {
    char *slash = strrchr(location->file, '/');
    if ((errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG) || !slash)
      return FALSE;
    *slash = '\0';
    location->inside = path + (slash - location->file) + 1;
  }
  errno = ENOENT;
  return !location->inside || location->status.type == MOSAIC_ENTRY_FILE;
}

void mosaic_location_clear(MosaicLocation *location) {
  g_clear_pointer(&location->file, g_free);
}

gboolean mosaic_original_exists(const char *path) {
  g_auto(MosaicLocation) location = {0};
  return path && mosaic_path_resolve(path, &location) && location.status.type == MOSAIC_ENTRY_FILE;
}

char *mosaic_absolute_path(const char *path) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    char *resolved = mosaic_real_path(path);
    if (resolved)
      return resolved;
  }
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *resolved = mosaic_real_path(folder);
  return resolved ? g_build_path("/", resolved, name, NULL) : mosaic_canonical_path(path, NULL);
}

const char *mosaic_suffix_of(const char *path) {
  const char *dot = strrchr(mosaic_file_name_of(path), '.');
  return dot ? dot : path + strlen(path);
}

gboolean mosaic_has_suffix_among(const char *path, const char *const *suffixes) {
  for (gsize length = strlen(path); *suffixes; suffixes++) {
    gsize own = strlen(*suffixes);
    if (length >= own && g_ascii_tolower(path[length - 1]) == (*suffixes)[own - 1] &&
        g_ascii_strcasecmp(path + length - own, *suffixes) == 0)
      return TRUE;
  }
  return FALSE;
}
