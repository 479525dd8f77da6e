#include "sources/state.h"

#include "base/output-file.h"
#include "formats/binary.h"
#include "mosaic/system.h"

#include <errno.h>

char *mosaic_state_path(const char *first, ...) {
  va_list others;
  va_start(others, first);
  g_autofree char *relative = mosaic_use_slashes(g_build_filename_valist(first, &others));
  va_end(others);
  return g_build_path("/", g_get_user_state_dir(), "mosaic", relative, NULL);
}

gboolean mosaic_state_write(const char *path, const GByteArray *bytes, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0700) != 0)
    return mosaic_fail_to_write(folder, errno, error);
  guint32 checksum = GUINT32_TO_BE(mosaic_checksum(bytes->data, bytes->len));
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  return file && mosaic_output_file_write(file, &checksum, sizeof checksum, error) &&
         mosaic_output_file_write(file, bytes->data, bytes->len, error) && mosaic_output_file_commit(file, error);
}

GBytes *mosaic_state_read(const char *path) {
  char *contents;
  gsize length;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &contents, &length, NULL))
    return NULL;
  g_autoptr(GBytes) file = g_bytes_new_take(contents, length);
  MosaicReader reader = mosaic_reader_of(file);
  guint32 checksum = mosaic_read_u32(&reader);
  if (reader.failed || checksum != mosaic_checksum(reader.next, reader.left))
    return NULL;
  return g_bytes_new_from_bytes(file, sizeof checksum, reader.left);
}
