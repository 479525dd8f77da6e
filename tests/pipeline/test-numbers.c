/* A number means the same wherever it is typed, and what could mean two things is refused. */
#include "support/support.h"

#include "pipeline/project-format.h"
#include "settings/paper.h"
#include "settings/typed.h"

#include <math.h>

static const MosaicSetting *setting_called(const char *name) {
  return mosaic_setting(mosaic_setting_find(name));
}

static void assert_paper(const char *text, double width, double height) {
  MosaicPaper read = {0};
  if (!mosaic_paper_parse(text, &read) || fabs(read.width - width) > 1e-9 || fabs(read.height - height) > 1e-9)
    fail_msg("%s is read as %g × %g mm", text, read.width, read.height);
}

static void reads_paper_as_people_type_it(void **state) {
  static const struct {
    const char *text;
    double width, height;
  } cases[] = {
      {"60x90cm", 600, 900},
      {" 60 X 90 CM ", 600, 900},
      {"60cm × 90cm", 600, 900},
      {"60\u00A0×\u00A090\u202Fcm", 600, 900},
      {"60 by 90 centimetres", 600, 900},
      {"60*90cm", 600, 900},
      {"61x91,4cm", 610, 914},
      {"600x900mm", 600, 900},
      {"1.200x1.800m", 1200, 1800},
      {"8.125x10in", 206.375, 254},
      {"60.960x91.440cm", 609.6, 914.4},
      {"215.9x279.4mm", 215.9, 279.4},
      {"24x36in", 609.6, 914.4},
      {"24 x 36 in.", 609.6, 914.4},
      {"8.5x11 inches", 215.9, 279.4},
      {"24\"x36\"", 609.6, 914.4},
      {"24”×36”", 609.6, 914.4},
      {"1,5mx90cm", 1500, 900},
      {"4x8ft", 1219.2, 2438.4},
      {"4 x 8 feet", 1219.2, 2438.4},
      {"A0", 841, 1189},
      {"a1", 594, 841},
      {"DIN A2", 420, 594},
      {"A3", 297, 420},
      {"A4", 210, 297},
      {"Letter", 215.9, 279.4},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_paper(cases[i].text, cases[i].width, cases[i].height);
}

static void refuses_what_is_not_paper(void **state) {
  static const char *const cases[] = {"",         "60x90",    "60cm",      "0x90cm", "-60x90cm",  "60x90pt",      "A9",
                                      "1e3x90cm", "nanx90cm", "60x90x2cm", "\xFF\n", "1.2.3x4cm", "60x90 cm wide"};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_false(mosaic_paper_parse(cases[i], &(MosaicPaper){0}));
}

static void reads_lengths(void **state) {
  static const struct {
    const char *text;
    double millimetres;
  } cases[] = {{"3", 3}, {"3mm", 3}, {"0,5 cm", 5}, {".125in", 3.175}, {"0", 0}};
  double read;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_true(mosaic_length_parse(cases[i].text, &read));
    assert_float_equal(read, cases[i].millimetres, 1e-6);
  }
  assert_false(mosaic_length_parse("-3mm", &read));
}

static void no_setting_takes_a_comma_before_three_digits(void **state) {
  static const char *const texts[] = {"1,200",   "1,000",   "1,200 px",   "1,200mm",      "1,200in",
                                      "1,200:1", "1:1,200", "1,200x90cm", "600x1,200 mm", "1,200x1,800m"};
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    const MosaicSetting *setting = mosaic_setting(id);
    if (setting->type == MOSAIC_TYPE_SHAPE || setting->type == MOSAIC_TYPE_FILE || setting->type == MOSAIC_TYPE_TEXT)
      continue;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
      if (mosaic_value_parse(setting, texts[i], &(MosaicValue){0}, NULL))
        fail_msg("--%s %s was accepted", setting->name, texts[i]);
  }
}

static void the_refusal_gives_the_clear_ways_to_write_it(void **state) {
  static const char *const cases[][3] = {
      {"dpi", "1,200", "Write “1200” or “1.2”."},
      {"dpi", "1.200", "Write “1200” or “1.2”."},
      {"repeat-addition", "1.234", "Write “1234” or “1.2340”."},
      {"bleed", "1,200", "Write “1.2”."},
      {"width", "1.500px", "Write “1500px”."},
      {"width", "1,000,000", "Write “1000000”."},
      {"columns", "200.000", "Write “200”."},
      {"cell-aspect", "1,500:1", "Write “1.5:1”."},
      {"print", "1,200x1,800mm", "Write “1200x1800mm” or “1.2x1.8mm”."},
      {"panel", "1.200 x 90 cm", "Write “1200 x 90 cm” or “1.2 x 90 cm”."},
      {"print", "1,200x1,800", "Give a size such as"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    assert_false(mosaic_value_parse(setting_called(cases[i][0]), cases[i][1], &(MosaicValue){0}, &error));
    assert_error(error, MOSAIC_ERROR_USAGE, cases[i][2]);
  }
}

static void three_decimals_are_read_where_they_cannot_be_thousands(void **state) {
  static const struct {
    const char *name, *text;
    double number;
  } cases[] = {{"bleed", "3.175", 3.175}, {"bleed", "0,125in", 3.175}, {"bleed", "1.125in", 28.575},
               {"split", "5.625", 5.625}, {"dpi", "72.125", 72.125},   {"cell-aspect", "1.618:1", 1.618}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MosaicValue value = {0};
    if (!mosaic_value_parse(setting_called(cases[i].name), cases[i].text, &value, NULL) ||
        value.number != cases[i].number)
      fail_msg("--%s %s gave %g", cases[i].name, cases[i].text, value.number);
  }
}

static void a_number_that_is_written_reads_back(void **state) {
  for (int thousandths = 1; thousandths < 20000; thousandths += 7) {
    g_autofree char *text = mosaic_number_format(thousandths / 1000.0);
    MosaicValue value = {0};
    assert_true(mosaic_value_parse(setting_called("repeat-addition"), text, &value, NULL));
    assert_true(value.number == thousandths / 1000.0);
  }
}

static MosaicValue stored_in_version_1(const char *name, const char *text) {
  g_autofree char *project =
      g_strdup_printf("{\"format\": \"mosaic-project\", \"version\": 1, \"settings\": {\"%s\": \"%s\"}}", name, text);
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicDocument) document = mosaic_project_parse(project, strlen(project), "old.mosaic", &error);
  assert_no_error(error);
  return mosaic_settings_get(&document->settings, mosaic_setting_find(name));
}

static void a_project_of_version_1_keeps_its_meaning(void **state) {
  assert_paper(stored_in_version_1("print", "1,200x1,800mm").text, 1200, 1800);
  assert_paper(stored_in_version_1("print", "1.200 mm by 1,500 m").text, 1200, 1500);
  assert_paper(stored_in_version_1("print", "0.600x900mm").text, 600, 900);
  assert_paper(stored_in_version_1("panel", "8,125x10in").text, 206.375, 254);
  assert_paper(stored_in_version_1("panel", "9.500x9,500cm").text, 95, 95);
  assert_string_equal(stored_in_version_1("print", "61 × 91,4 cm").text, "61 × 91,4 cm");
  assert_true(stored_in_version_1("dpi", "1.125").number == 1.125);
  assert_true(stored_in_version_1("repeat-addition", "12.125").number == 12.125);
  assert_true(stored_in_version_1("bleed", "1,200").number == 1.2);
}

static void a_later_project_is_read_as_flags_are(void **state) {
  const char *project = "{\"format\": \"mosaic-project\", \"version\": 2, \"settings\": {\"bleed\": \"1,200\"}}";
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_project_parse(project, strlen(project), "new.mosaic", &error));
  assert_error(error, MOSAIC_ERROR_INPUT, "“bleed”");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_paper_as_people_type_it),
      cmocka_unit_test(refuses_what_is_not_paper),
      cmocka_unit_test(reads_lengths),
      cmocka_unit_test(no_setting_takes_a_comma_before_three_digits),
      cmocka_unit_test(the_refusal_gives_the_clear_ways_to_write_it),
      cmocka_unit_test(three_decimals_are_read_where_they_cannot_be_thousands),
      cmocka_unit_test(a_number_that_is_written_reads_back),
      cmocka_unit_test(a_project_of_version_1_keeps_its_meaning),
      cmocka_unit_test(a_later_project_is_read_as_flags_are),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
