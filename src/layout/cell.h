/* What every layout yields, and all that the rest of the engine knows of it. */
#pragma once

#include "base/picture.h"
#include "layout/footprint.h"

/* A cell's name, for people to type. In a layout of rows, `col` counts the cells of its own row. */
typedef struct {
  int step, col, row;
} MosaicCellId;

/* Both take pointers to MosaicCellId, as a GHashTable wants. */
guint mosaic_cell_id_hash(gconstpointer key);
gboolean mosaic_cell_id_equal(gconstpointer first, gconstpointer second);

enum { MOSAIC_FLIP_ACROSS = 1, MOSAIC_FLIP_DOWN = 2 };

/* A box in whole units of a class, and how the silhouette in it is mirrored. Every question of overlap is settled in
 * these, and only the answers are scaled: that is why cells that meet do so at any size. */
typedef struct {
  gint64 x, y;
  int width, height;
  int flips;
} MosaicPlace;

/* In the same units. The right and bottom edges are outside. */
typedef struct {
  gint64 left, top, right, bottom;
} MosaicBounds;

typedef enum {
  MOSAIC_CELL_WHOLE,  /* its box is all inside the visible picture */
  MOSAIC_CELL_CUT,    /* by the picture's edge or by transparency */
  MOSAIC_CELL_FORCED, /* an edit turned it on where nothing is visible */
} MosaicCellVisibility;

typedef struct {
  MosaicArea box; /* that its photo fills, in pixels of the main picture. It may reach outside that */
  MosaicPlace place;
  MosaicFootprint footprint;
  MosaicCellId name;
  guint8 class_index;
  guint8 visibility; /* a MosaicCellVisibility */
} MosaicCell;

/* Cells of about one size, that take one kind of photo. An earlier class lies over a later one, and within a class a
 * later cell over an earlier one. */
typedef struct {
  int first, count;               /* among the grid's cells; there may be none */
  double cell_width, cell_height; /* for which photos are cropped and compared */
  double unit_x, unit_y;          /* of its places, in pixels of the main picture */
  int kind;
  gboolean is_featured; /* its one cell shows a chosen photo large */
  int host;             /* the class whose tiles it is compared with: itself, unless it is featured */
} MosaicCellClass;
