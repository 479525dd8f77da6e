#include "render/raster.h"

enum { SIDE = 8 };

MosaicRaster mosaic_raster_of(const MosaicGrid *grid, int step, int width, int height) {
  const MosaicGridLevel *level = &grid->levels[step];
  return (MosaicRaster){grid->lattice, level->unit_x * SIDE * width / grid->width,
                        grid->height / (level->unit_y * SIDE * height)};
}

MosaicRect mosaic_raster_extent(const MosaicRaster *raster, MosaicPlace place, double margin, MosaicRect region) {
  double across = raster->samples_per_unit / SIDE, down = 1 / (raster->units_per_sample * SIDE);
  int side = raster->lattice->side;
  MosaicArea box = {(double)place.x * across - margin - region.x, (double)place.y * down - margin - region.y,
                    side * across + 2 * margin, side * down + 2 * margin};
  MosaicRect extent = mosaic_pixels_under(box, region.width, region.height);
  return (MosaicRect){region.x + extent.x, region.y + extent.y, extent.width, extent.height};
}

/* One row of samples in a row of pixels. Each pixel first gathers how it differs from the one before. */
typedef struct {
  guint64 *changes;
  guint64 bits; /* the row's, in each pixel */
  double samples_per_unit, first, count;
} Line;

/* Turns over every sample whose centre is to the right of `x`, which is in the lattice's pixels. */
static inline void cross(const Line *line, double x) {
  double position = x * line->samples_per_unit + 0.5 - line->first;
  unsigned sample = (int)MIN(MAX(position, 0), line->count);
  guint64 part = line->bits << sample % SIDE & line->bits;
  line->changes[sample / SIDE] ^= part;
  line->changes[sample / SIDE + 1] ^= line->bits ^ part;
}

static inline void cross_mask(const Line *line, const MosaicLattice *lattice, MosaicPlace place, double y) {
  gint64 row = (gint64)y - place.y;
  if (row < 0 || row >= lattice->side)
    return;
  int count;
  const MosaicRun *runs = mosaic_lattice_runs(lattice, place.flips, (int)row, &count);
  for (int i = 0; i < count; i++) {
    cross(line, (double)(place.x + runs[i].start));
    cross(line, (double)(place.x + runs[i].end));
  }
}

static inline void cross_outline(const Line *line, const MosaicOutline *outline, int side, MosaicPlace place,
                                 double y) {
  float down = (float)(place.flips & MOSAIC_FLIP_DOWN ? (double)(place.y + side) - y : y - (double)place.y);
  gboolean mirrored = place.flips & MOSAIC_FLIP_ACROSS;
  double left = (double)(place.x + (mirrored ? side : 0)), direction = mirrored ? -1 : 1;
  int count;
  const MosaicEdge *edges = mosaic_outline_edges(outline, down, &count);
  for (int i = 0; i < count; i++)
    if (down >= edges[i].top && down < edges[i].bottom)
      cross(line, left + direction * (edges[i].x + (down - edges[i].top) * edges[i].slope));
}

void mosaic_raster_row(const MosaicRaster *raster, const MosaicOutline *outline, MosaicPlace place, int x, int y,
                       int count, guint64 *samples) {
  memset(samples, 0, (count + 2) * sizeof *samples);
  Line line = {samples, 0xFF, raster->samples_per_unit, (double)x * SIDE, (double)count * SIDE};
  for (int row = 0; row < SIDE; row++, line.bits <<= SIDE) {
    double down = ((double)y * SIDE + row + 0.5) * raster->units_per_sample;
    if (outline)
      cross_outline(&line, outline, raster->lattice->side, place, down);
    else
      cross_mask(&line, raster->lattice, place, down);
  }
  for (int i = 1; i < count; i++)
    samples[i] ^= samples[i - 1];
}
