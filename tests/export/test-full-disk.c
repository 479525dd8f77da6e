/* Every format keeps the old output when a write fails. */
#include "export/outputs.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static gboolean export_within(rlim_t bytes, MosaicRenderer *scene, const char *path, const MosaicExportOptions *options,
                              GError **error) {
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max});
  gboolean saved = mosaic_export(scene, path, options, NULL, error);
  setrlimit(RLIMIT_FSIZE, &usual);
  return saved;
}

static goffset largest_file(const char *path) {
  g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
  struct stat status;
  if (!entries)
    return stat(path, &status) == 0 ? status.st_size : 0;
  goffset largest = 0;
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *inside = g_build_path("/", path, name, NULL);
    goffset size = largest_file(inside);
    largest = MAX(largest, size);
  }
  return largest;
}

/* A limit on a file's size stands in for a disk that fills up at the start, in the middle or at the last byte. */
static void assert_survives_failed_writes(MosaicRenderer *scene, const char *name, const char *message) {
  const MosaicExportOptions options = {.width = 600};
  g_autofree char *path = scene_export(scene, name, options, 0);
  g_autofree char *folder = g_path_get_dirname(path), *before = describe_folder(folder);
  goffset size = largest_file(folder), limits[] = {0, size * 3 / 4, size - 1};
  for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autoptr(GError) error = NULL;
    assert_false(export_within(limits[i], scene, path, &options, &error));
    assert_error(error, MOSAIC_ERROR_OUTPUT, message);
    assert_error(error, MOSAIC_ERROR_OUTPUT, folder);
    assert_beside(path, before);
  }
}

static void a_failed_write_keeps_the_old_output(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    assert_survives_failed_writes(scene_opaque(), names[i], g_strerror(EFBIG));
#if MOSAIC_HAVE_PAGE
  /* Here the largest file is one that libvips writes. */
  assert_survives_failed_writes(scene_clear(), "out.html", "another place");
#endif
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_write_keeps_the_old_output)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
