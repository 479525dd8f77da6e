/* Which photos a mosaic takes: by folder, pattern, date, rating and size, and after rules have come to leave some out.
 */
#include "cli/program.h"

#include <glib/gstdio.h>

#define CHOOSE "generate main.png --library trips --columns 6 --tile-pixels 4 --map a.tsv "

static int enter_trips(void **state) {
  static const char *const names[] = {"2019/rome/20190601.png",         "2019/20191231.png", "2020/rome/20200101.png",
                                      "2020/Screenshot 2020-02-02.png", "a[1].png",          "tiny.PNG"};
  int failed = enter_workshop(state);
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_build_path("/", "trips", names[i], NULL);
    write_picture(path, test_picture_smooth(i, 40, i == 5 ? 12 : 30));
  }
  write_text("trips/2019/20191231.xmp",
             "<rdf:RDF><rdf:Description xmlns:xmp='http://ns.adobe.com/xap/1.0/' xmp:Rating='4'/></rdf:RDF>");
  return failed;
}

static void assert_uses(const char *photos) {
  g_autoptr(GArray) map = read_map("a.tsv");
  g_autoptr(GString) used = g_string_new(NULL);
  for (int photo = 0; photo < 6; photo++)
    if (map_count_uses(map, photo) > 0)
      g_string_append_printf(used, "%d", photo);
  assert_string_equal(used->str, photos);
}

/* In order: 0 is 20191231, 1 is 20190601, 2 the screenshot, 3 is 20200101, 4 is a[1], and 5 the tiny one. */
static void each_flag_keeps_its_photos_out(void **state) {
  static const char *const cases[][2] = {
      {"--exclude 2019/", "2345"},
      {"--exclude trips/2019/rome", "02345"},
      {"--exclude rome", "0245"},
      {"--exclude '*/rome/*'", "0245"},
      {"--exclude 'trips/2020/*'", "0145"},
      {"--exclude 't*.png' --exclude 0", "1234"},
      {"--exclude 'a[1].png'", "01235"},
      {"--taken 2019", "01"},
      {"--taken ..2019-06,2020-01-02..,undated", "1245"},
      {"--min-rating 4", "0"},
      {"--min-photo-size 13 --skip-screenshots", "0134"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_runs(CHOOSE "%s", cases[i][0]);
    assert_uses(cases[i][1]);
  }
  assert_holds(last_messages(), "4 of 6 photos used. 2 are excluded.");
}

static void surprises_are_told(void **state) {
  assert_runs(CHOOSE "--exclude '*.gif' --taken 2020");
  assert_holds(last_messages(), "Excluding “*.gif” leaves out no photo.");
  assert_holds(last_messages(), "2 photos have no date");
  assert_fails(1, "no photo “paris”", CHOOSE "--exclude paris");
  assert_fails(1, "Every photo is excluded", CHOOSE "--taken 1999");
  static const char *const wrong[] = {"19", "2020..2019", "2019-02-30", "2019,", "2019-1-1-1", "last-year"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
    assert_fails(2, "--taken", CHOOSE "--taken %s", wrong[i]);
}

static void a_project_keeps_a_folder_out_as_it_grows(void **state) {
  assert_runs(CHOOSE "--exclude trips/2020 --project a.mosaic");
  write_picture("trips/2020/z.png", test_picture_smooth(9, 40, 30));
  assert_runs("generate a.mosaic --map a.tsv");
  assert_holds(last_messages(), "3 are excluded");
  assert_int_equal(g_unlink("trips/2020/z.png"), 0);
  assert_runs("generate a.mosaic --include 20200101.png --map a.tsv");
  assert_uses("01345");
  assert_runs("generate a.mosaic --include 2020/ --map a.tsv");
  assert_uses("012345");
}

static void a_library_is_built_of_the_chosen(void **state) {
  assert_runs("library build trips -o a.mil --exclude rome --taken 2019..");
  assert_runs("library add a.mil trips --exclude '20*' --min-photo-size 20");
  assert_runs("library list a.mil --details");
  assert_holds(last_output(), "\t2019-12-31\t4\tno\n1\t");
  assert_holds(last_output(), "\t2020-02-02\t\tyes\n2\ta[1].png");
  assert_null(strstr(last_output(), "\n3\t"));
}

static void a_stored_plan_finds_the_photos_that_are_now_left_out(void **state) {
  write_photos("export", 6);
  assert_runs("generate main.png --library export --columns 6 --swap 0,0=01.png --project b.mosaic -o before.png");
  write_text("export/01.png.json", "{\"photoTakenTime\": {}, \"trashed\": true}");
  write_text("export/02.png.json", "{\"photoTakenTime\": {}}");
  write_picture("export/02-edited.png", test_picture_smooth(77, 40, 30));
  assert_runs("render b.mosaic -o after.png");
  assert_true(same_contents("before.png", "after.png"));
  assert_runs("generate b.mosaic --release 0,0 --map a.tsv");
  g_autofree char *map = read_text("a.tsv");
  assert_true(strstr(map, "02-edited.png") && !strstr(map, "01.png") && !strstr(map, "02.png"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_flag_keeps_its_photos_out),
      cmocka_unit_test(surprises_are_told),
      cmocka_unit_test(a_project_keeps_a_folder_out_as_it_grows),
      cmocka_unit_test(a_library_is_built_of_the_chosen),
      cmocka_unit_test(a_stored_plan_finds_the_photos_that_are_now_left_out),
  };
  return cmocka_run_group_tests(tests, enter_trips, NULL);
}
