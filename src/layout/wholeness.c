/* Which cells can be seen whole. */
#include "layout/grid-private.h"

/* Smaller cells fill the gaps between larger ones, and with most shapes they reach under them. */
static gboolean lies_under_larger(const MosaicGrid *grid, int index, MosaicArea box) {
  enum { SIDE = 5 };
  guint8 stencil[SIDE * SIDE];
  mosaic_grid_stencil(grid, index, &(MosaicPicture){SIDE, SIDE, 1, stencil});
  int first_of_class = mosaic_grid_class_of(grid, index)->first;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      int top =
          mosaic_grid_uppermost(grid, box.x + box.width * (x + 0.5) / SIDE, box.y + box.height * (y + 0.5) / SIDE);
      if (stencil[y * SIDE + x] && top >= 0 && top < first_of_class)
        return TRUE;
    }
  return FALSE;
}

gboolean mosaic_grid_shows_whole(const MosaicGrid *grid, int index, MosaicRect area) {
  const double slack = MOSAIC_EDGE_SLACK;
  const MosaicCell *cell = mosaic_grid_cell(grid, index);
  MosaicArea box = cell->box;
  if (cell->visibility == MOSAIC_CELL_CUT || box.x + slack < area.x || box.y + slack < area.y ||
      box.x + box.width - slack > area.x + area.width || box.y + box.height - slack > area.y + area.height)
    return FALSE;
  return cell->class_index == 0 || mosaic_grid_silhouette(grid)->is_plain || !lies_under_larger(grid, index, box);
}
