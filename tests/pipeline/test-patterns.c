#include "support/support.h"

#include "pipeline/path-pattern.h"

static void patterns_fit_as_in_a_shell(void **state) {
  static const struct {
    const char *pattern, *path;
    gboolean fits;
  } cases[] = {
      {"*.PNG", "2023/a.png", TRUE},
      {"*.png", "a.png.jpg", FALSE},
      {"20*", "trips/2023/a.png", TRUE},
      {"t*a.png", "trips/a.png", FALSE},
      {"a?b", "a/b", FALSE},
      {"?.png", "é.png", TRUE},
      {"É*", "été.png", TRUE},
      {"rips/*", "trips/a.png", FALSE},
      {"**/a.png", "a.png", TRUE},
      {"[a-c].png", "B.png", TRUE},
      {"[!a-c].png", "b.png", FALSE},
      {"a[!x]b", "a/b", FALSE},
      {"a[+-9]b", "a/b", FALSE},
      {"[]-]", "]", TRUE},
      {"a[*", "a[1].png", TRUE},
      {"(a)+.*", "(a)+.png", TRUE},
      {"a.*", "ab.png", FALSE},
      {"a\\*", "ab", FALSE},
      {"/photos/*", "/photos/a", TRUE},
      {"/a*", "/photos/a.png", FALSE},
      {"caf*", "caf\xE9.png", TRUE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GRegex) pattern = mosaic_path_pattern_new(cases[i].pattern);
    if (mosaic_path_pattern_fits(pattern, cases[i].path) != cases[i].fits)
      fail_msg("“%s” and “%s”", cases[i].pattern, cases[i].path);
  }
}

static void a_folder_on_the_disk_stands_for_itself(void **state) {
  g_autofree char *text = mosaic_path_pattern_in_folder("/odd [2019]/*/*6.jpg");
  g_autoptr(GRegex) pattern = mosaic_path_pattern_new(text);
  assert_true(mosaic_path_pattern_fits(pattern, "/odd [2019]/*/36.jpg"));
  assert_false(mosaic_path_pattern_fits(pattern, "/odd [2019]/p/36.jpg"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(patterns_fit_as_in_a_shell),
      cmocka_unit_test(a_folder_on_the_disk_stands_for_itself),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
