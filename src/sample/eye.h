/* The eye metric: a cell as it is seen from four distances. Each view has the same weight, and colours are compared in
 * a space where plain distance is close to CIEDE2000. */
#pragma once

#include "sample/reduction.h"

enum { EYE_SAMPLES = 96 };

void mosaic_eye_weigh(const guint8 stencil[MOSAIC_VIEW_PIXELS], guint8 weights[EYE_SAMPLES]);

/* Writes a cell's row or a tile's. It changes the views. */
void mosaic_eye_row(const MosaicAllowance *allowance, MosaicViews *views, gboolean is_cell, gint16 *row);
