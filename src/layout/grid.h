/* The cells of a mosaic, whichever layout made them. Coordinates are pixels of the main picture. */
#pragma once

#include "base/task.h"
#include "layout/shape.h"
#include "layout/silhouette.h"
#include "layout/tiling.h"

#include <math.h>

typedef struct {
  MosaicCellId cell;
  gboolean on;
} MosaicGridEdit;

typedef struct {
  MosaicShape *shape; /* NULL: squares or rectangles from the top left */
  double cell_size;   /* the width of a cell of step 0, or 0 to derive it from `columns` */
  int columns;
  double aspect;             /* a cell's width over its height */
  gboolean ends_whole;       /* with `columns` and no shape: the aspect gives a little, so that no cell is partial */
  int size_steps;            /* how often a cell may halve; 0: one size */
  double split_bits;         /* the entropy at which a cell splits */
  const MosaicPicture *keep; /* optional, stretched over the main picture: no cells where it is black */
  int edit_count;
  const MosaicGridEdit *edits; /* a later edit overrides an earlier one */
  const MosaicPicture *focus;  /* optional: cells on it always split */
  MosaicTiling *tiling;        /* optional. If it has a size, it takes the place of the lattice and its steps */
} MosaicGridOptions;

/* Counted, and never changed. */
typedef struct MosaicGrid MosaicGrid;

/* A grid with its positions, but no cells. It makes the refusals that need only the size of the picture. */
MosaicGrid *mosaic_grid_measure(int width, int height, const MosaicGridOptions *options, GError **error);

/* `picture` has three bands, or four: transparent parts get no cells. */
MosaicGrid *mosaic_grid_new(const MosaicPicture *picture, const MosaicGridOptions *options, MosaicTask *task,
                            GError **error);
MosaicGrid *mosaic_grid_ref(MosaicGrid *grid);
void mosaic_grid_unref(MosaicGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicGrid, mosaic_grid_unref)

/* The cells come class by class, and in each from the top and then from the left: the order of deciding. */
int mosaic_grid_cell_count(const MosaicGrid *grid);
const MosaicCell *mosaic_grid_cell(const MosaicGrid *grid, int index);
int mosaic_grid_class_count(const MosaicGrid *grid);
const MosaicCellClass *mosaic_grid_class(const MosaicGrid *grid, int index);

static inline const MosaicCellClass *mosaic_grid_class_of(const MosaicGrid *grid, int cell) {
  return mosaic_grid_class(grid, mosaic_grid_cell(grid, cell)->class_index);
}

/* The kinds of photo that its classes take. A lattice has one. */
const MosaicKinds *mosaic_grid_kinds(const MosaicGrid *grid);

/* What it was laid from, or NULL. */
MosaicTiling *mosaic_grid_tiling(const MosaicGrid *grid);

/* The width of a tile, as people mean it: of the largest step, or the mean in a tiling. */
double mosaic_grid_tile_width(const MosaicGrid *grid);
/* The shorter side of the smallest cells that it can have. */
double mosaic_grid_least_side(const MosaicGrid *grid);

/* The cells that edits have turned off, as MosaicCell. */
const GArray *mosaic_grid_holes(const MosaicGrid *grid);

/* A cell's index, or −1 if the grid has none of that name. */
int mosaic_grid_find(const MosaicGrid *grid, MosaicCellId name);

/* The index of the cell that shows at a point, or −1. */
int mosaic_grid_cell_at(const MosaicGrid *grid, double x, double y);

/* Whether a cell lies inside `area` and the visible picture, and under no larger cell. */
gboolean mosaic_grid_shows_whole(const MosaicGrid *grid, int index, MosaicRect area);

/* Fills the one-band `stencil`, which stands for the cell's box, with 1 where a pixel is inside both the mask and the
 * visible picture and 0 elsewhere. At least one pixel is 1. Safe from any thread. */
void mosaic_grid_stencil(const MosaicGrid *grid, int index, MosaicPicture *stencil);

/* For drawing. */

/* All of the main picture. */
MosaicRect mosaic_grid_extent(const MosaicGrid *grid);
const MosaicSilhouette *mosaic_grid_silhouette(const MosaicGrid *grid);

/* The main picture's transparency and the kept area in one band; NULL if all is visible. */
const MosaicPicture *mosaic_grid_visible(const MosaicGrid *grid);

/* Whether a cell shows only where the picture is visible, and that is not everywhere. */
static inline gboolean mosaic_grid_is_clipped(const MosaicGrid *grid, int index) {
  return mosaic_grid_visible(grid) && mosaic_grid_cell(grid, index)->visibility == MOSAIC_CELL_CUT;
}

typedef struct {
  gboolean tiles;    /* the cells of a size leave no gap */
  gboolean overlaps; /* some lie over others */
} MosaicPacking;

/* It takes a while for a large mask. */
MosaicPacking mosaic_grid_measure_packing(const MosaicGrid *grid);

/* A class's cells whose boxes meet the part of `area` in the main picture, in order, and the same of its holes. */
GPtrArray *mosaic_grid_cells_in(const MosaicGrid *grid, int class_index, MosaicArea area);
GPtrArray *mosaic_grid_holes_in(const MosaicGrid *grid, int class_index, MosaicArea area);

static inline int mosaic_grid_index_of(const MosaicGrid *grid, const MosaicCell *cell) {
  return (int)(cell - mosaic_grid_cell(grid, 0));
}

/* As mosaic_grid_cell_at, but blind to transparency. The point is inside the picture. */
int mosaic_grid_uppermost(const MosaicGrid *grid, double x, double y);

/* The pixels of a picture of this size that `area` meets. */
MosaicRect mosaic_pixels_under(MosaicArea area, int width, int height);

/* The first of `limit` pixels whose centre is at or past `edge`. */
static inline int mosaic_pixel_from(double edge, int limit) {
  return (int)ceil(CLAMP(edge - 0.5, 0, limit));
}

/* For edits. A position is where a cell of some name is, or would be if it were turned on. */

int mosaic_grid_step_count(const MosaicGrid *grid);

/* It has no size if the grid has no such position. */
MosaicArea mosaic_grid_position_box(const MosaicGrid *grid, MosaicCellId position);

/* The position of a step that is uppermost at a point. FALSE if no mask covers it. */
gboolean mosaic_grid_position_at(const MosaicGrid *grid, int step, double x, double y, MosaicCellId *position);

/* The positions of a step whose masks touch `area`, as MosaicCellId. */
GArray *mosaic_grid_positions_in(const MosaicGrid *grid, int step, MosaicArea area);
