/* Flags, values, help and progress. */
#include "cli/program.h"

#include <stdlib.h>

static void wrong_usage_is_named_and_touches_nothing(void **state) {
  static const char *const cases[][2] = {
      {"--metric fancy", "--metric cannot be “fancy”"},
      {"--overlay 150", "from 0 to 100"},
      {"--cell-size 8", "--columns and --cell-size conflict"},
      {"--width 100 --print A4", "--width and --print conflict"},
      {"--backend cpu --device 0", "--backend and --device conflict"},
      {"--gap 1 --gap 2", "given twice"},
      {"--overlai 5", "Did you mean --overlay?"},
      {"--background", "needs a value"},
      {"--use-all=no", "takes no value"},
      {"extra.png", "one argument too many"},
      {"--pin 3=cat.jpg", "COL,ROW=PHOTO"},
      {"--pin 1,1=2 --swap 1,1=3", "names that cell"},
      {"--pin 12,0=2", "no cell at column 12"},
      {"--pin 1,1=2 --exclude 02.png", "both held in a cell and excluded"},
      {"--cell-off 12,0", "no cell there"},
      {"--cell-on 0,0,1", "--cell-on"},
      {"--crop entropy", "mosaic library set"},
      {"--release 1,1", "changes a project"},
      {"--panel A4", ".pdf"},
      {"--background transparent", "transparent"},
      {"--map kept.jpg", "same file"},
      {"--project plan.json", ".mosaic"},
  };
  write_text("kept.jpg", "\xFF\xD8\xFF kept");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(2, cases[i][1], GENERATE "-o kept.jpg %s", cases[i][0]);
  assert_fails(2, "which format", GENERATE "-o out.bmp");
  assert_fails(2, "--library", "generate main.png -o kept.jpg");
  assert_fails(2, "-o", "render some.mosaic");
  assert_fails(2, "no command “paint”", "paint");
  g_autofree char *kept = read_text("kept.jpg");
  assert_string_equal(kept, "\xFF\xD8\xFF kept");
}

static void a_flag_with_no_effect_is_not_passed_over_in_silence(void **state) {
  assert_runs(GENERATE "--quiet --split 3 --metric eye --detail 20 --gap 5");
  assert_holds(last_messages(), "--split has no effect");
  assert_holds(last_messages(), "--detail has no effect");
  assert_holds(last_messages(), "--gap has no effect");
  assert_holds(last_messages(), "Nothing will be saved");
  assert_runs(GENERATE "--detail 40 --map implied.tsv");
  assert_runs(GENERATE "--detail 40 --metric cie76 --map stated.tsv --quiet");
  assert_true(same_contents("implied.tsv", "stated.tsv"));
  assert_string_equal(last_messages(), "");
}

static void values_work_as_people_type_them(void **state) {
  static const char *const sizes[][2] = {{"60x90cm", "7087 × 10630"},
                                         {"60 x 90 CM", "7087 × 10630"},
                                         {"60×90cm", "7087 × 10630"},
                                         {"61x91,4cm", "7205 × 10795"}};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    assert_runs(GENERATE "--print '%s' -o out.jpg --dry-run", sizes[i][0]);
    assert_holds(last_output(), sizes[i][1]);
  }
  assert_runs(GENERATE "--overlay 30 --metric ciede2000 --gap 5 --background white --colour-adjust 10 -o plain.jpg");
  assert_runs(GENERATE "--overlay=30%% --metric CIEDE2000 --gap 5 --background '#FFF' --color-adjust 10,0 -oOUT.JPEG");
  assert_true(same_contents("plain.jpg", "OUT.JPEG"));
}

/* Turkish has a decimal comma, and an I whose lower case is not i. */
static void files_do_not_depend_on_the_locale(void **state) {
  int status = 1;
  if (!g_spawn_command_line_sync("localedef -i tr_TR -f UTF-8 ./tr_TR.UTF-8", NULL, NULL, &status, NULL) || status) {
    print_message("Skipped: localedef cannot make a Turkish locale.\n");
    skip();
  }
  static const char *const locales[] = {"tr_TR.UTF-8", "C"};
  g_autofree char *here = g_get_current_dir();
  g_setenv("LOCPATH", here, TRUE);
  /* glibc leaks its copy of LOCPATH. */
  g_setenv("LSAN_OPTIONS", "detect_leaks=0", TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS(locales); i++) {
    g_setenv("LC_ALL", locales[i], TRUE);
    assert_runs("generate main.png -l photos.mil --columns 7 --metric CIE76 --gap 2.5 --print 3.5x2.5IN --bleed 1.5mm "
                "-o %zu.pdf --map %zu.tsv --project %zu.mosaic --stats %zu.json",
                i, i, i, i);
  }
  g_unsetenv("LOCPATH");
  g_unsetenv("LSAN_OPTIONS");
  assert_true(same_contents("0.pdf", "1.pdf") && same_contents("0.tsv", "1.tsv"));
  assert_true(same_contents("0.mosaic", "1.mosaic"));
  g_autofree char *stats = read_text("0.json");
  assert_holds(stats, "\"device\": 0.000000,");
}

static void help_fits_a_terminal_and_its_examples_are_there(void **state) {
  assert_runs("--help");
  assert_holds(last_output(), "render");
  assert_runs("generate main.png --help");
  assert_holds(last_output(), "--repeat-addition COST");
  assert_holds(last_output(), "Examples");
  g_auto(GStrv) lines = g_strsplit(last_output(), "\n", -1);
  for (int i = 0; lines[i]; i++)
    if (g_utf8_strlen(lines[i], -1) > 80)
      fail_msg("too long: %s", lines[i]);
}

static void devices_are_listed_and_checked(void **state) {
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  assert_runs("devices");
  assert_holds(last_output(), "Usable.\ncuda    No GPU\n        Not usable. ");
  assert_runs("devices --check");
  assert_holds(last_output(), "Usable, and identical to the reference.");
  g_unsetenv("CUDA_VISIBLE_DEVICES");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(wrong_usage_is_named_and_touches_nothing),
      cmocka_unit_test(a_flag_with_no_effect_is_not_passed_over_in_silence),
      cmocka_unit_test(values_work_as_people_type_them),
      cmocka_unit_test(files_do_not_depend_on_the_locale),
      cmocka_unit_test(help_fits_a_terminal_and_its_examples_are_there),
      cmocka_unit_test(devices_are_listed_and_checked),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
