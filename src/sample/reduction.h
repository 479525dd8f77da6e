/* How one class's cells and tiles are reduced, and the order of their pixels in a row. */
#pragma once

#include "sample/sample.h"

typedef struct {
  MosaicMetric metric;
  MosaicAllowance allowance;
  int width, height; /* the reduced picture */
  int samples;       /* in a row, with the padding */
  int *pixels;       /* by sample, for the first width × height. NULL for the eye metric, which has its own order */
} Reduction;

/* Fails if `rows` such rows would not fit in memory. */
gboolean mosaic_reduction_choose(Reduction *reduction, const MosaicCellClass *cells, const MosaicSampling *sampling,
                                 gint64 rows, GError **error);
void mosaic_reduction_clear(Reduction *reduction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reduction, mosaic_reduction_clear)

/* Each sample's weight, from a one-band stencil of the reduced size. */
void mosaic_reduction_weigh(const Reduction *reduction, const MosaicPicture *stencil, guint8 *weights);

/* Room for `count` rows. Free the values with g_aligned_free. */
MosaicRows mosaic_reduction_rows(const Reduction *reduction, int count);
