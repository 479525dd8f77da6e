/* Sizes, colours and every other value that a flag takes. What is accepted must be written so that it reads back. */
#include "fuzz/fuzz.h"

#include "mosaic/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    const MosaicSetting *setting = mosaic_setting(id);
    /* These take any text, and intern it for good. */
    if (setting->type == MOSAIC_TYPE_SHAPE || setting->type == MOSAIC_TYPE_FILE || setting->type == MOSAIC_TYPE_TEXT)
      continue;
    g_autoptr(GError) error = NULL;
    MosaicValue value, again;
    if (!mosaic_value_parse(setting, text, &value, &error)) {
      g_assert(g_utf8_validate(error->message, -1, NULL) && strstr(error->message, setting->name));
      continue;
    }
    g_autofree char *written = mosaic_value_format(setting, value);
    if (written && !(mosaic_value_parse(setting, written, &again, NULL) && mosaic_value_equal(value, again)))
      g_error("--%s reads “%s”, but its own “%s” does not give the same", setting->name, text, written);
  }
  return 0;
}
