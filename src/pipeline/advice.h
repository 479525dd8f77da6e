/* What to know of a mosaic before paying for its print. */
#pragma once

#include "pipeline/result.h"

/* The width of its largest tiles on the print, in millimetres; 0 unless it has a size on paper. */
double mosaic_result_tile_millimetres(const MosaicResult *result);

/* Translated sentences about tiles or faces that are too small, and faces that are cut off; NULL if all is well. It
 * needs no plan. */
char *mosaic_result_advise(const MosaicResult *result);
