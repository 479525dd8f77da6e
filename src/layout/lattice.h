/* A shape repeated over the plane, in whole pixels of its mask. Every question of overlap is settled here, in integers,
 * and only the answers are scaled: that is why a shape that tiles the plane does so at any size. */
#pragma once

#include "layout/shape.h"

#define MOSAIC_FIRST_POSITION (-2)

enum { MOSAIC_FLIP_ACROSS = 1, MOSAIC_FLIP_DOWN = 2, MOSAIC_FLIP_COUNT = 4 };

typedef struct {
  int col, row;
} MosaicPosition;

/* A position's mask: its top left, and how it is mirrored. */
typedef struct {
  gint64 x, y;
  int flips;
} MosaicPlace;

/* The right and bottom edges are outside. */
typedef struct {
  gint64 left, top, right, bottom;
} MosaicBounds;

/* From `first` to `last`, both included. */
typedef struct {
  MosaicPosition first, last;
} MosaicRange;

static inline gboolean mosaic_range_holds(MosaicRange range, int col, int row) {
  return col >= range.first.col && col <= range.last.col && row >= range.first.row && row <= range.last.row;
}

typedef struct {
  MosaicShape *shape;
  int side;
  gint64 period_x, period_y; /* two columns, and two rows */
  MosaicPlace places[2][2];  /* of rows and columns 0 and 1 */
  gboolean plain;            /* full squares, edge to edge; they are reduced to a mask of one pixel */
  int *row_starts;
  MosaicRun *runs[2]; /* as they are, and mirrored */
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

/* Row `y` of the mask once flipped, from left to right. */
static inline const MosaicRun *mosaic_lattice_runs(const MosaicLattice *lattice, int flips, int y, int *count) {
  int row = flips & MOSAIC_FLIP_DOWN ? lattice->side - 1 - y : y;
  *count = lattice->row_starts[row + 1] - lattice->row_starts[row];
  return lattice->runs[flips & MOSAIC_FLIP_ACROSS] + lattice->row_starts[row];
}

/* Holds every position whose box meets `bounds`, and perhaps a few more. It is not cut off at the first position. */
MosaicRange mosaic_lattice_range(const MosaicLattice *lattice, MosaicBounds bounds);

gboolean mosaic_lattice_touches(const MosaicLattice *lattice, MosaicPlace place, MosaicBounds bounds);

/* Calls `visit` for each position whose mask has the pixel, in no special order. */
void mosaic_lattice_visit(const MosaicLattice *lattice, gint64 x, gint64 y,
                          void (*visit)(MosaicPosition position, gpointer data), gpointer data);

/* The positions at half the size whose masks overlap that of column 0 or 1 and row 0 or 1, as MosaicPosition. Two
 * columns further on they are four further on, and so with rows. */
GArray *mosaic_lattice_children(const MosaicLattice *lattice, int col, int row);

/* How many of the pixels of two columns by two rows are under a mask. */
gint64 mosaic_lattice_covered(const MosaicLattice *lattice);
