/* Where the cells are. Coordinates are pixels of the main picture. */
#pragma once

#include "base/task.h"
#include "layout/footprint.h"
#include "layout/shape.h"

typedef struct {
  int step, col, row;
} MosaicCellId;

/* Both take pointers to MosaicCellId, as a GHashTable wants. */
guint mosaic_cell_id_hash(gconstpointer key);
gboolean mosaic_cell_id_equal(gconstpointer first, gconstpointer second);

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
} MosaicGridOptions;

/* Counted, and never changed. */
typedef struct MosaicGrid MosaicGrid;

/* A grid with its positions and boxes, but no cells. It makes the refusals that need only the size of the picture. */
MosaicGrid *mosaic_grid_measure(int width, int height, const MosaicGridOptions *options, GError **error);

/* `picture` has three bands, or four: transparent parts get no cells. */
MosaicGrid *mosaic_grid_new(const MosaicPicture *picture, const MosaicGridOptions *options, MosaicTask *task,
                            GError **error);
MosaicGrid *mosaic_grid_ref(MosaicGrid *grid);
void mosaic_grid_unref(MosaicGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicGrid, mosaic_grid_unref)

typedef struct {
  int first, count; /* its cells among the grid's; there may be none */
  double cell_width, cell_height;
} MosaicGridStep;

int mosaic_grid_step_count(const MosaicGrid *grid);
MosaicGridStep mosaic_grid_step(const MosaicGrid *grid, int step);

/* The cells in the order of deciding: by step, row and column. */
int mosaic_grid_cell_count(const MosaicGrid *grid);
const MosaicCellId *mosaic_grid_cells(const MosaicGrid *grid);

/* The cells that edits have turned off, as MosaicCellId. */
const GArray *mosaic_grid_holes(const MosaicGrid *grid);

/* A cell's index, or −1 if the grid has no cell there. */
int mosaic_grid_find(const MosaicGrid *grid, MosaicCellId cell);

/* The index of the cell that shows at a point, or −1. */
int mosaic_grid_cell_at(const MosaicGrid *grid, double x, double y);

/* The position of a step that is uppermost at a point, whether or not a cell is there. FALSE if no mask covers it. */
gboolean mosaic_grid_position_at(const MosaicGrid *grid, int step, double x, double y, MosaicCellId *position);

/* The box that a position's mask and tile fill, whether or not a cell is there. It may reach outside the picture. */
MosaicArea mosaic_grid_box(const MosaicGrid *grid, MosaicCellId cell);

MosaicFootprint mosaic_grid_footprint(const MosaicGrid *grid, int index);

/* Whether a cell lies inside `area` and the visible picture, and under no larger cell. */
gboolean mosaic_grid_shows_whole(const MosaicGrid *grid, int index, MosaicRect area);

/* The positions of a step whose masks touch `area`, whether or not cells are there, as MosaicCellId. */
GArray *mosaic_grid_positions_in(const MosaicGrid *grid, int step, MosaicArea area);

/* Fills the one-band `stencil`, which stands for the cell's box, with 1 where a pixel is inside both the mask and the
 * visible picture and 0 elsewhere. At least one pixel is 1. Safe from any thread. */
void mosaic_grid_stencil(const MosaicGrid *grid, int index, MosaicPicture *stencil);

/* The shape in use: a mask of one pixel if the cells are plain squares or rectangles. */
const MosaicShape *mosaic_grid_shape(const MosaicGrid *grid);
