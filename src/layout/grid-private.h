/* The inside of a grid, for src/layout and for the renderer. */
#pragma once

#include "base/limits.h"
#include "layout/grid.h"
#include "layout/lattice.h"

#include <math.h>

typedef struct {
  int first, count;
  double cell_width, cell_height;
  double unit_x, unit_y; /* the size of a pixel of the mask in the main picture */
  MosaicBounds picture;  /* the mask's pixels that meet the main picture */
  MosaicRange range;     /* no cell lies outside it */
  int *row_starts;       /* each row's first cell, and one more; NULL if the step has no cells */
} MosaicGridLevel;

typedef enum {
  MOSAIC_CELL_WHOLE,  /* its box is all inside the visible picture */
  MOSAIC_CELL_CUT,    /* by the picture's edge or by transparency */
  MOSAIC_CELL_FORCED, /* an edit turned it on where nothing is visible */
} MosaicCellKind;

typedef struct MosaicMaskCopy MosaicMaskCopy;

struct MosaicGrid {
  int width, height;
  MosaicLattice *lattice;
  MosaicPicture *visible; /* the main picture's transparency and the kept area in one; NULL if all is visible */
  int step_count;
  MosaicGridLevel levels[MOSAIC_MAX_SIZE_STEPS + 1];
  GArray *cells;                         /* MosaicCellId */
  GByteArray *kinds;                     /* MosaicCellKind */
  GArray *holes;                         /* MosaicCellId: the cells that edits turned off */
  _Atomic(MosaicMaskCopy *) mask_copies; /* a cache for stencils */
};

/* The mask's pixels that meet the part of `area` inside the main picture. */
MosaicBounds mosaic_grid_bounds(const MosaicGrid *grid, int step, MosaicArea area);

/* The positions whose boxes may meet `bounds`. */
MosaicRange mosaic_grid_range(const MosaicGrid *grid, MosaicBounds bounds);

/* The pixels of a picture of this size that `area` meets. */
MosaicRect mosaic_pixels_under(MosaicArea area, int width, int height);

/* As mosaic_grid_cell_at, but blind to transparency. The point is inside the picture. */
int mosaic_grid_uppermost(const MosaicGrid *grid, double x, double y);

/* Whether an edit turned off a cell that would be there. */
gboolean mosaic_grid_is_hole(const MosaicGrid *grid, MosaicCellId cell);

/* The first of `limit` pixels whose centre is at or past `edge`. */
static inline int mosaic_pixel_from(double edge, int limit) {
  return (int)ceil(CLAMP(edge - 0.5, 0, limit));
}

/* Whether a position's box is all inside the main picture. */
gboolean mosaic_grid_holds(const MosaicGrid *grid, MosaicCellId cell);

/* Whether a cell shows only where the picture is visible, and that is not everywhere. */
static inline gboolean mosaic_grid_is_clipped(const MosaicGrid *grid, int index) {
  return grid->visible && grid->kinds->data[index] == MOSAIC_CELL_CUT;
}

void mosaic_mask_copies_free(MosaicMaskCopy *copies);
