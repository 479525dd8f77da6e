/* Rows for the metrics that compare pixel with pixel. */
#pragma once

#include "sample/reduction.h"

/* To the nearest 1/MOSAIC_UNIT. */
MOSAIC_SHARED gint16 mosaic_sample_value(float value) {
  return (gint16)(gint32)(value * MOSAIC_UNIT + copysignf(0.5f, value));
}

/* Writes the row of a reduced three-band picture. `stencil` is read only to allow for colour adjustment. */
void mosaic_pixel_row(const Reduction *reduction, const MosaicPicture *reduced, const MosaicPicture *stencil,
                      gboolean mirrored, gint16 *row);
