/* Draws any rectangle of a sheet: the mosaic, its border and its caption. */
#pragma once

#include "export/sheet.h"

typedef struct {
  MosaicRenderer *renderer; /* borrowed */
  MosaicSheet sheet;
  MosaicPicture *ink; /* of the caption, to be stretched over its box; or NULL */
} MosaicDrawing;

MosaicDrawing mosaic_drawing_new(MosaicRenderer *renderer, const MosaicSheet *sheet);
/* The same sheet in `factor` times as many pixels a side. */
MosaicDrawing mosaic_drawing_scaled(const MosaicDrawing *drawing, double factor);
void mosaic_drawing_clear(MosaicDrawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicDrawing, mosaic_drawing_clear)

/* `region` lies on the sheet. As mosaic_render, it runs on the calling thread. */
MosaicPicture *mosaic_drawing_draw(const MosaicDrawing *drawing, MosaicRect region, MosaicTask *task, GError **error);

/* On all threads, and in three bands. `ground` shows where the sheet is transparent, and beyond its edges. */
MosaicPicture *mosaic_drawing_flatten(const MosaicDrawing *drawing, MosaicRect region, const guint8 ground[3],
                                      MosaicTask *task, GError **error);

/* The colour of a caption on this background. */
const guint8 *mosaic_caption_colour(const guint8 background[4]);
