/* The matching problem of one class of cells, as plain arrays. A backend sees no pictures, shapes or files: a cell and
 * a tile are each a row of colour samples, and a stencil says how much each sample of a cell counts. */
#pragma once

#include "colour/distance.h"
#include "layout/footprint.h"

#include <glib.h>

G_BEGIN_DECLS

/* The number of samples in a row is a multiple of this; the padding has no weight. */
#define MOSAIC_SAMPLE_MULTIPLE 16
/* No stencil weighs a sample more. */
#define MOSAIC_MAX_WEIGHT 16

/* `count` rows, each three planes of `samples` values in 1/MOSAIC_UNIT. Samples are ordered so that each quarter,
 * sixteenth or sixty-fourth of a row is a compact patch of the cell: that makes bounds on such runs tight. */
typedef struct {
  int count, samples;
  gint16 *values;
} MosaicRows;

typedef struct {
  MosaicFootprint footprint; /* of one size in all of a job's cells */
  int stencil;
} MosaicJobCell;

typedef struct {
  MosaicDistance distance;
  int photos, variants; /* tile t is variant t % variants of photo t / variants */
  MosaicRows tiles;

  int cell_count;
  const MosaicJobCell *cells; /* in the order of deciding: from the top, and then from the left */
  int hues;                   /* each cell has this many rows, one for each hue of the colour scheme */
  MosaicRows looks;           /* cell c's are c × hues and on */

  int stencil_count;
  const guint8 *stencils; /* `stencil_count` rows of `tiles.samples` weights; 0 is outside the mask or the picture */
} MosaicJob;

#define MOSAIC_NO_TILE (-1)

typedef struct {
  gint64 cost; /* in 1/MOSAIC_UNIT */
  int tile;    /* or MOSAIC_NO_TILE */
} MosaicChoice;

/* Worse than any real choice. */
#define MOSAIC_NO_CHOICE ((MosaicChoice){G_MAXINT64, MOSAIC_NO_TILE})

/* The lowest cost wins; a tie goes to the lowest photo, then the lowest variant. */
MOSAIC_SHARED gboolean mosaic_choice_beats(MosaicChoice choice, MosaicChoice other) {
  return choice.cost < other.cost || (choice.cost == other.cost && choice.tile < other.tile);
}

static inline gint16 *mosaic_rows_at(const MosaicRows *rows, int index) {
  return rows->values + (gsize)index * 3 * rows->samples;
}

static inline const guint8 *mosaic_job_stencil(const MosaicJob *job, int cell) {
  return job->stencils + (gsize)job->cells[cell].stencil * job->tiles.samples;
}

/* A photo in a cell. */
typedef struct {
  int cell, photo;
} MosaicPair;

/* Fails unless the job's arrays agree in length, and its cells are in order. */
gboolean mosaic_job_check(const MosaicJob *job, GError **error);

/* The cost of one tile in one cell before penalties: the definition that every backend must equal. */
gint64 mosaic_job_cost(const MosaicJob *job, int cell, int tile);

G_END_DECLS
