#include "support/support.h"

#include "mosaic/settings.h"

static gboolean parse(const char *name, const char *text, MosaicValue *value, GError **error) {
  return mosaic_value_parse(mosaic_setting(mosaic_setting_find(name)), text, value, error);
}

static void values_are_read_as_people_type_them(void **state) {
  static const struct {
    const char *name, *text;
    double number;
  } cases[] = {
      {"overlay", "30%", 30},
      {"overlay", " 30 % ", 30},
      {"overlay", "12,5", 12.5},
      {"overlay", ".5", 0.5},
      {"cell-size", "32PX", 32},
      {"dpi", "300 dpi", 300},
      {"metric", "CIEDE2000", 2},
      {"crop", "Center", 0},
      {"cell-aspect", "3 × 2", 1.5},
      {"cell-aspect", "3/2", 1.5},
      {"bleed", "0,5 cm", 5},
      {"bleed", "3", 3},
      {"background", "#FFF", 0xFFFFFFFF},
      {"background", "1e90ff", 0x1E90FFFF},
      {"background", "rgb(1, 2, 3)", 0x010203FF},
      {"background", "Transparent", 0},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MosaicValue value = {0};
    if (!parse(cases[i].name, cases[i].text, &value, NULL) || value.number != cases[i].number)
      fail_msg("--%s %s gave %g", cases[i].name, cases[i].text, value.number);
  }
}

static void wrong_and_ambiguous_values_are_refused(void **state) {
  static const char *const cases[][2] = {
      {"overlay", "101"}, {"overlay", "-1"},     {"overlay", "nan"}, {"overlay", "30px"},
      {"overlay", ""},    {"width", "1,000"},    {"width", "1.000"}, {"width", "1e3"},
      {"columns", "2.5"}, {"columns", "0"},      {"metric", "cie"},  {"cell-aspect", "4:0"},
      {"print", "60x90"}, {"background", "#GG"}, {"bleed", "1m"},    {"width", "99999999999"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    MosaicValue value;
    if (parse(cases[i][0], cases[i][1], &value, &error))
      fail_msg("--%s %s was accepted", cases[i][0], cases[i][1]);
    assert_error(error, MOSAIC_ERROR_USAGE, cases[i][0]);
  }
}

static void every_default_is_a_valid_value(void **state) {
  for (MosaicStyleId style = 0; style < MOSAIC_STYLE_COUNT; style++) {
    MosaicSettings settings = {0};
    if (style == MOSAIC_STYLE_CLASSIC)
      mosaic_settings_set_number(&settings, MOSAIC_SETTING_CLASSIC, 1);
    else
      mosaic_settings_set_number(&settings, MOSAIC_SETTING_STYLE, style);
    for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
      assert_int_equal(mosaic_settings_get(&settings, id).present, mosaic_style_default(style, id) != NULL);
  }
}

static void a_setting_resets_its_rivals(void **state) {
  MosaicSettings settings = {0};
  mosaic_settings_set_number(&settings, MOSAIC_SETTING_WIDTH, 500);
  assert_true(mosaic_settings_parse(&settings, MOSAIC_SETTING_PRINT, "A1", NULL));
  assert_false(mosaic_settings_is_given(&settings, MOSAIC_SETTING_WIDTH));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_are_read_as_people_type_them),
      cmocka_unit_test(wrong_and_ambiguous_values_are_refused),
      cmocka_unit_test(every_default_is_a_valid_value),
      cmocka_unit_test(a_setting_resets_its_rivals),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
