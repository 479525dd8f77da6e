/* The one table of settings. The flags, the window's controls, the project file and the manual all come from it. No
 * value depends on the locale. */
#pragma once

#include "mosaic/library.h"
#include "mosaic/tiles.h"

typedef enum {
  MOSAIC_TYPE_SWITCH,  /* number: 0 or 1 */
  MOSAIC_TYPE_INTEGER, /* number */
  MOSAIC_TYPE_NUMBER,  /* number */
  MOSAIC_TYPE_CHOICE,  /* number: an index into the choices, which is also the engine's enum */
  MOSAIC_TYPE_COLOUR,  /* number: 0xRRGGBBAA */
  MOSAIC_TYPE_RATIO,   /* text: 4:3; number: the width over the height */
  MOSAIC_TYPE_LENGTH,  /* number: millimetres */
  MOSAIC_TYPE_PAPER,   /* text, as mosaic_paper_parse reads it */
  MOSAIC_TYPE_SHAPE,   /* text: a built-in shape's name, or a path */
  MOSAIC_TYPE_FILE,    /* text: a path */
  MOSAIC_TYPE_FOCUS,   /* text, as mosaic_focus_parse reads it */
  MOSAIC_TYPE_BOX,     /* text, as mosaic_box_parse reads it */
  MOSAIC_TYPE_DAYS,    /* text: 2019..2021,2023-06,undated */
  MOSAIC_TYPE_TEXT,    /* text */
} MosaicSettingType;

typedef enum {
  MOSAIC_GROUP_STYLE,
  MOSAIC_GROUP_PHOTOS,
  MOSAIC_GROUP_PICTURE,
  MOSAIC_GROUP_GRID,
  MOSAIC_GROUP_MATCH,
  MOSAIC_GROUP_VARIETY,
  MOSAIC_GROUP_LOOK,
  MOSAIC_GROUP_OUTPUT,
  MOSAIC_GROUP_RUN, /* about this machine, so not saved in projects */
  MOSAIC_GROUP_COUNT,
} MosaicSettingGroup;

/* The pipeline's stages, as bits. */
typedef enum {
  MOSAIC_STAGE_PICTURE = 1 << 0,
  MOSAIC_STAGE_LIBRARY = 1 << 1,
  MOSAIC_STAGE_BACKEND = 1 << 2,
  MOSAIC_STAGE_CROP = 1 << 3,
  MOSAIC_STAGE_GRID = 1 << 4,
  MOSAIC_STAGE_SAMPLES = 1 << 5,
  MOSAIC_STAGE_MATCH = 1 << 6,
  MOSAIC_STAGE_SWAPS = 1 << 7,
  MOSAIC_STAGE_LOOK = 1 << 8,
  MOSAIC_STAGE_OUTPUT = 1 << 9,
} MosaicStage;

typedef struct {
  const char *name;  /* as it is typed */
  const char *label; /* untranslated */
} MosaicSettingChoice;

typedef struct {
  const char *name;        /* the flag without its dashes, and the key in a project */
  const char *placeholder; /* PX, PERCENT and the like; NULL for a switch */
  const char *label;       /* untranslated: a few plain words for a control */
  const char *help;        /* untranslated: one sentence that suits both a flag and a control */
  MosaicSettingType type;
  MosaicSettingGroup group;
  MosaicStage stages; /* those that read it */
  gboolean common;    /* FALSE: it belongs under Advanced */

  double minimum, maximum;
  double usual_maximum;               /* where a slider ends; 0: at the maximum */
  const char *unit;                   /* may follow a number: "%" or "px" */
  const MosaicSettingChoice *choices; /* ends in one with no name */

  /* The default, as it would be typed. NULL: no value, or one that the pipeline chooses for the inputs. */
  const char *standard;
  int alternatives; /* settings that share a number above 0 rule each other out */
} MosaicSetting;

typedef struct {
  gboolean present;
  double number;
  const char *text; /* interned, so a value is copied by assignment */
} MosaicValue;

/* Reads a value as people type it. */
gboolean mosaic_value_parse(const MosaicSetting *setting, const char *text, MosaicValue *value, GError **error);

/* Text that parses back to the value, or NULL if it is not present. */
char *mosaic_value_format(const MosaicSetting *setting, MosaicValue value);

gboolean mosaic_value_equal(MosaicValue value, MosaicValue other);

/* The names of a setting's choices, with `separator` between them. */
char *mosaic_setting_list_choices(const MosaicSetting *setting, const char *separator);

/* The shortest text that reads back as `number` anywhere. */
char *mosaic_number_format(double number);

#define MOSAIC_INCH 25.4 /* millimetres */

typedef struct {
  double width, height; /* millimetres; no width: not given */
  gboolean named;       /* a standard sheet such as A1, which turns to suit the picture */
} MosaicPaper;

/* Reads `60x90cm`, `24 × 36 IN`, `61x91,4cm` or `A1`. A size such as `1920x1080px` stays in pixels. */
gboolean mosaic_paper_parse(const char *text, MosaicPaper *paper);
gboolean mosaic_paper_is_in_pixels(const char *text);

/* The value of the focus setting is `none`, or any of `faces` and boxes `X,Y,W,H`, parted by this. */
#define MOSAIC_FOCUS_SEPARATOR ";"

/* Appends each box to `boxes` as a MosaicRect. FALSE if the text is not such a value. */
gboolean mosaic_focus_parse(const char *text, gboolean *on_faces, GArray *boxes);

/* The text is interned. */
const char *mosaic_focus_format(gboolean on_faces, const GArray *boxes);

/* Reads X,Y,W,H. */
gboolean mosaic_box_parse(const char *text, MosaicRect *box);

typedef enum {
  MOSAIC_SETTING_STYLE,

  MOSAIC_SETTING_CROP,
  MOSAIC_SETTING_PHOTO_SIZE,
  MOSAIC_SETTING_DUPLICATES,
  MOSAIC_SETTING_TAKEN,
  MOSAIC_SETTING_MIN_RATING,
  MOSAIC_SETTING_MIN_PHOTO_SIZE,
  MOSAIC_SETTING_SKIP_SCREENSHOTS,

  MOSAIC_SETTING_FRAME,
  MOSAIC_SETTING_TURN,
  MOSAIC_SETTING_BRIGHTEN,
  MOSAIC_SETTING_TEXT,

  MOSAIC_SETTING_LAYOUT,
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

/* The choices of some settings. */

typedef enum {
  MOSAIC_BACKEND_AUTO,
  MOSAIC_BACKEND_CPU,
  MOSAIC_BACKEND_CUDA,
  MOSAIC_BACKEND_REFERENCE,
} MosaicBackendKind;

typedef enum { MOSAIC_LAYOUT_GRID, MOSAIC_LAYOUT_MIXED, MOSAIC_LAYOUT_ROWS } MosaicLayoutId;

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

static inline gboolean mosaic_setting_chooses_photos(MosaicSettingId id) {
  return id >= MOSAIC_SETTING_TAKEN && id <= MOSAIC_SETTING_SKIP_SCREENSHOTS;
}

/* MOSAIC_SETTING_COUNT if no setting has this name. */
MosaicSettingId mosaic_setting_find(const char *name);

/* The options that only some formats heed, as bits. */
typedef enum {
  MOSAIC_HEEDS_SIZE = 1 << 0,
  MOSAIC_HEEDS_PANEL = 1 << 1,
  MOSAIC_HEEDS_BLEED = 1 << 2,
  MOSAIC_HEEDS_PROFILE = 1 << 3,
  MOSAIC_HEEDS_QUALITY = 1 << 4,
  MOSAIC_HEEDS_PAGE = 1 << 5,
  MOSAIC_HEEDS_SINGLE_FILE = 1 << 6,
  MOSAIC_HEEDS_VIDEO = 1 << 7,
} MosaicHeeds;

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
/* Whether a photo's plain crop is chosen by its heads. */
gboolean mosaic_settings_keep_heads(const MosaicSettings *settings);

/* In millimetres, even if it was given in pixels; no width if it was not given. */
MosaicPaper mosaic_settings_paper(const MosaicSettings *settings, MosaicSettingId id);

MosaicLibraryOptions mosaic_settings_library_options(const MosaicSettings *settings);
