/* The one table of settings. The flags, the window's controls, the project file and the manual all come from it. */
#pragma once

#include "export/export.h"
#include "settings/setting.h"

typedef enum {
  MOSAIC_SETTING_STYLE,

  MOSAIC_SETTING_CROP,
  MOSAIC_SETTING_PHOTO_SIZE,
  MOSAIC_SETTING_DUPLICATES,

  MOSAIC_SETTING_FRAME,
  MOSAIC_SETTING_TURN,
  MOSAIC_SETTING_BRIGHTEN,
  MOSAIC_SETTING_TEXT,

  MOSAIC_SETTING_COLUMNS,
  MOSAIC_SETTING_CELL_SIZE,
  MOSAIC_SETTING_SHAPE,
  MOSAIC_SETTING_CELL_ASPECT,
  MOSAIC_SETTING_SIZE_STEPS,
  MOSAIC_SETTING_SPLIT,
  MOSAIC_SETTING_MASK,

  MOSAIC_SETTING_CLASSIC,
  MOSAIC_SETTING_METRIC,
  MOSAIC_SETTING_DETAIL,
  MOSAIC_SETTING_SCHEME,
  MOSAIC_SETTING_REPEAT_RANGE,
  MOSAIC_SETTING_REPEAT_ADDITION,

  MOSAIC_SETTING_MIN_DISTANCE,
  MOSAIC_SETTING_MAX_USES,
  MOSAIC_SETTING_USE_ALL,
  MOSAIC_SETTING_VARIANTS,

  MOSAIC_SETTING_RELIGHT,
  MOSAIC_SETTING_FOCUS,
  MOSAIC_SETTING_COLOUR_ADJUST,
  MOSAIC_SETTING_OVERLAY,
  MOSAIC_SETTING_TONE,
  MOSAIC_SETTING_GAP,
  MOSAIC_SETTING_BACKGROUND,

  MOSAIC_SETTING_TILE_PIXELS,
  MOSAIC_SETTING_WIDTH,
  MOSAIC_SETTING_PRINT,
  MOSAIC_SETTING_DPI,
  MOSAIC_SETTING_BORDER,
  MOSAIC_SETTING_CAPTION,
  MOSAIC_SETTING_FONT,
  MOSAIC_SETTING_PANEL,
  MOSAIC_SETTING_BLEED,
  MOSAIC_SETTING_PROFILE,
  MOSAIC_SETTING_QUALITY,
  MOSAIC_SETTING_PAGE_SIZE,
  MOSAIC_SETTING_SINGLE_FILE,
  MOSAIC_SETTING_VIDEO_SHAPE,
  MOSAIC_SETTING_VIDEO_SECONDS,
  MOSAIC_SETTING_VIDEO_PHOTO,

  MOSAIC_SETTING_BACKEND,
  MOSAIC_SETTING_DEVICE,
  MOSAIC_SETTING_THREADS,

  MOSAIC_SETTING_COUNT,
} MosaicSettingId;

typedef enum { MOSAIC_DUPLICATES_KEEP, MOSAIC_DUPLICATES_ONCE, MOSAIC_DUPLICATES_GROUP } MosaicDuplicates;

/* The sets of defaults: the choices of the style setting, and that of the classic switch, which overrides it. */
typedef enum {
  MOSAIC_STYLE_ALBUM,
  MOSAIC_STYLE_NATURAL,
  MOSAIC_STYLE_TEXTURE,
  MOSAIC_STYLE_CLASSIC,
  MOSAIC_STYLE_COUNT,
} MosaicStyleId;

/* A setting's default in a style, written as its `standard` is. */
const char *mosaic_style_default(MosaicStyleId style, MosaicSettingId id);

const MosaicSetting *mosaic_setting(MosaicSettingId id);

/* MOSAIC_SETTING_COUNT if no setting has this name. */
MosaicSettingId mosaic_setting_find(const char *name);

/* What a format must heed for an output setting to count; 0 if the setting counts for all. */
MosaicHeeds mosaic_setting_heeded_by(MosaicSettingId id);

/* Untranslated. */
const char *mosaic_group_label(MosaicSettingGroup group);

/* What the user has chosen. All zeros means all defaults, and it is copied by assignment. */
typedef struct {
  MosaicValue given[MOSAIC_SETTING_COUNT];
} MosaicSettings;

/* The given value, else the default. It is not present, and its number is 0, if there is neither. */
MosaicValue mosaic_settings_get(const MosaicSettings *settings, MosaicSettingId id);

static inline double mosaic_settings_number(const MosaicSettings *settings, MosaicSettingId id) {
  return mosaic_settings_get(settings, id).number;
}

static inline int mosaic_settings_integer(const MosaicSettings *settings, MosaicSettingId id) {
  return (int)mosaic_settings_number(settings, id);
}

static inline const char *mosaic_settings_text(const MosaicSettings *settings, MosaicSettingId id) {
  return mosaic_settings_get(settings, id).text;
}

static inline gboolean mosaic_settings_is_given(const MosaicSettings *settings, MosaicSettingId id) {
  return settings->given[id].present;
}

/* Giving a setting resets those that it rules out. A number is brought into the setting's range. */
gboolean mosaic_settings_parse(MosaicSettings *settings, MosaicSettingId id, const char *text, GError **error);
void mosaic_settings_set(MosaicSettings *settings, MosaicSettingId id, MosaicValue value);
void mosaic_settings_set_number(MosaicSettings *settings, MosaicSettingId id, double number);
void mosaic_settings_reset(MosaicSettings *settings, MosaicSettingId id);

/* A given setting that rules this one out, or MOSAIC_SETTING_COUNT. */
MosaicSettingId mosaic_settings_find_rival(const MosaicSettings *settings, MosaicSettingId id);

/* A translated sentence that says why the other settings leave this one with no effect, or NULL if it has one. */
const char *mosaic_settings_why_idle(const MosaicSettings *settings, MosaicSettingId id);

/* The stages that read a setting in which the two differ. */
MosaicStage mosaic_settings_changes(const MosaicSettings *settings, const MosaicSettings *other);

MosaicStyleId mosaic_settings_style(const MosaicSettings *settings);
/* Whether the style shows every photo, and whole: it has a grid of whole cells, and a cap on uses. */
gboolean mosaic_settings_show_all(const MosaicSettings *settings);
/* As in MosaicFraming. */
gboolean mosaic_settings_keep_heads(const MosaicSettings *settings);

MosaicLibraryOptions mosaic_settings_library_options(const MosaicSettings *settings);
MosaicLook mosaic_settings_look(const MosaicSettings *settings);
MosaicExportOptions mosaic_settings_export_options(const MosaicSettings *settings);
