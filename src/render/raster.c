#include "render/raster.h"

enum { SIDE = 8 };

MosaicRaster mosaic_raster_of(const MosaicGrid *grid, int class_index, int width, int height) {
  const MosaicCellClass *cells = mosaic_grid_class(grid, class_index);
  MosaicRect picture = mosaic_grid_extent(grid);
  return (MosaicRaster){mosaic_grid_silhouette(grid), cells->unit_x * SIDE * width / picture.width,
                        picture.height / (cells->unit_y * SIDE * height)};
}

MosaicRect mosaic_raster_extent(const MosaicRaster *raster, MosaicPlace place, double margin, MosaicRect region) {
  double across = raster->samples_per_unit / SIDE, down = 1 / (raster->units_per_sample * SIDE);
  MosaicArea box = {(double)place.x * across - margin - region.x, (double)place.y * down - margin - region.y,
                    place.width * across + 2 * margin, place.height * down + 2 * margin};
  MosaicRect extent = mosaic_pixels_under(box, region.width, region.height);
  return (MosaicRect){region.x + extent.x, region.y + extent.y, extent.width, extent.height};
}

static void add_crossing(MosaicCrossings *crossings, double x, guint64 bits) {
  if (crossings->count == crossings->room) {
    crossings->room = 2 * crossings->room + 512;
    crossings->items = g_renew(MosaicCrossing, crossings->items, crossings->room);
  }
  crossings->items[crossings->count++] = (MosaicCrossing){x, bits};
}

static void cross_mask(MosaicCrossings *crossings, const MosaicSilhouette *silhouette, MosaicPlace place, double y,
                       guint64 bits) {
  gint64 row = (gint64)y - place.y;
  if (row < 0 || row >= place.height)
    return;
  int count;
  const MosaicRun *runs = mosaic_silhouette_runs(silhouette, place.flips, (int)row, &count);
  for (int i = 0; i < count; i++) {
    add_crossing(crossings, runs[i].start, bits);
    add_crossing(crossings, runs[i].end, bits);
  }
}

static void cross_outline(MosaicCrossings *crossings, const MosaicOutline *outline, int side, MosaicPlace place,
                          double y, guint64 bits) {
  float down = (float)(place.flips & MOSAIC_FLIP_DOWN ? (double)(place.y + side) - y : y - (double)place.y);
  int count;
  const MosaicEdge *edges = mosaic_outline_edges(outline, down, &count);
  for (int i = 0; i < count; i++)
    if (down >= edges[i].top && down < edges[i].bottom) {
      double x = edges[i].x + (down - edges[i].top) * edges[i].slope;
      add_crossing(crossings, place.flips & MOSAIC_FLIP_ACROSS ? side - x : x, bits);
    }
}

void mosaic_crossings_find(MosaicCrossings *crossings, const MosaicRaster *raster, const MosaicOutline *outline,
                           MosaicPlace place, MosaicRect part) {
  crossings->top = part.y;
  crossings->row_starts = g_renew(int, crossings->row_starts, part.height + 1);
  crossings->row_starts[0] = crossings->count = 0;
  for (int y = 0; y < part.height; y++) {
    guint64 bits = 0xFF;
    for (int row = 0; row < SIDE; row++, bits <<= SIDE) {
      double down = ((double)(part.y + y) * SIDE + row + 0.5) * raster->units_per_sample;
      if (outline)
        cross_outline(crossings, outline, raster->silhouette->side, place, down, bits);
      else
        cross_mask(crossings, raster->silhouette, place, down, bits);
    }
    crossings->row_starts[y + 1] = crossings->count;
  }
}

void mosaic_crossings_clear(MosaicCrossings *crossings) {
  g_free(crossings->row_starts);
  g_free(crossings->items);
}

/* Each crossing turns over the samples whose centres are to its right. A pixel first gathers how it differs from the
 * one before. */
void mosaic_raster_row(const MosaicRaster *raster, const MosaicCrossings *crossings, MosaicPlace place, int x, int y,
                       int count, guint64 *restrict samples) {
  memset(samples, 0, (count + 2) * sizeof *samples);
  double left = (double)place.x, scale = raster->samples_per_unit;
  gint64 first = (gint64)x * SIDE, last = (gint64)count * SIDE;
  const int *starts = crossings->row_starts + (y - crossings->top);
  for (int i = starts[0]; i < starts[1]; i++) {
    MosaicCrossing crossing = crossings->items[i];
    gint64 position = (gint64)((left + crossing.x) * scale + 0.5) - first;
    guint64 sample = MIN(MAX(position, 0), last), part = crossing.bits << sample % SIDE & crossing.bits;
    samples[sample / SIDE] ^= part;
    samples[sample / SIDE + 1] ^= crossing.bits ^ part;
  }
  for (int i = 1; i < count; i++)
    samples[i] ^= samples[i - 1];
}
