#include "sources/paths.h"

#include <errno.h>

static guint64 nanoseconds(struct timespec time) {
  return (guint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

MosaicStamp mosaic_stamp_of(const struct stat *status) {
  return (MosaicStamp){status->st_size, nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
}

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
  while (stat(location->file, &location->status) != 0) {
    char *slash = strrchr(location->file, '/');
    if ((errno != ENOTDIR && errno != ENAMETOOLONG) || !slash)
      return FALSE;
    *slash = '\0';
    location->inside = path + (slash - location->file) + 1;
  }
  return !location->inside || S_ISREG(location->status.st_mode);
}

void mosaic_location_clear(MosaicLocation *location) {
  g_clear_pointer(&location->file, g_free);
}

gboolean mosaic_original_exists(const char *path) {
  g_auto(MosaicLocation) location = {0};
  return path && mosaic_path_resolve(path, &location) && S_ISREG(location.status.st_mode);
}

char *mosaic_absolute_path(const char *path) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    char *resolved = realpath(path, NULL);
    if (resolved)
      return resolved;
  }
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *resolved = realpath(folder, NULL);
  return resolved ? g_build_filename(resolved, name, NULL) : g_canonicalize_filename(path, NULL);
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
