/* Where each style differs from the table's defaults, which are the album's. */
#include "mosaic/settings.h"

/* The pipeline chooses a value for the inputs. */
static const char chosen[] = "";

static const char *const differences[MOSAIC_STYLE_COUNT][MOSAIC_SETTING_COUNT] = {
    [MOSAIC_STYLE_NATURAL] = {[MOSAIC_SETTING_RELIGHT] = "0"},
    [MOSAIC_STYLE_TEXTURE] =
        {
            [MOSAIC_SETTING_CROP] = "attention",
            [MOSAIC_SETTING_MAX_USES] = "0",
            [MOSAIC_SETTING_VARIANTS] = chosen,
            [MOSAIC_SETTING_RELIGHT] = "0",
            [MOSAIC_SETTING_FOCUS] = "none",
            [MOSAIC_SETTING_COLOUR_ADJUST] = "35",
        },
    [MOSAIC_STYLE_CLASSIC] =
        {
            [MOSAIC_SETTING_CROP] = "centre",
            [MOSAIC_SETTING_DUPLICATES] = "keep",
            [MOSAIC_SETTING_METRIC] = "cie76",
            [MOSAIC_SETTING_DETAIL] = "100",
            [MOSAIC_SETTING_REPEAT_RANGE] = "0",
            [MOSAIC_SETTING_REPEAT_ADDITION] = "0",
            [MOSAIC_SETTING_MIN_DISTANCE] = "0",
            [MOSAIC_SETTING_MAX_USES] = "0",
            [MOSAIC_SETTING_VARIANTS] = "none",
            [MOSAIC_SETTING_RELIGHT] = "0",
            [MOSAIC_SETTING_FOCUS] = "none",
        },
};

const char *mosaic_style_default(MosaicStyleId style, MosaicSettingId id) {
  const char *own = differences[style][id];
  if (own == chosen)
    return NULL;
  return own ? own : mosaic_setting(id)->standard;
}

MosaicStyleId mosaic_settings_style(const MosaicSettings *settings) {
  return settings->given[MOSAIC_SETTING_CLASSIC].number ? MOSAIC_STYLE_CLASSIC
                                                        : (MosaicStyleId)settings->given[MOSAIC_SETTING_STYLE].number;
}

gboolean mosaic_settings_show_all(const MosaicSettings *settings) {
  MosaicStyleId style = mosaic_settings_style(settings);
  return style == MOSAIC_STYLE_ALBUM || style == MOSAIC_STYLE_NATURAL;
}
