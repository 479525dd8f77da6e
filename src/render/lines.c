#include "render/lines.h"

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
                              ? mosaic_picture_at(mosaic_grid_visible(grid), 0, (int)((y + 0.5) / owners->scale_y))
                              : NULL;
  for (int x = start; x < end; x++)
    cells[x - region.x] = !visible || mosaic_is_on(visible[(int)((x + 0.5) / owners->scale_x)]) ? index + 1 : 0;
}

static void own_cell(const Owners *owners, const MosaicCell *cell) {
  const MosaicCellClass *cells = mosaic_grid_class(owners->grid, cell->class_index);
  const MosaicSilhouette *silhouette = mosaic_grid_silhouette(owners->grid);
  MosaicPlace place = cell->place;
  gint64 scale = place.width / silhouette->side; /* more than 1 only for a plain one */
  double down = cells->unit_y * owners->scale_y;
  int bottom = owners->region.y + owners->region.height;
  int end = mosaic_pixel_from((double)(place.y + place.height) * down, bottom);
  for (int y = MAX(mosaic_pixel_from((double)place.y * down, bottom), owners->region.y); y < end; y++) {
    gint64 row = (gint64)((y + 0.5) / down) - place.y;
    int count;
    const MosaicRun *runs =
        mosaic_silhouette_runs(silhouette, place.flips, (int)CLAMP(row, 0, silhouette->side - 1), &count);
    for (int i = 0; i < count; i++)
      own_run(owners, mosaic_grid_index_of(owners->grid, cell), y,
              (double)(place.x + runs[i].start * scale) * cells->unit_x,
              (double)(place.x + runs[i].end * scale) * cells->unit_x);
  }
}

static void own_class(const Owners *owners, int class_index) {
  MosaicRect region = owners->region;
  MosaicArea area = {region.x / owners->scale_x, region.y / owners->scale_y, region.width / owners->scale_x,
                     region.height / owners->scale_y};
  g_autoptr(GPtrArray) cells = mosaic_grid_cells_in(owners->grid, class_index, area);
  for (guint i = 0; i < cells->len; i++)
    own_cell(owners, cells->pdata[i]);
}

MosaicPicture *mosaic_render_grid_lines(const MosaicGrid *grid, int width, int height, MosaicRect region) {
  MosaicRect wider = {region.x, region.y, MIN(region.width + 1, width - region.x),
                      MIN(region.height + 1, height - region.y)};
  g_autofree int *cells = g_new0(int, (gsize)wider.width *wider.height);
  MosaicRect picture = mosaic_grid_extent(grid);
  Owners owners = {grid, (double)width / picture.width, (double)height / picture.height, wider, cells};
  for (int i = mosaic_grid_class_count(grid) - 1; i >= 0; i--) {
    const MosaicCellClass *own = mosaic_grid_class(grid, i);
    if (MIN(own->cell_width * owners.scale_x, own->cell_height * owners.scale_y) >= SMALLEST_OUTLINED)
      own_class(&owners, i);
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
