#include "mosaic/settings.h"

#include "mosaic/i18n.h"

/* Each list is in the order of its enum. */
static const MosaicSettingChoice styles[] = {
    {"album", N_("Album")},
    {"natural", N_("Natural")},
    {"texture", N_("Texture")},
    {0},
};

static const MosaicSettingChoice crops[] = {
    {"centre", N_("Centre")},
    {"attention", N_("What catches the eye")},
    {"entropy", N_("Most detail")},
    {"face", N_("Faces")},
    {0},
};
static const MosaicSettingChoice duplicates[] = {
    {"keep", N_("Keep all")},
    {"once", N_("Count exact copies once")},
    {"group", N_("Also space out similar photos")},
    {0},
};
static const MosaicSettingChoice layouts[] = {
    {"grid", N_("Grid")},
    {"mixed", N_("Upright and wide")},
    {"rows", N_("Rows")},
    {0},
};
static const MosaicSettingChoice metrics[] = {
    {"rgb", "RGB"}, {"cie76", "CIE76"}, {"ciede2000", "CIEDE2000"}, {"eye", N_("As the eye sees")}, {0},
};
static const MosaicSettingChoice schemes[] = {
    {"none", N_("None")},
    {"complementary", N_("Complementary")},
    {"triadic", N_("Triadic")},
    {"compound", N_("Compound")},
    {"tetradic", N_("Tetradic")},
    {"analogous", N_("Analogous")},
    {0},
};
static const MosaicSettingChoice variants[] = {
    {"none", N_("None")}, {"mirror", N_("Mirrored")},      {"crops", N_("Other crops")},
    {"all", N_("Both")},  {"gentle", N_("Slight shifts")}, {0},
};
static const MosaicSettingChoice tones[] = {
    {"colour", N_("Colour")}, {"grey", N_("Grey")}, {"sepia", N_("Sepia")}, {0}};
static const MosaicSettingChoice page_sizes[] = {{"A4", "A4"}, {"letter", N_("US Letter")}, {0}};
static const MosaicSettingChoice video_shapes[] = {
    {"wide", N_("Wide")}, {"square", N_("Square")}, {"upright", N_("Upright")}, {0}};
static const MosaicSettingChoice backends[] = {
    {"auto", N_("Whichever is faster")},
    {"cpu", N_("Processor")},
    {"cuda", N_("Graphics card")},
    {"reference", N_("Reference (slow)")},
    {0},
};

enum { CELL_SIZES = 1, OUTLINES, OUTPUT_SIZES };

static const MosaicSetting table[MOSAIC_SETTING_COUNT] = {
    [MOSAIC_SETTING_STYLE] = {"style", "NAME", N_("Style"),
                              N_("A set of defaults. “album” shows every photo whole and relit, “natural” keeps their "
                                 "own colours, and “texture” takes close crops of those that fit best."),
                              MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_STYLE,
                              MOSAIC_STAGE_GRID | MOSAIC_STAGE_SAMPLES | MOSAIC_STAGE_MATCH, .common = TRUE,
                              .choices = styles, .standard = "album"},

    [MOSAIC_SETTING_CROP] = {"crop", "MODE", N_("Crop photos to"), N_("Which part of each photo becomes its tile."),
                             MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_LIBRARY, .choices = crops,
                             .standard = "face"},
    [MOSAIC_SETTING_PHOTO_SIZE] = {"photo-size", "PX", N_("Stored photo size"),
                                   N_("The side of the square that is kept of each photo in a folder."),
                                   MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_LIBRARY, .minimum = 8,
                                   .maximum = 2048, .usual_maximum = 1024, .unit = "px", .standard = "256"},
    [MOSAIC_SETTING_DUPLICATES] = {"duplicates", "MODE", N_("Duplicates"),
                                   N_("Whether exact copies count once, and similar photos are spaced out like one."),
                                   MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_LIBRARY, .choices = duplicates,
                                   .standard = "group"},
    [MOSAIC_SETTING_TAKEN] = {"taken", "DATES", N_("Taken in"),
                              N_("Use only photos of these years, months or days, such as 2019..2021,2023-06,undated."),
                              MOSAIC_TYPE_DAYS, MOSAIC_GROUP_PHOTOS, .stages = MOSAIC_STAGE_MATCH},
    [MOSAIC_SETTING_MIN_RATING] = {"min-rating", "STARS", N_("Fewest stars"),
                                   N_("Use only photos with at least this rating. A favourite has five stars."),
                                   MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_MATCH, .maximum = 5,
                                   .standard = "0"},
    [MOSAIC_SETTING_MIN_PHOTO_SIZE] = {"min-photo-size", "PX", N_("Smallest photo"),
                                       N_("Use only photos whose shorter side has at least so many pixels."),
                                       MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_MATCH, .maximum = 100000,
                                       .usual_maximum = 2000, .unit = "px", .standard = "0"},
    [MOSAIC_SETTING_SKIP_SCREENSHOTS] = {"skip-screenshots", NULL, N_("Skip screenshots"),
                                         N_("Leave out the pictures that are named or marked as screenshots."),
                                         MOSAIC_TYPE_SWITCH, MOSAIC_GROUP_PHOTOS, MOSAIC_STAGE_MATCH, .maximum = 1,
                                         .standard = "no"},

    [MOSAIC_SETTING_FRAME] = {"frame", "X,Y,W,H", N_("Frame"),
                              N_("The part of the main picture that is used, in its pixels once it is straightened."),
                              MOSAIC_TYPE_BOX, MOSAIC_GROUP_PICTURE, MOSAIC_STAGE_CROP | MOSAIC_STAGE_GRID,
                              .common = TRUE},
    [MOSAIC_SETTING_TURN] = {"turn", "DEGREES", N_("Straighten"),
                             N_("Turn the main picture clockwise. It is enlarged so that no corner is empty."),
                             MOSAIC_TYPE_NUMBER, MOSAIC_GROUP_PICTURE, MOSAIC_STAGE_CROP | MOSAIC_STAGE_GRID,
                             .common = TRUE, .minimum = -180, .maximum = 180, .usual_maximum = 15, .unit = "°",
                             .standard = "0"},
    [MOSAIC_SETTING_BRIGHTEN] = {"brighten", "PERCENT", N_("Brighten"),
                                 N_("Make the main picture lighter, or below 0 darker."), MOSAIC_TYPE_NUMBER,
                                 MOSAIC_GROUP_PICTURE, MOSAIC_STAGE_GRID, .common = TRUE, .minimum = -100,
                                 .maximum = 100, .unit = "%", .standard = "0"},
    [MOSAIC_SETTING_TEXT] =
        {"text", "TEXT", N_("Letters as the outline"),
         N_("Letters or numbers that the photos fill. With them, the main picture may be left out."), MOSAIC_TYPE_TEXT,
         MOSAIC_GROUP_PICTURE, MOSAIC_STAGE_GRID, .common = TRUE, .alternatives = OUTLINES},

    [MOSAIC_SETTING_LAYOUT] = {"layout", "NAME", N_("Layout"),
                               N_("“grid” has cells of one shape, “mixed” has upright and wide ones, and in “rows” "
                                  "each has its photo’s own shape."),
                               MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .common = TRUE,
                               .choices = layouts, .standard = "grid"},
    [MOSAIC_SETTING_COLUMNS] = {"columns", "N", N_("Photos across"),
                                N_("How many cells fit across the picture. By default there are about 6,000 in all, or "
                                   "more for a large library."),
                                MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .common = TRUE, .minimum = 1,
                                .maximum = 100000, .usual_maximum = 300, .alternatives = CELL_SIZES},
    [MOSAIC_SETTING_CELL_SIZE] = {"cell-size", "PX", N_("Cell size"),
                                  N_("A cell’s width, in pixels of the main picture."), MOSAIC_TYPE_INTEGER,
                                  MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .minimum = 1, .maximum = 100000,
                                  .usual_maximum = 256, .unit = "px", .alternatives = CELL_SIZES},
    [MOSAIC_SETTING_SHAPE] = {"shape", "NAME|FILE.mcs", N_("Shape"),
                              N_("The cells’ shape: a built-in one, or a shape file."), MOSAIC_TYPE_SHAPE,
                              MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .common = TRUE},
    [MOSAIC_SETTING_CELL_ASPECT] = {"cell-aspect", "W:H", N_("Cell proportions"),
                                    N_("A cell’s width and height, such as 4:3."), MOSAIC_TYPE_RATIO, MOSAIC_GROUP_GRID,
                                    MOSAIC_STAGE_GRID, .minimum = 0.1, .maximum = 10, .standard = "1:1"},
    [MOSAIC_SETTING_SIZE_STEPS] = {"size-steps", "N", N_("Smaller cells for detail"),
                                   N_("How often a cell may halve where the picture has detail."), MOSAIC_TYPE_INTEGER,
                                   MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .common = TRUE,
                                   .maximum = MOSAIC_MAX_SIZE_STEPS, .usual_maximum = 3, .standard = "0"},
    [MOSAIC_SETTING_SPLIT] = {"split", "BITS", N_("Detail needed to split"),
                              N_("The entropy at which a cell splits. Lower values give more small cells."),
                              MOSAIC_TYPE_NUMBER, MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .maximum = 8,
                              .standard = "5.6"},
    [MOSAIC_SETTING_MASK] = {"mask", "PICTURE", N_("Mask"),
                             N_("A picture or SVG whose background is left empty. In black and white, the black is."),
                             MOSAIC_TYPE_FILE, MOSAIC_GROUP_GRID, MOSAIC_STAGE_GRID, .alternatives = OUTLINES},

    [MOSAIC_SETTING_CLASSIC] = {"classic", NULL, N_("Classic defaults"),
                                N_("Start from the bare matching rule, with plain crops and untouched photos."),
                                MOSAIC_TYPE_SWITCH, MOSAIC_GROUP_MATCH, MOSAIC_STAGE_OUTPUT, .maximum = 1,
                                .standard = "no"},
    [MOSAIC_SETTING_METRIC] = {"metric", "NAME", N_("Compare colours"),
                               N_("How the difference between a cell and a photo is measured."), MOSAIC_TYPE_CHOICE,
                               MOSAIC_GROUP_MATCH, MOSAIC_STAGE_SAMPLES, .choices = metrics, .standard = "eye"},
    [MOSAIC_SETTING_DETAIL] = {"detail", "PERCENT", N_("Detail"),
                               N_("The size at which cells are compared. Less is faster."), MOSAIC_TYPE_INTEGER,
                               MOSAIC_GROUP_MATCH, MOSAIC_STAGE_SAMPLES, .minimum = 1, .maximum = 100, .unit = "%",
                               .standard = "50"},
    [MOSAIC_SETTING_SCHEME] = {"scheme", "NAME", N_("Colour scheme"),
                               N_("Also accept photos in hues that go with the picture’s."), MOSAIC_TYPE_CHOICE,
                               MOSAIC_GROUP_MATCH, MOSAIC_STAGE_SAMPLES, .choices = schemes, .standard = "none"},
    [MOSAIC_SETTING_REPEAT_RANGE] = {"repeat-range", "CELLS", N_("Repeat range"),
                                     N_("How far away a use of the same photo counts as a repeat."),
                                     MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_MATCH, MOSAIC_STAGE_MATCH,
                                     .maximum = MOSAIC_MAX_CELLS, .usual_maximum = 50, .standard = "20"},
    [MOSAIC_SETTING_REPEAT_ADDITION] = {"repeat-addition", "COST", N_("Repeat penalty"),
                                        N_("What each repeat in range adds to a photo’s cost."), MOSAIC_TYPE_NUMBER,
                                        MOSAIC_GROUP_MATCH, MOSAIC_STAGE_MATCH, .maximum = 1e9, .usual_maximum = 1000,
                                        .standard = "60"},

    [MOSAIC_SETTING_MIN_DISTANCE] = {"min-distance", "CELLS", N_("Space between repeats"),
                                     N_("No photo appears twice within this many cells."), MOSAIC_TYPE_INTEGER,
                                     MOSAIC_GROUP_VARIETY, MOSAIC_STAGE_MATCH, .common = TRUE,
                                     .maximum = MOSAIC_MAX_CELLS, .usual_maximum = 30, .standard = "5"},
    [MOSAIC_SETTING_MAX_USES] =
        {"max-uses", "N", N_("Most uses of a photo"),
         N_("No photo appears more often than this. 0 means no limit. By default, three times its even share."),
         MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_VARIETY, MOSAIC_STAGE_MATCH, .maximum = MOSAIC_MAX_CELLS,
         .usual_maximum = 100},
    [MOSAIC_SETTING_USE_ALL] = {"use-all", NULL, N_("Use photos equally often"),
                                N_("Every photo appears, each about equally often."), MOSAIC_TYPE_SWITCH,
                                MOSAIC_GROUP_VARIETY, MOSAIC_STAGE_MATCH, .maximum = 1, .standard = "no"},
    [MOSAIC_SETTING_VARIANTS] = {"variants", "SET", N_("Mirror and recrop"),
                                 N_("Other ways to place a photo. “gentle” keeps nearly all of it, and its heads. With "
                                    "the texture style, the default is as many as stay quick."),
                                 MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_VARIETY, MOSAIC_STAGE_SAMPLES, .choices = variants,
                                 .standard = "gentle"},

    [MOSAIC_SETTING_RELIGHT] = {"relight", "PERCENT", N_("Relighting"),
                                N_("How far the light across each photo moves toward its cell’s."), MOSAIC_TYPE_NUMBER,
                                MOSAIC_GROUP_LOOK, MOSAIC_STAGE_SAMPLES | MOSAIC_STAGE_LOOK, .common = TRUE,
                                .maximum = 100, .unit = "%", .standard = "80"},
    [MOSAIC_SETTING_FOCUS] = {"focus", "faces|none|X,Y,W,H", N_("Focus"),
                              N_("Where likeness matters most: the main picture’s faces, or its detail if it has none, "
                                 "or a box in its pixels."),
                              MOSAIC_TYPE_FOCUS, MOSAIC_GROUP_LOOK, MOSAIC_STAGE_MATCH | MOSAIC_STAGE_LOOK,
                              .common = TRUE, .standard = "faces"},
    [MOSAIC_SETTING_COLOUR_ADJUST] = {"colour-adjust", "PERCENT", N_("Colour adjustment"),
                                      N_("How far each photo moves toward its cell’s colour."), MOSAIC_TYPE_NUMBER,
                                      MOSAIC_GROUP_LOOK, MOSAIC_STAGE_SAMPLES | MOSAIC_STAGE_LOOK, .common = TRUE,
                                      .maximum = 100, .unit = "%", .standard = "0"},
    [MOSAIC_SETTING_OVERLAY] = {"overlay", "PERCENT", N_("Overlay"),
                                N_("How much of the main picture shows through the photos."), MOSAIC_TYPE_NUMBER,
                                MOSAIC_GROUP_LOOK, MOSAIC_STAGE_LOOK, .common = TRUE, .maximum = 100, .unit = "%",
                                .standard = "0"},
    [MOSAIC_SETTING_TONE] = {"tone", "NAME", N_("Tone"), N_("The colours of the whole mosaic. Matching follows it."),
                             MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_LOOK, MOSAIC_STAGE_SAMPLES | MOSAIC_STAGE_LOOK,
                             .common = TRUE, .choices = tones, .standard = "colour"},
    [MOSAIC_SETTING_GAP] = {"gap", "PERCENT", N_("Gap"), N_("The grout between cells, as a share of a cell."),
                            MOSAIC_TYPE_NUMBER, MOSAIC_GROUP_LOOK, MOSAIC_STAGE_LOOK, .common = TRUE, .maximum = 90,
                            .usual_maximum = 30, .unit = "%", .standard = "0"},
    [MOSAIC_SETTING_BACKGROUND] = {"background", "COLOUR", N_("Background"),
                                   N_("The colour of gaps and empty areas. It may be transparent."), MOSAIC_TYPE_COLOUR,
                                   MOSAIC_GROUP_LOOK, MOSAIC_STAGE_LOOK, .common = TRUE, .standard = "white"},

    [MOSAIC_SETTING_TILE_PIXELS] = {"tile-pixels", "PX", N_("Tile width"),
                                    N_("A tile’s width in the output. By default it is about 64 pixels."),
                                    MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE,
                                    .minimum = 1, .maximum = MOSAIC_MAX_OUTPUT_SIDE, .usual_maximum = 512, .unit = "px",
                                    .alternatives = OUTPUT_SIZES},
    [MOSAIC_SETTING_WIDTH] = {"width", "PX", N_("Width"), N_("The whole output’s width."), MOSAIC_TYPE_INTEGER,
                              MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE, .minimum = 1,
                              .maximum = MOSAIC_MAX_OUTPUT_SIDE, .usual_maximum = 30000, .unit = "px",
                              .alternatives = OUTPUT_SIZES},
    [MOSAIC_SETTING_PRINT] =
        {"print", "SIZE", N_("Print size"),
         N_("A size such as 60x90cm, 24x36in, A1 or 1920x1080px. The picture is cropped to fill it."),
         MOSAIC_TYPE_PAPER, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_CROP | MOSAIC_STAGE_OUTPUT, .common = TRUE,
         .alternatives = OUTPUT_SIZES},
    [MOSAIC_SETTING_DPI] = {"dpi", "N", N_("Resolution"), N_("Pixels to an inch of the print."), MOSAIC_TYPE_NUMBER,
                            MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE, .minimum = 1, .maximum = 9600,
                            .usual_maximum = 600, .unit = "dpi", .standard = "300"},
    [MOSAIC_SETTING_BORDER] = {"border", "LENGTH", N_("Border"),
                               N_("A margin in the background colour, inside the output’s size, such as 3cm."),
                               MOSAIC_TYPE_LENGTH, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE,
                               .maximum = 1000, .usual_maximum = 100, .unit = "mm"},
    [MOSAIC_SETTING_CAPTION] = {"caption", "TEXT", N_("Caption"),
                                N_("Words below the mosaic, inside the output’s size."), MOSAIC_TYPE_TEXT,
                                MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE},
    [MOSAIC_SETTING_FONT] = {"font", "NAME", N_("Font"),
                             N_("An installed font for the letters and the caption, such as “DejaVu Serif Bold”."),
                             MOSAIC_TYPE_TEXT, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .common = TRUE},
    [MOSAIC_SETTING_PANEL] = {"panel", "SIZE", N_("Panel size"),
                              N_("Split a PDF into pages of this size, with crop marks."), MOSAIC_TYPE_PAPER,
                              MOSAIC_GROUP_OUTPUT, .stages = MOSAIC_STAGE_OUTPUT},
    [MOSAIC_SETTING_BLEED] = {"bleed", "LENGTH", N_("Bleed"),
                              N_("How far the picture runs past the cut in a PDF, TIFF or JPEG, such as 3mm."),
                              MOSAIC_TYPE_LENGTH, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT,
                              .maximum = MOSAIC_MAX_BLEED_MILLIMETRES, .usual_maximum = 20, .unit = "mm"},
    [MOSAIC_SETTING_PROFILE] =
        {"profile", "FILE.icc", N_("Colour profile"),
         N_("The print shop’s ICC profile, RGB or CMYK, for a PDF, TIFF or JPEG. By default they are sRGB."),
         MOSAIC_TYPE_FILE, MOSAIC_GROUP_OUTPUT, .stages = MOSAIC_STAGE_OUTPUT},
    [MOSAIC_SETTING_QUALITY] = {"quality", "N", N_("Quality"),
                                N_("Of a JPEG, PDF or WebP. By default it is 92, or 90 for WebP."), MOSAIC_TYPE_INTEGER,
                                MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .minimum = 1, .maximum = 100},
    [MOSAIC_SETTING_PAGE_SIZE] = {"page-size", "NAME", N_("Page size"), N_("The paper of a test sheet and an index."),
                                  MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .choices = page_sizes,
                                  .standard = "A4"},
    [MOSAIC_SETTING_SINGLE_FILE] = {"single-file", NULL, N_("One file"),
                                    N_("Save a page with no folder, small enough to send in a message."),
                                    MOSAIC_TYPE_SWITCH, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .maximum = 1,
                                    .standard = "no"},
    [MOSAIC_SETTING_VIDEO_SHAPE] = {"video-shape", "NAME", N_("Video shape"),
                                    N_("A video is 1920 × 1080, 1080 × 1080 or 1080 × 1920 pixels."),
                                    MOSAIC_TYPE_CHOICE, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT,
                                    .choices = video_shapes, .standard = "wide"},
    [MOSAIC_SETTING_VIDEO_SECONDS] = {"video-seconds", "N", N_("Seconds"), N_("How long a video is."),
                                      MOSAIC_TYPE_INTEGER, MOSAIC_GROUP_OUTPUT, MOSAIC_STAGE_OUTPUT, .minimum = 1,
                                      .maximum = MOSAIC_MAX_VIDEO_SECONDS, .standard = "10"},
    [MOSAIC_SETTING_VIDEO_PHOTO] =
        {"video-photo", "PHOTO", N_("First photo"),
         N_("The photo that a video begins with, by its number or name. By default, a sharp one near the middle."),
         MOSAIC_TYPE_TEXT, MOSAIC_GROUP_OUTPUT, .stages = MOSAIC_STAGE_OUTPUT},

    [MOSAIC_SETTING_BACKEND] = {"backend", "NAME", N_("Match on"),
                                N_("What does the matching. The mosaic is the same on each."), MOSAIC_TYPE_CHOICE,
                                MOSAIC_GROUP_RUN, MOSAIC_STAGE_BACKEND, .choices = backends, .standard = "auto"},
    [MOSAIC_SETTING_DEVICE] = {"device", "INDEX|NAME", N_("Graphics card"),
                               N_("The graphics card to use: its index, or part of its name."), MOSAIC_TYPE_TEXT,
                               MOSAIC_GROUP_RUN, .stages = MOSAIC_STAGE_BACKEND},
    [MOSAIC_SETTING_THREADS] = {"threads", "N", N_("Threads"),
                                N_("How many threads to use. 0 means one for each core."), MOSAIC_TYPE_INTEGER,
                                MOSAIC_GROUP_RUN, .maximum = MOSAIC_MAX_THREADS, .usual_maximum = 64, .standard = "0"},
};

const MosaicSetting *mosaic_setting(MosaicSettingId id) {
  return &table[id];
}

MosaicSettingId mosaic_setting_find(const char *name) {
  MosaicSettingId id = 0;
  while (id < MOSAIC_SETTING_COUNT && !g_str_equal(table[id].name, name))
    id++;
  return id;
}

MosaicHeeds mosaic_setting_heeded_by(MosaicSettingId id) {
  static const MosaicHeeds heeds[MOSAIC_SETTING_COUNT] = {
      [MOSAIC_SETTING_TILE_PIXELS] = MOSAIC_HEEDS_SIZE,  [MOSAIC_SETTING_WIDTH] = MOSAIC_HEEDS_SIZE,
      [MOSAIC_SETTING_PANEL] = MOSAIC_HEEDS_PANEL,       [MOSAIC_SETTING_BLEED] = MOSAIC_HEEDS_BLEED,
      [MOSAIC_SETTING_PROFILE] = MOSAIC_HEEDS_PROFILE,   [MOSAIC_SETTING_QUALITY] = MOSAIC_HEEDS_QUALITY,
      [MOSAIC_SETTING_PAGE_SIZE] = MOSAIC_HEEDS_PAGE,    [MOSAIC_SETTING_SINGLE_FILE] = MOSAIC_HEEDS_SINGLE_FILE,
      [MOSAIC_SETTING_VIDEO_SHAPE] = MOSAIC_HEEDS_VIDEO, [MOSAIC_SETTING_VIDEO_SECONDS] = MOSAIC_HEEDS_VIDEO,
      [MOSAIC_SETTING_VIDEO_PHOTO] = MOSAIC_HEEDS_VIDEO,
  };
  return heeds[id];
}

const char *mosaic_group_label(MosaicSettingGroup group) {
  static const char *const labels[MOSAIC_GROUP_COUNT] = {
      N_("Style"),   N_("Photos"), N_("Main picture"), N_("Grid"),    N_("Matching"),
      N_("Variety"), N_("Look"),   N_("Output"),       N_("Running"),
  };
  return labels[group];
}
