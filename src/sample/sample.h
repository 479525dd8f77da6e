/* Turns the library and the main picture into the rows of samples that backends compare. Tiles and cells are separate
 * values, so that a change to one keeps the other. */
#pragma once

#include "colour/correction.h"
#include "layout/grid.h"
#include "library/variants.h"
#include "match/job.h"
#include "mosaic/tiles.h"

typedef enum {
  MOSAIC_SCHEME_NONE,
  MOSAIC_SCHEME_COMPLEMENTARY,
  MOSAIC_SCHEME_TRIADIC,
  MOSAIC_SCHEME_COMPOUND,
  MOSAIC_SCHEME_TETRADIC,
  MOSAIC_SCHEME_ANALOGOUS,
} MosaicScheme;

typedef struct {
  MosaicMetric metric;
  int detail;                  /* percent */
  MosaicCorrection correction; /* that drawing will make */
  MosaicVariantSet variants;
  gboolean keeps_heads; /* as in MosaicFraming */
  MosaicScheme scheme;
} MosaicSampling;

/* Refuses samples that would not fit in memory, without making any. */
gboolean mosaic_samples_check(const MosaicLibrary *library, const MosaicGrid *grid, const MosaicSampling *sampling,
                              GError **error);

/* Both are counted, and never changed. */
typedef struct MosaicTileSamples MosaicTileSamples;
typedef struct MosaicCellSamples MosaicCellSamples;

/* Returns a new reference to `previous`, which may be NULL, if that already holds what is asked for. */
MosaicTileSamples *mosaic_tile_samples_new(MosaicLibrary *library, const MosaicGrid *grid,
                                           const MosaicSampling *sampling, MosaicTileSamples *previous,
                                           MosaicTask *task, GError **error);
MosaicTileSamples *mosaic_tile_samples_ref(MosaicTileSamples *tiles);
void mosaic_tile_samples_unref(MosaicTileSamples *tiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTileSamples, mosaic_tile_samples_unref)

/* For each photo of a class's job, its index in the library. */
const int *mosaic_tile_samples_photos(const MosaicTileSamples *tiles, int class_index);

MosaicCellSamples *mosaic_cell_samples_new(const MosaicPicture *picture, const MosaicGrid *grid,
                                           const MosaicSampling *sampling, MosaicTask *task, GError **error);
void mosaic_cell_samples_unref(MosaicCellSamples *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicCellSamples, mosaic_cell_samples_unref)

/* One class's job, whose photos are those of its kind. It borrows from both; with `tiles` NULL it has only its cells.
 */
MosaicJob mosaic_samples_job(const MosaicTileSamples *tiles, const MosaicCellSamples *cells, int class_index);
