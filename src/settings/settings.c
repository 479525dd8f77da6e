#include "mosaic/settings.h"

#include "mosaic/i18n.h"
#include "settings/typed.h"

#include <math.h>

static MosaicSettings defaults[MOSAIC_STYLE_COUNT];

static void parse_defaults(void) {
  for (MosaicStyleId style = 0; style < MOSAIC_STYLE_COUNT; style++)
    for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
      if (mosaic_style_default(style, id))
        mosaic_value_parse(mosaic_setting(id), mosaic_style_default(style, id), &defaults[style].given[id], NULL);
}

MosaicValue mosaic_settings_get(const MosaicSettings *settings, MosaicSettingId id) {
  static pthread_once_t parsed = PTHREAD_ONCE_INIT;
  if (mosaic_settings_is_given(settings, id))
    return settings->given[id];
  pthread_once(&parsed, parse_defaults);
  return defaults[mosaic_settings_style(settings)].given[id];
}

void mosaic_settings_set(MosaicSettings *settings, MosaicSettingId id, MosaicValue value) {
  for (MosaicSettingId rival; (rival = mosaic_settings_find_rival(settings, id)) != MOSAIC_SETTING_COUNT;)
    mosaic_settings_reset(settings, rival);
  settings->given[id] = value;
}

MosaicSettingId mosaic_settings_find_rival(const MosaicSettings *settings, MosaicSettingId id) {
  int alternatives = mosaic_setting(id)->alternatives;
  for (MosaicSettingId other = 0; alternatives && other < MOSAIC_SETTING_COUNT; other++)
    if (other != id && mosaic_setting(other)->alternatives == alternatives && mosaic_settings_is_given(settings, other))
      return other;
  return MOSAIC_SETTING_COUNT;
}

gboolean mosaic_settings_parse(MosaicSettings *settings, MosaicSettingId id, const char *text, GError **error) {
  MosaicValue value;
  if (!mosaic_value_parse(mosaic_setting(id), text, &value, error))
    return FALSE;
  mosaic_settings_set(settings, id, value);
  return TRUE;
}

void mosaic_settings_set_number(MosaicSettings *settings, MosaicSettingId id, double number) {
  const MosaicSetting *setting = mosaic_setting(id);
  if (setting->maximum > 0)
    number = CLAMP(number, setting->minimum, setting->maximum);
  g_autofree char *text = setting->type == MOSAIC_TYPE_RATIO ? mosaic_number_format(number) : NULL;
  MosaicValue value = {TRUE, setting->type == MOSAIC_TYPE_INTEGER ? round(number) : number, g_intern_string(text)};
  mosaic_settings_set(settings, id, value);
}

void mosaic_settings_reset(MosaicSettings *settings, MosaicSettingId id) {
  settings->given[id] = (MosaicValue){0};
}

const char *mosaic_settings_why_idle(const MosaicSettings *settings, MosaicSettingId id) {
  int backend = mosaic_settings_integer(settings, MOSAIC_SETTING_BACKEND);
  if (id == MOSAIC_SETTING_STYLE && mosaic_settings_style(settings) == MOSAIC_STYLE_CLASSIC)
    return _("The classic defaults take its place.");
  gboolean shapes_cells = id == MOSAIC_SETTING_SHAPE || id == MOSAIC_SETTING_CELL_ASPECT ||
                          id == MOSAIC_SETTING_SIZE_STEPS || id == MOSAIC_SETTING_SPLIT;
  if (shapes_cells && mosaic_settings_integer(settings, MOSAIC_SETTING_LAYOUT) != MOSAIC_LAYOUT_GRID)
    return _("In this layout, the photos give the cells their shapes.");
  if (id == MOSAIC_SETTING_SPLIT && !mosaic_settings_number(settings, MOSAIC_SETTING_SIZE_STEPS))
    return _("There are no size steps.");
  if (id == MOSAIC_SETTING_DETAIL && mosaic_settings_integer(settings, MOSAIC_SETTING_METRIC) == MOSAIC_METRIC_EYE)
    return _("The “eye” metric chooses its own detail.");
  if (id == MOSAIC_SETTING_REPEAT_ADDITION && !mosaic_settings_number(settings, MOSAIC_SETTING_REPEAT_RANGE))
    return _("The repeat range is 0.");
  if (id == MOSAIC_SETTING_REPEAT_RANGE && !mosaic_settings_number(settings, MOSAIC_SETTING_REPEAT_ADDITION))
    return _("The repeat penalty is 0.");
  if (id == MOSAIC_SETTING_FONT && !mosaic_settings_is_given(settings, MOSAIC_SETTING_TEXT) &&
      !mosaic_settings_is_given(settings, MOSAIC_SETTING_CAPTION))
    return _("There are no letters and no caption.");
  if (id == MOSAIC_SETTING_DEVICE && (backend == MOSAIC_BACKEND_CPU || backend == MOSAIC_BACKEND_REFERENCE))
    return _("This backend does not use a graphics card.");
  return NULL;
}

static gboolean differ_in(const MosaicSettings *settings, const MosaicSettings *other, MosaicSettingId id) {
  return !mosaic_value_equal(mosaic_settings_get(settings, id), mosaic_settings_get(other, id));
}

/* A border or a caption changes the room on a print, and the font changes an outline. */
static MosaicStage changes_of_sheet(const MosaicSettings *settings, const MosaicSettings *other) {
  gboolean has_other_room =
      mosaic_settings_number(settings, MOSAIC_SETTING_BORDER) != mosaic_settings_number(other, MOSAIC_SETTING_BORDER) ||
      mosaic_settings_is_given(settings, MOSAIC_SETTING_CAPTION) !=
          mosaic_settings_is_given(other, MOSAIC_SETTING_CAPTION);
  MosaicStage changes =
      has_other_room && mosaic_settings_is_given(settings, MOSAIC_SETTING_PRINT) ? MOSAIC_STAGE_CROP : 0;
  if (mosaic_settings_is_given(settings, MOSAIC_SETTING_TEXT) && differ_in(settings, other, MOSAIC_SETTING_FONT))
    changes |= MOSAIC_STAGE_GRID;
  return changes;
}

MosaicStage mosaic_settings_changes(const MosaicSettings *settings, const MosaicSettings *other) {
  MosaicStage changes = changes_of_sheet(settings, other);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (differ_in(settings, other, id))
      changes |= mosaic_setting(id)->stages;
  /* A distance that is given is a guarantee, where the same number as a default may be relaxed. */
  if (mosaic_settings_is_given(settings, MOSAIC_SETTING_MIN_DISTANCE) !=
      mosaic_settings_is_given(other, MOSAIC_SETTING_MIN_DISTANCE))
    changes |= MOSAIC_STAGE_MATCH;
  if (mosaic_settings_show_all(settings) != mosaic_settings_show_all(other))
    changes |= mosaic_setting(MOSAIC_SETTING_STYLE)->stages;
  MosaicLibraryOptions one = mosaic_settings_library_options(settings),
                       another = mosaic_settings_library_options(other);
  if (one.crop != another.crop || one.is_quick != another.is_quick)
    changes |= MOSAIC_STAGE_LIBRARY;
  return changes;
}

gboolean mosaic_settings_keep_heads(const MosaicSettings *settings) {
  if (mosaic_settings_show_all(settings))
    return mosaic_settings_integer(settings, MOSAIC_SETTING_CROP) == MOSAIC_CROP_FACE;
  return mosaic_settings_integer(settings, MOSAIC_SETTING_VARIANTS) == MOSAIC_VARIANTS_GENTLE;
}

MosaicLibraryOptions mosaic_settings_library_options(const MosaicSettings *settings) {
  MosaicLibraryOptions options = {
      .side = mosaic_settings_integer(settings, MOSAIC_SETTING_PHOTO_SIZE),
      .crop = mosaic_settings_integer(settings, MOSAIC_SETTING_CROP),
      .keep_copies = mosaic_settings_integer(settings, MOSAIC_SETTING_DUPLICATES) == MOSAIC_DUPLICATES_KEEP,
      .is_quick = mosaic_settings_show_all(settings),
  };
  /* A crop that keeps heads is cut from the whole photo, whatever square is stored. Storing the texture style's lets
   * all styles share one preparation of a folder. */
  if (mosaic_settings_show_all(settings) && !mosaic_settings_is_given(settings, MOSAIC_SETTING_CROP))
    options.crop = MOSAIC_CROP_ATTENTION;
  return options;
}

MosaicPaper mosaic_settings_paper(const MosaicSettings *settings, MosaicSettingId id) {
  MosaicPaper paper = {0};
  const char *text = mosaic_settings_text(settings, id);
  if (!text || !mosaic_paper_parse(text, &paper) || !mosaic_paper_is_in_pixels(text))
    return paper;
  double pixel = MOSAIC_INCH / mosaic_settings_number(settings, MOSAIC_SETTING_DPI);
  return (MosaicPaper){paper.width * pixel, paper.height * pixel, FALSE};
}
