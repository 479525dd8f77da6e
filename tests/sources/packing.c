#include "sources/packing.h"

#include <archive.h>
#include <archive_entry.h>

Packing *start_packing(const char *path, const char *options) {
  Packing *packing = archive_write_new();
  assert_int_equal(archive_write_set_format_filter_by_ext_def(packing, path, ".zip"), ARCHIVE_OK);
  archive_write_set_passphrase(packing, "secret");
  assert_int_equal(archive_write_set_options(packing, options), ARCHIVE_OK);
  assert_int_equal(archive_write_open_filename(packing, path), ARCHIVE_OK);
  return packing;
}

void pack_bytes(Packing *packing, const char *name, const void *bytes, gsize length) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, (la_int64_t)length);
  assert_true(archive_write_header(packing, entry) >= ARCHIVE_WARN);
  assert_int_equal(archive_write_data(packing, bytes, length), length);
  archive_entry_free(entry);
}

void pack_file(Packing *packing, const char *name, const char *path) {
  g_autoptr(GBytes) bytes = test_read_file(path);
  pack_bytes(packing, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void finish_packing(Packing *packing) {
  assert_int_equal(archive_write_close(packing), ARCHIVE_OK);
  archive_write_free(packing);
}

const char *pack(const char *path, const char *options, const char *folder, const char *const *names) {
  Packing *packing = start_packing(path, options);
  for (; *names; names++)
    pack_file(packing, *names, test_path(folder, *names));
  finish_packing(packing);
  return path;
}
