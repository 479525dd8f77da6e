#include "pipeline/defaults.h"
#include "pipeline/drawing-options.h"

#include "layout/layouts.h"

#include <math.h>

enum {
  USUAL_CELLS = 6000,
  USUAL_TILE_PIXELS = 64,
  FEWEST_TILE_PIXELS = 32,
  FEWEST_TILE_MILLIMETRES = 7,
  SIDE_OF_ANY_FORMAT = 14300, /* even a square of it fits in a WebP */
};

/* With size steps the largest cells grow, so that the usual size lies midway between them and the smallest. */
static double growth(const MosaicSettings *settings) {
  if (mosaic_settings_why_idle(settings, MOSAIC_SETTING_SIZE_STEPS))
    return 1;
  return sqrt(1 << mosaic_settings_integer(settings, MOSAIC_SETTING_SIZE_STEPS));
}

/* Past this many, the photos could no longer be made out. */
static double most_columns(const MosaicSettings *settings, int width, int height) {
  MosaicPaper print = mosaic_settings_export_options(settings).print;
  if (print.width > 0)
    return sqrt(print.width * print.height * width / height) / FEWEST_TILE_MILLIMETRES;
  return (double)SIDE_OF_ANY_FORMAT / FEWEST_TILE_PIXELS * width / MAX(width, height);
}

/* Of the columns over that of the rows. */
static double pitch_ratio(const MosaicSettings *settings, const MosaicShape *shape, const MosaicKinds *kinds) {
  MosaicLayoutId layout = mosaic_settings_integer(settings, MOSAIC_SETTING_LAYOUT);
  if (kinds && layout != MOSAIC_LAYOUT_GRID)
    return layout == MOSAIC_LAYOUT_MIXED ? mosaic_mixed_pitch_ratio(kinds) : mosaic_rows_pitch_ratio(kinds);
  double ratio = mosaic_settings_number(settings, MOSAIC_SETTING_CELL_ASPECT);
  if (shape)
    ratio *= MAX((double)shape->column_spacing + shape->alternate_column_spacing, 1) /
             MAX((double)shape->row_spacing + shape->alternate_row_spacing, 1);
  return ratio;
}

int mosaic_choose_columns(const MosaicSettings *settings, const MosaicShape *shape, const MosaicKinds *kinds, int width,
                          int height, int photos) {
  /* The spare cells let the photos that suit the picture best appear again. */
  const double cells_a_photo = 1.5;
  double columns = sqrt((double)USUAL_CELLS * width / height / pitch_ratio(settings, shape, kinds));
  if (mosaic_settings_show_all(settings))
    columns =
        MAX(columns, MIN(columns * sqrt(cells_a_photo * photos / USUAL_CELLS), most_columns(settings, width, height)));
  return (int)CLAMP(round(columns / growth(settings)), 1, MIN(width, USUAL_CELLS));
}

MosaicExportOptions mosaic_choose_export_options(const MosaicSettings *settings, const MosaicPicture *picture,
                                                 const MosaicGrid *grid) {
  MosaicExportOptions options = mosaic_settings_export_options(settings);
  if (options.tile_pixels || options.width || options.print.width > 0 ||
      mosaic_settings_number(settings, MOSAIC_SETTING_CLASSIC))
    return options;
  double cell_width = mosaic_grid_tile_width(grid);
  double largest = cell_width * SIDE_OF_ANY_FORMAT / MAX(picture->width, picture->height);
  double tile_pixels = floor(MIN(USUAL_TILE_PIXELS * growth(settings), largest));
  /* Without a size the mosaic is as large as the main picture, and it should be no smaller. */
  options.tile_pixels = tile_pixels > cell_width ? (int)tile_pixels : 0;
  return options;
}
