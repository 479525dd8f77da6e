#include "render/lines.h"

#include "render/raster.h"

enum { SMALLEST_OUTLINED = 4 };

/* The cell at each pixel's centre, for a row and one pixel more. All cells that are too small to outline are as one. */
static void find_owners(const MosaicGrid *grid, int width, int height, MosaicRect region, int y, int outlined,
                        int *owners) {
  double down = (MIN(y, height - 1) + 0.5) * grid->height / height;
  for (int x = 0; x <= region.width; x++) {
    int owner = mosaic_grid_cell_at(grid, (MIN(region.x + x, width - 1) + 0.5) * grid->width / width, down);
    owners[x] = MIN(owner, outlined);
  }
}

MosaicPicture *mosaic_render_grid_lines(const MosaicGrid *grid, int width, int height, MosaicRect region) {
  MosaicPicture *lines = mosaic_picture_new(region.width, region.height, 1);
  int outlined = 0;
  for (const MosaicGridLevel *level = grid->levels; level < grid->levels + grid->step_count; level++)
    if (MIN(level->cell_width, level->cell_height) * width >= (double)SMALLEST_OUTLINED * grid->width)
      outlined += level->count;
  if (outlined == 0)
    return lines;

  g_autofree int *upper = g_new(int, region.width + 1), *lower = g_new(int, region.width + 1);
  find_owners(grid, width, height, region, region.y, outlined, lower);
  for (int y = 0; y < region.height; y++) {
    memcpy(upper, lower, (region.width + 1) * sizeof *upper);
    find_owners(grid, width, height, region, region.y + y + 1, outlined, lower);
    for (int x = 0; x < region.width; x++)
      *mosaic_picture_at(lines, x, y) = upper[x] != upper[x + 1] || upper[x] != lower[x] ? 255 : 0;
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
  for (int y = part.y; y < part.y + part.height; y++) {
    mosaic_raster_row(&raster, NULL, place, part.x, y, part.width, samples);
    guint8 *levels = mosaic_picture_at(mask, part.x - region.x, y - region.y);
    for (int x = 0; x < part.width; x++)
      levels[x] = mosaic_count_samples(samples[x]) * 255 / MOSAIC_SAMPLES_PER_PIXEL;
  }
  return mask;
}
