/* The inside of a grid. */
#pragma once

#include "base/limits.h"
#include "layout/cell-index.h"
#include "layout/grid.h"
#include "layout/lattice.h"

enum { MOSAIC_MOST_CLASSES = MOSAIC_MAX_FEATURES + MOSAIC_MOST_KINDS };
G_STATIC_ASSERT(MOSAIC_MOST_CLASSES <= G_MAXUINT8 && MOSAIC_MAX_SIZE_STEPS < MOSAIC_MOST_KINDS);

/* Rounding must not let a box that ends on an edge reach over it. */
#define MOSAIC_EDGE_SLACK 1e-7

typedef struct MosaicMaskCopy MosaicMaskCopy;

/* MosaicCell, and a way to find one by its name. */
typedef struct {
  GArray *array;
  int *by_name; /* their indices in the order of their names; NULL if that is their own */
} MosaicCellList;

void mosaic_cell_list_sort_names(MosaicCellList *list);
int mosaic_cell_list_find(const MosaicCellList *list, MosaicCellId name);

struct MosaicGrid {
  int width, height;
  MosaicPicture *visible;
  MosaicKinds kinds;
  double tile_width, least_side;

  int class_count;
  MosaicCellClass classes[MOSAIC_MOST_CLASSES];
  MosaicCellList cells;
  GArray *holes;
  MosaicCellIndex *cell_indexes[MOSAIC_MOST_CLASSES], *hole_indexes[MOSAIC_MOST_CLASSES];
  _Atomic(MosaicMaskCopy *) mask_copies; /* a cache for stencils */

  /* Its positions: those of the lattice at each step, or the slots of a tiling. The featured classes come first. */
  MosaicLattice *lattice;
  int featured_count, step_count;
  MosaicTiling *tiling;
  MosaicCellList slots;
  MosaicCellIndex *slot_index; /* NULL if the positions are the lattice's */
};

static inline const MosaicCellClass *mosaic_grid_step_class(const MosaicGrid *grid, int step) {
  return &grid->classes[grid->featured_count + step];
}

/* The units of a class that meet the part of `area` inside the main picture, and those that meet all of it. */
MosaicBounds mosaic_grid_bounds(const MosaicGrid *grid, const MosaicCellClass *cells, MosaicArea area);
MosaicBounds mosaic_grid_picture_bounds(const MosaicGrid *grid, const MosaicCellClass *cells);

/* The one unit under a point inside the main picture. */
MosaicBounds mosaic_grid_point_bounds(const MosaicGrid *grid, const MosaicCellClass *cells, double x, double y);

/* The lattice's positions whose boxes may meet `bounds`. */
MosaicRange mosaic_grid_range(const MosaicGrid *grid, MosaicBounds bounds);

/* The cell that a position of the lattice would have, but for its visibility. */
MosaicCell mosaic_grid_lattice_cell(const MosaicGrid *grid, MosaicCellId position);

void mosaic_mask_copies_free(MosaicMaskCopy *copies);

/* The parts of building one, in the order in which they run. `edits` is from MosaicCellId to its last MosaicGridEdit.
 */

gboolean mosaic_steps_measure(MosaicGrid *grid, const MosaicGridOptions *options, GError **error);
gboolean mosaic_steps_add_cells(MosaicGrid *grid, const MosaicPicture *picture, const MosaicGridOptions *options,
                                GHashTable *edits, MosaicTask *task, GError **error);
/* Puts the featured cells before the lattice's, and drops those that they hide. */
void mosaic_overlay_add_cells(MosaicGrid *grid);

void mosaic_slots_measure(MosaicGrid *grid);
void mosaic_slots_add_cells(MosaicGrid *grid, GHashTable *edits);

/* Adds a cell, or a hole, or neither, as its visibility and its edit, which may be NULL, have it. */
void mosaic_grid_offer(MosaicGrid *grid, const MosaicCell *cell, const MosaicGridEdit *edit);

gboolean mosaic_fail_as_too_many_cells(GError **error);
