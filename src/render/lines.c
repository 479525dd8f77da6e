#include "render/lines.h"

#include "render/raster.h"

enum { SMALLEST_OUTLINED = 4 };

/* For each pixel of a region, one more than the index of the cell at its centre, or 0. */
typedef struct {
  const MosaicGrid *grid;
  double scale_x, scale_y;
  MosaicRect region;
  int *cells;
} Owners;

static void own_run(const Owners *owners, int index, int y, double left, double right) {
  const MosaicGrid *grid = owners->grid;
  MosaicRect region = owners->region;
  int start = MAX(mosaic_pixel_from(left * owners->scale_x, region.x + region.width), region.x);
  int end = mosaic_pixel_from(right * owners->scale_x, region.x + region.width);
  int *cells = owners->cells + (gsize)(y - region.y) * region.width;
  const guint8 *visible = mosaic_grid_is_clipped(grid, index)
                              ? mosaic_picture_at(grid->visible, 0, (int)((y + 0.5) / owners->scale_y))
                              : NULL;
  for (int x = start; x < end; x++)
    cells[x - region.x] = !visible || mosaic_is_on(visible[(int)((x + 0.5) / owners->scale_x)]) ? index + 1 : 0;
}

static void own_cell(const Owners *owners, int index) {
  const MosaicGrid *grid = owners->grid;
  MosaicCellId cell = mosaic_grid_cells(grid)[index];
  const MosaicGridLevel *level = &grid->levels[cell.step];
  MosaicPlace place = mosaic_lattice_place(grid->lattice, cell.col, cell.row);
  double down = level->unit_y * owners->scale_y;
  int side = grid->lattice->side, bottom = owners->region.y + owners->region.height;
  int end = mosaic_pixel_from((double)(place.y + side) * down, bottom);
  for (int y = MAX(mosaic_pixel_from((double)place.y * down, bottom), owners->region.y); y < end; y++) {
    gint64 row = (gint64)((y + 0.5) / down) - place.y;
    int count;
    const MosaicRun *runs = mosaic_lattice_runs(grid->lattice, place.flips, (int)CLAMP(row, 0, side - 1), &count);
    for (int i = 0; i < count; i++)
      own_run(owners, index, y, (double)(place.x + runs[i].start) * level->unit_x,
              (double)(place.x + runs[i].end) * level->unit_x);
  }
}

static void own_step(const Owners *owners, int step) {
  const MosaicGrid *grid = owners->grid;
  MosaicRect region = owners->region;
  MosaicArea area = {region.x / owners->scale_x, region.y / owners->scale_y, region.width / owners->scale_x,
                     region.height / owners->scale_y};
  MosaicRange range = mosaic_grid_range(grid, mosaic_grid_bounds(grid, step, area));
  for (MosaicCellId cell = {.step = step, .row = range.first.row}; cell.row <= range.last.row; cell.row++)
    for (cell.col = range.first.col; cell.col <= range.last.col; cell.col++) {
      int index = mosaic_grid_find(grid, cell);
      if (index >= 0)
        own_cell(owners, index);
    }
}

MosaicPicture *mosaic_render_grid_lines(const MosaicGrid *grid, int width, int height, MosaicRect region) {
  MosaicRect wider = {region.x, region.y, MIN(region.width + 1, width - region.x),
                      MIN(region.height + 1, height - region.y)};
  g_autofree int *cells = g_new0(int, (gsize)wider.width *wider.height);
  Owners owners = {grid, (double)width / grid->width, (double)height / grid->height, wider, cells};
  for (int step = grid->step_count - 1; step >= 0; step--) {
    const MosaicGridLevel *level = &grid->levels[step];
    if (MIN(level->cell_width * owners.scale_x, level->cell_height * owners.scale_y) >= SMALLEST_OUTLINED)
      own_step(&owners, step);
  }

  MosaicPicture *lines = mosaic_picture_new(region.width, region.height, 1);
  for (int y = 0; y < region.height; y++) {
    const int *upper = cells + (gsize)y * wider.width, *lower = upper + (y + 1 < wider.height ? wider.width : 0);
    guint8 *restrict levels = mosaic_picture_at(lines, 0, y);
    for (int x = 0; x < region.width; x++)
      levels[x] = upper[x] != lower[x] ? 255 : 0;
    for (int x = 0; x + 1 < wider.width; x++)
      levels[x] |= upper[x] != upper[x + 1] ? 255 : 0;
  }
  return lines;
}

MosaicPicture *mosaic_render_position(const MosaicGrid *grid, MosaicCellId position, int width, int height,
                                      MosaicRect region) {
  MosaicPicture *mask = mosaic_picture_new(region.width, region.height, 1);
  MosaicRaster raster = mosaic_raster_of(grid, position.step, width, height);
  MosaicPlace place = mosaic_lattice_place(grid->lattice, position.col, position.row);
  MosaicRect part = mosaic_raster_extent(&raster, place, 0, region);
  g_autofree guint64 *samples = g_new(guint64, part.width + 2);
  g_auto(MosaicCrossings) crossings = {0};
  mosaic_crossings_find(&crossings, &raster, NULL, place, part);
  for (int y = part.y; y < part.y + part.height; y++) {
    mosaic_raster_row(&raster, &crossings, place, part.x, y, part.width, samples);
    guint8 *levels = mosaic_picture_at(mask, part.x - region.x, y - region.y);
    for (int x = 0; x < part.width; x++)
      levels[x] = mosaic_count_samples(samples[x]) * 255 / MOSAIC_SAMPLES_PER_PIXEL;
  }
  return mask;
}
