/* A shape repeated over the plane, in whole pixels of its mask. */
#pragma once

#include "layout/shape.h"
#include "layout/silhouette.h"

#define MOSAIC_FIRST_POSITION (-2)

typedef struct {
  int col, row;
} MosaicPosition;

/* From `first` to `last`, both included. */
typedef struct {
  MosaicPosition first, last;
} MosaicRange;

static inline gboolean mosaic_range_holds(MosaicRange range, int col, int row) {
  return col >= range.first.col && col <= range.last.col && row >= range.first.row && row <= range.last.row;
}

typedef struct {
  MosaicShape *shape;
  MosaicSilhouette silhouette;
  gint64 period_x, period_y; /* two columns, and two rows */
  MosaicPlace places[2][2];  /* of rows and columns 0 and 1 */
} MosaicLattice;

/* `shape` has been checked; NULL gives plain squares. */
MosaicLattice *mosaic_lattice_new(const MosaicShape *shape);
void mosaic_lattice_free(MosaicLattice *lattice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLattice, mosaic_lattice_free)

static inline MosaicPlace mosaic_lattice_place(const MosaicLattice *lattice, int col, int row) {
  MosaicPlace place = lattice->places[row & 1][col & 1];
  place.x += (col >> 1) * lattice->period_x;
  place.y += (row >> 1) * lattice->period_y;
  return place;
}

/* Holds every position whose box meets `bounds`, and perhaps a few more. It is not cut off at the first position. */
MosaicRange mosaic_lattice_range(const MosaicLattice *lattice, MosaicBounds bounds);

/* Calls `visit` for each position whose mask has the pixel, in no special order. */
void mosaic_lattice_visit(const MosaicLattice *lattice, gint64 x, gint64 y,
                          void (*visit)(MosaicPosition position, gpointer data), gpointer data);

/* The positions at half the size whose masks overlap that of column 0 or 1 and row 0 or 1, as MosaicPosition. Two
 * columns further on they are four further on, and so with rows. */
GArray *mosaic_lattice_children(const MosaicLattice *lattice, int col, int row);

/* How many of the pixels of two columns by two rows are under a mask. */
gint64 mosaic_lattice_covered(const MosaicLattice *lattice);
