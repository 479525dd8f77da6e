/* What a setting is, and how its values are read and written. Nothing here depends on the locale. */
#pragma once

#include <glib.h>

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

/* Reads a value as people type it. The error names the flag. */
gboolean mosaic_value_parse(const MosaicSetting *setting, const char *text, MosaicValue *value, GError **error);

/* A text for the value that `text` meant in a project of version 1, which took some numbers that are ambiguous. */
char *mosaic_value_from_version_1(const MosaicSetting *setting, const char *text);

/* Text that parses back to the value, or NULL if it is not present. */
char *mosaic_value_format(const MosaicSetting *setting, MosaicValue value);

gboolean mosaic_value_equal(MosaicValue value, MosaicValue other);

/* The names of a setting's choices, with `separator` between them. */
char *mosaic_setting_list_choices(const MosaicSetting *setting, const char *separator);
