/* The inside of the renderer: one block of a mosaic while its cells are painted. */
#pragma once

#include "render/guide.h"
#include "render/outline.h"
#include "render/render.h"
#include "render/tile-cache.h"

#define MOSAIC_BLOCK_SIDE 256
#define MOSAIC_FULL_WEIGHT 128

/* Where a class's photos end, and where the grout round them does. */
typedef struct {
  MosaicOutline *inner, *outer;
} MosaicBorders;

struct MosaicRenderer {
  MosaicScene scene;
  MosaicTileCache *tiles;
  MosaicPyramid *pyramid; /* of the main picture */
  MosaicGuide *guide;
  _Atomic guint32 *specks; /* each cell as one pixel, once known; for shapes */
  pthread_mutex_t lock;
  MosaicBorders *borders; /* by class */
};

/* The planes hold the block's pixels in packed rows. */
typedef struct {
  MosaicRenderer *renderer;
  const MosaicGrid *grid;
  MosaicTask *task;
  int width, height;       /* of the whole mosaic */
  double scale_x, scale_y; /* of that over the main picture */
  MosaicRect block;
  guint8 *colours; /* RGB: the mean of the photos in each pixel */
  guint8 *weights; /* how much of the pixel they cover */
  guint8 *visible; /* NULL if all is */
  guint8 *picture; /* the main picture, if `has_picture` */
  gboolean has_picture;
  guint8 *tile; /* what mosaic_canvas_fetch gives */
  guint8 *mask; /* if `has_mask`, the alpha of each of those bytes */
  gboolean has_mask;
  GArray *wanted; /* unless NULL, fetching gives no pixels, and only notes here each MosaicTileKey that it needs */
} MosaicCanvas;

/* For blocks of up to `pixels` pixels. */
MosaicCanvas mosaic_canvas_new(MosaicRenderer *renderer, int width, int height, int pixels, MosaicTask *task);
void mosaic_canvas_clear(MosaicCanvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicCanvas, mosaic_canvas_clear)

void mosaic_canvas_begin(MosaicCanvas *canvas, MosaicRect block);

/* Adds the overlay and the background, and writes the block into `output`, which shows `region`. */
void mosaic_canvas_finish(MosaicCanvas *canvas, MosaicPicture *output, MosaicRect region);

/* Where a pixel of the mosaic is in the planes. */
static inline int mosaic_canvas_offset(const MosaicCanvas *canvas, int x, int y) {
  return (y - canvas->block.y) * canvas->block.width + x - canvas->block.x;
}

/* The part of the main picture that the block shows, once it is widened by `margin` pixels. */
MosaicArea mosaic_canvas_area(const MosaicCanvas *canvas, double margin);

/* The block's part of the main picture, as RGB. */
const guint8 *mosaic_canvas_picture(MosaicCanvas *canvas);

/* Keeps transparency from clipping pixels of a cell that was turned on where nothing is visible. */
static inline void mosaic_canvas_reveal(MosaicCanvas *canvas, int index, int offset, int count) {
  if (canvas->visible && mosaic_grid_cell(canvas->grid, index)->visibility == MOSAIC_CELL_FORCED)
    memset(canvas->visible + offset, 255, count);
}

/* Puts a cell's pixels in `canvas->tile`, mirrored and adjusted, one run after another. Its photo fills `frame`, and
 * its edge pixels go on outside that. `runs` has one for each row of `part`, which is in the block; all are in the
 * mosaic's pixels. */
gboolean mosaic_canvas_fetch(MosaicCanvas *canvas, int index, MosaicRect frame, MosaicRect part, const MosaicRun *runs,
                             GError **error);

/* What is left of the weight of the fetched pixel with this number, where a cut-out lets the background through. */
static inline int mosaic_canvas_masked(const MosaicCanvas *canvas, int pixel, int weight) {
  return canvas->has_mask ? (weight * canvas->mask[3 * pixel] + 127) / 255 : weight;
}

gboolean mosaic_canvas_paint(MosaicCanvas *canvas, GError **error);
/* Each paints all the cells in the block: plain rectangles on whole pixels, or any shape. */
gboolean mosaic_paint_rectangles(MosaicCanvas *canvas, GError **error);
gboolean mosaic_paint_shapes(MosaicCanvas *canvas, GError **error);
