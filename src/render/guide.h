/* What drawing needs to know of a grid over its main picture, whatever the plan and the look. Each part is worked out
 * when it is first needed. */
#pragma once

#include "colour/views.h"
#include "layout/grid.h"
#include "render/field.h"
#include "render/pyramid.h"

/* Counted, and safe to use from any thread. */
typedef struct MosaicGuide MosaicGuide;

MosaicGuide *mosaic_guide_new(MosaicPicture *picture, MosaicGrid *grid);
MosaicGuide *mosaic_guide_ref(MosaicGuide *guide);
void mosaic_guide_unref(MosaicGuide *guide);

const MosaicField *mosaic_guide_field(MosaicGuide *guide);

MosaicPacking mosaic_guide_packing(MosaicGuide *guide);

/* How much of each pixel of `region` is in the visible picture, 0–255, for a grid where not all is. */
void mosaic_guide_visibility(MosaicGuide *guide, int width, int height, MosaicRect region, guint8 *levels);

/* A cell's mean colour less that of a tile that fills its box: both in linear light, under the cell's stencil. */
MosaicColour mosaic_guide_difference(MosaicGuide *guide, int index, const MosaicPicture *tile, gboolean mirrored);

/* A cell's part of the main picture from four distances, and the stencil of the finest. */
void mosaic_guide_views(MosaicGuide *guide, int index, MosaicViews *views, guint8 stencil[MOSAIC_VIEW_PIXELS]);
