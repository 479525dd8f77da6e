/* Every format: the same bytes each time, and all of them or none. */
#include "export/outputs.h"

#include "platform/process.h"
#include "support/photos.h"

#include <glib/gstdio.h>
#include <unistd.h>

static const MosaicExportOptions large = {.width = 1500};

static void threads_and_time_change_no_byte(void **state) {
  gint64 start = g_get_monotonic_time();
  g_auto(GStrv) first = g_new0(char *, G_N_ELEMENTS(names) + 1);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = scene_export(scene_opaque(), names[i], large, 1);
    first[i] = describe_beside(path);
  }
  /* A date in a file must have had time to change. */
  g_usleep(MAX(start + 2 * G_USEC_PER_SEC - g_get_monotonic_time(), 0));
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = scene_export(scene_opaque(), names[i], large, 7);
    assert_beside(path, first[i]);
  }
}

static void the_folders_name_changes_no_byte(void **state) {
  test_need_any_names();
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *plain = scene_export(scene_opaque(), names[i], (MosaicExportOptions){0}, 0);
    g_autofree char *expected = describe_beside(plain);
    const char *folder = test_path(test_folder(), "caf\xE9 [Q=1] 100%s"), *path = test_path(folder, names[i]);
    assert_int_equal(g_mkdir(folder, 0777), 0);
    assert_true(mosaic_export(scene_opaque(), path, &(MosaicExportOptions){0}, NULL, NULL));
    assert_beside(path, expected);
  }
}

/* One photo in every cell, from a library that knows it by `name`. */
static MosaicRenderer *scene_of_photo_called(const char *name) {
  const char *folder = test_folder();
  test_write_photo(folder, name, test_picture_smooth(1, 64, 64));
  g_autoptr(MosaicLibrary) library = test_open_library(folder, (MosaicLibraryOptions){.side = 64}, NULL);
  MosaicScene scene = *mosaic_renderer_scene(scene_opaque());
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(scene.plan->count);
  for (int cell = 0; cell < plan->count; cell++) {
    plan->placements[cell] = scene.plan->placements[cell];
    plan->placements[cell].photo = 0;
  }
  scene.library = library;
  scene.plan = plan;
  return mosaic_renderer_new(&scene, NULL);
}

static void the_photos_folders_change_no_byte(void **state) {
  static const char *const kept_in[] = {"Divorce_2019/a.png", "C:\\Users\\Ann\\a.png", "one\\two/three\\a.png"};
  test_need_any_names();
  g_autoptr(MosaicRenderer) plain = scene_of_photo_called("a.png");
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *first = scene_export(plain, names[i], (MosaicExportOptions){0}, 0);
    g_autofree char *expected = describe_beside(first);
    for (gsize j = 0; j < G_N_ELEMENTS(kept_in); j++) {
      g_autoptr(MosaicRenderer) scene = scene_of_photo_called(kept_in[j]);
      g_autofree char *path = scene_export(scene, names[i], (MosaicExportOptions){0}, 0);
      assert_beside(path, expected);
    }
  }
}

static void cancel_half_way(const char *stage, gint64 done, gint64 total, gpointer data) {
  if (done >= total / 2)
    g_cancellable_cancel(data);
}

static void cancelling_keeps_the_old_output(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = scene_export(scene_opaque(), names[i], (MosaicExportOptions){0}, 0);
    g_autofree char *before = describe_beside(path);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    MosaicTask task = {.cancellable = cancellable, .progress = cancel_half_way, .data = cancellable};
    assert_false(mosaic_export(scene_opaque(), path, &large, &task, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    assert_beside(path, before);
  }
}

enum { DIED = 9 };

static void die_half_way(const char *stage, gint64 done, gint64 total, gpointer data) {
  if (done >= total / 2)
    _Exit(DIED);
}

static void a_kill_keeps_the_old_output(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = scene_export(scene_opaque(), names[i], (MosaicExportOptions){0}, 0);
    g_autofree char *before = describe_beside(path);
    g_autofree char *self = mosaic_process_file();
    g_autoptr(GSubprocess) program = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, self, path, test_folder(), NULL);
    assert_true(g_subprocess_wait(program, NULL, NULL));
    assert_int_equal(g_subprocess_get_exit_status(program), DIED);
    /* Hidden names sort first. What a page leaves under one goes with the next export. */
    g_autofree char *after = describe_beside(path);
    assert_true(g_str_has_suffix(after, before));
    assert_true(mosaic_export(scene_opaque(), path, &(MosaicExportOptions){0}, NULL, NULL));
    assert_beside(path, before);
  }
}

#if MOSAIC_HAVE_PAGE
static void a_page_of_any_size_replaces_all_of_the_one_before(void **state) {
  static const int widths[] = {1025, 513, 512, 2, 1};
  g_autofree char *path = g_build_path("/", test_folder(), "a [Q=1].html", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
    MosaicExportOptions options = {.width = widths[i]};
    g_autofree char *alone = scene_export(scene_opaque(), "a [Q=1].html", options, 0),
                    *expected = describe_beside(alone);
    assert_true(mosaic_export(scene_opaque(), path, &options, NULL, NULL));
    assert_beside(path, expected);
  }
}

static void assert_page_is_refused(const char *path, const char *name) {
  g_autofree char *before = describe_beside(path), *quoted = g_strdup_printf("“%s”", name);
  g_autoptr(GError) error = NULL;
  assert_false(mosaic_export(scene_opaque(), path, &large, NULL, &error));
  assert_error(error, MOSAIC_ERROR_OUTPUT, quoted);
  assert_beside(path, before);
}

static void a_page_does_not_replace_other_files(void **state) {
  const char *folder = test_folder();
  test_write_file(folder, "trip_files/diary", "Monday", 6);
  assert_page_is_refused(test_path(folder, "trip.html"), "diary");
}

static void a_page_loses_nothing_that_was_added_or_changed(void **state) {
  static const char *const own[] = {"viewer.css",          "mosaic-data.js",          "pyramid_files/0/0_0.jpg",
                                    "pyramid_files/notes", "pyramid_files/0/7_7.jpg", "more/.hidden"};
  for (gsize i = 0; i < G_N_ELEMENTS(own); i++) {
    const char *folder = test_folder(), *path = test_path(folder, "trip.html");
    assert_true(mosaic_export(scene_opaque(), path, &(MosaicExportOptions){0}, NULL, NULL));
    const char *file = test_write_file(test_path(folder, "trip_files"), own[i], "mine", 4);
    assert_page_is_refused(path, own[i]);
    assert_int_equal(unlink(file), 0);
    test_write_file(folder, "trip_files/pyramid_files/Thumbs.db", "junk", 4);
    assert_true(mosaic_export(scene_opaque(), path, &(MosaicExportOptions){0}, NULL, NULL));
  }
}

static void add_a_file(const char *stage, gint64 done, gint64 total, gpointer folder) {
  if (done == 0)
    test_write_file(folder, "trip_files/diary", "Monday", 6);
}

static void a_page_loses_nothing_that_is_added_while_it_is_drawn(void **state) {
  const char *folder = test_folder();
  MosaicTask task = {.progress = add_a_file, .data = (gpointer)folder};
  assert_false(mosaic_export(scene_opaque(), test_path(folder, "trip.html"), &large, &task, NULL));
  assert_true(g_file_test(test_path(folder, "trip_files/diary"), G_FILE_TEST_EXISTS));
}
#endif

int main(int argc, char **argv) {
  if (argc == 3) {
    g_setenv("TMPDIR", argv[2], TRUE);
    return mosaic_export(scene_opaque(), argv[1], &large, &(MosaicTask){.progress = die_half_way}, NULL);
  }
  const struct CMUnitTest tests[] = {
    cmocka_unit_test(threads_and_time_change_no_byte),
    cmocka_unit_test(the_folders_name_changes_no_byte),
    cmocka_unit_test(the_photos_folders_change_no_byte),
    cmocka_unit_test(cancelling_keeps_the_old_output),
    cmocka_unit_test(a_kill_keeps_the_old_output),
#if MOSAIC_HAVE_PAGE
    cmocka_unit_test(a_page_of_any_size_replaces_all_of_the_one_before),
    cmocka_unit_test(a_page_does_not_replace_other_files),
    cmocka_unit_test(a_page_loses_nothing_that_was_added_or_changed),
    cmocka_unit_test(a_page_loses_nothing_that_is_added_while_it_is_drawn),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
