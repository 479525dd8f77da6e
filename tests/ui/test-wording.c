#include "support/support.h"

#include "model/wording.h"

static void assert_worded(GError *error, const char *expected) {
  g_autoptr(GError) copy = g_error_copy(error);
  g_error_free(error);
  g_autofree char *text = app_error_text(copy);
  assert_string_equal(text, expected);
}

static void flags_become_controls(void **state) {
  GError *error = NULL;
  mosaic_fail(&error, MOSAIC_ERROR_LIMIT, "--max-uses %d is low. Use --backend cpu, lower --min-distance or a --pin.",
              2);
  assert_string_equal(mosaic_error_settings(error)[0], "max-uses");
  assert_worded(error, "“Most uses of a photo: 2” is low. Use “Match on: Processor”, lower “Space between repeats” or "
                       "a “Pin”.");
}

static void a_users_text_stays_as_it_is(void **state) {
  GError *error = NULL;
  assert_false(mosaic_value_parse(mosaic_setting(MOSAIC_SETTING_GAP), "--overlay", &(MosaicValue){0}, &error));
  assert_worded(error, "“Gap” cannot be “--overlay”. Give a number from 0 to 90.");
  assert_worded(g_error_new_literal(G_IO_ERROR, G_IO_ERROR_FAILED, "a --gap.jpg"), "a --gap.jpg");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(flags_become_controls),
      cmocka_unit_test(a_users_text_stays_as_it_is),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
