/* An output replaces an earlier one, and nothing else. */
#include "cli/program.h"

#include "config.h"
#include "support/photos.h"

#include <unistd.h>

static void assert_spares(const char *path, const char *cause, const char *arguments) {
  g_autoptr(GBytes) before = test_read_file(path);
  assert_exits((Conditions){0}, 2, cause, arguments);
  /* The summary comes before matching. */
  assert_null(strstr(last_messages(), " cells, "));
  g_autoptr(GBytes) after = test_read_file(path);
  assert_true(g_bytes_equal(before, after));
}

static void copy_file(const char *from, const char *to) {
  g_autoptr(GBytes) bytes = test_read_file(from);
  test_write_file(".", to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void an_input_is_spared(void **state) {
  static const char *const cases[][2] = {
      {"main.png", GENERATE "-o ./main.png"},
      {"main.png", GENERATE "-o link.png"},
      {"main.png", "render p.mosaic -o main.png"},
      {"photos.mil", GENERATE "--map photos.mil"},
      {"mask.png", GENERATE "--mask mask.png -o mask.png"},
      {"photos/03.png", GENERATE "-o photos/03.png"},
      {"photos/03.png", "generate main.png -l photos -o photos/../photos/03.png"},
  };
  test_make_link("main.png", "link.png");
  copy_file("main.png", "mask.png");
  assert_runs(GENERATE "--project p.mosaic");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_spares(cases[i][0], "is also an input", cases[i][1]);
}

static void each_output_replaces_its_own_kind_and_no_other(void **state) {
  static const struct {
    const char *command, *name;
  } writers[] = {
    {GENERATE "--width 24 -o", "a.jpg"},
    {GENERATE "--width 24 -o", "a.png"},
    {GENERATE "--width 24 -o", "a.TIFF"},
    {GENERATE "--width 24 -o", "a.webp"},
    {GENERATE "--width 24 -o", "a.pdf"},
#if MOSAIC_HAVE_PAGE
    {GENERATE "--width 24 -o", "a.html"},
#endif
    {GENERATE "--project", "a.mosaic"},
    {GENERATE "--map", "map"},
    {GENERATE "--stats", "stats"},
    {"library build photos --size 8 -o", "a.mil"},
    {"shape import main.png -o", "a.mcs"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(writers); i++) {
    write_text(writers[i].name, "");
    assert_runs("%s %s", writers[i].command, writers[i].name);
    assert_runs("%s %s", writers[i].command, writers[i].name);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(writers); i++) {
    g_autofree char *path = g_strconcat("other/", writers[i].name, NULL);
    g_autofree char *arguments = g_strjoin(" ", writers[i].command, path, NULL);
    for (gsize j = 0; j < G_N_ELEMENTS(writers); j++) {
      if (j == i)
        continue;
      copy_file(writers[j].name, path);
      assert_spares(path, "another kind of file", arguments);
    }
  }
}

static void the_users_own_files_are_spared(void **state) {
  static const char *const cases[][3] = {
      {"budget.tsv", "month\tcost\n", GENERATE "--map budget.tsv"},
      {"package.json", "{\n  \"backend\": \"node\"\n}\n", GENERATE "--stats package.json"},
      {"index.html", "<!DOCTYPE html>\n<h1>My mosaics</h1>\n", GENERATE "-o index.html"},
      {"notes.mcs", "Monday", "shape export star -o notes.mcs"},
      {"notes.png", "Monday", "shape export star -o notes.png"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_text(cases[i][0], cases[i][1]);
    assert_spares(cases[i][0], "another kind of file", cases[i][2]);
  }
  assert_runs(GENERATE "--project own.mosaic");
  assert_spares("own.mosaic", "another kind of file", "render own.mosaic --map own.mosaic");
}

static void a_photo_that_is_left_out_is_spared(void **state) {
  static const char *const left_out[] = {"album/copy.png",      "album/01.png",        "album/cut-short.png",
                                         "album/.hidden.png",   "album/.old/kept.png", "elsewhere/copy.png",
                                         "link-to-a-hidden.png"};
  write_photos("album", 20);
  copy_file("album/00.png", "album/copy.png");
  write_text("album/cut-short.png", "\x89PNG");
  copy_file("main.png", "album/.hidden.png");
  copy_file("main.png", "album/.old/kept.png");
  copy_file("album/00.png", "elsewhere/copy.png");
  test_make_link("../elsewhere", "album/more");
  test_make_link("album/.old/kept.png", "link-to-a-hidden.png");
  for (gsize i = 0; i < G_N_ELEMENTS(left_out); i++) {
    g_autofree char *arguments = g_strconcat("generate main.png -l album --exclude 01.png -o ", left_out[i], NULL);
    assert_spares(left_out[i], "one of the library’s photos", arguments);
  }
  assert_runs("library build album -o album.mil --size 32");
  assert_spares("album/copy.png", "one of the library’s photos", "generate main.png -l album.mil -o album/copy.png");
}

static void a_command_can_be_run_twice(void **state) {
  write_photos("trip", 20);
  assert_runs("library build trip -o trip.mil --size 32");
  for (int run = 0; run < 2; run++) {
    assert_runs("generate main.png -l trip --columns 12 -o trip-mosaic.png");
    assert_runs("generate main.png -l trip --columns 12 -o trip/a.pdf --project trip/a.mosaic --map trip/a.tsv");
    assert_runs("generate main.png -l trip.mil --columns 12 -o trip/a.png");
    copy_file("trip-mosaic.png", "trip/earlier.png");
  }
}

static void a_changed_project_is_saved_over_itself(void **state) {
  assert_runs(GENERATE "--project self.mosaic");
  assert_runs("generate self.mosaic --columns 6 --project self.mosaic");
  assert_runs("render self.mosaic --swap 2,1=05.png --width 120 --project ./self.mosaic");
  assert_runs("render self.mosaic -o self.png --map self.tsv");
  g_autoptr(GArray) map = read_map("self.tsv");
  assert_int_equal(map->len, 6 * 4);
  assert_string_equal(map_find(map, 2, 1)->name, "05.png");
  assert_picture_size("self.png", 120, 80);
}

static void sample_and_extract_replace_nothing(void **state) {
  static const char *const own[] = {"try/sample.jpg", "try/sample-photos/001-flower.jpg", "out/00.png", "out/00.jpg"};
  for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
    write_text(own[i], "mine");
  assert_runs("sample try");
  assert_runs("library extract photos.mil -o out");
  for (gsize i = 0; i < G_N_ELEMENTS(own); i++) {
    g_autofree char *text = read_text(own[i]);
    assert_string_equal(text, "mine");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_input_is_spared),
      cmocka_unit_test(each_output_replaces_its_own_kind_and_no_other),
      cmocka_unit_test(the_users_own_files_are_spared),
      cmocka_unit_test(a_photo_that_is_left_out_is_spared),
      cmocka_unit_test(a_command_can_be_run_twice),
      cmocka_unit_test(a_changed_project_is_saved_over_itself),
      cmocka_unit_test(sample_and_extract_replace_nothing),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
