#include "match/job.h"

#include "mosaic/base.h"

static const char *fault_of(const MosaicJob *job) {
  if (job->photos < 1 || job->variants < 1 || job->tiles.count != (gint64)job->photos * job->variants)
    return "the number of tiles is not photos × variants";
  if (job->cell_count < 0 || job->hues < 1 || job->looks.count != (gint64)job->cell_count * job->hues)
    return "the number of looks is not cells × hues";
  if (job->tiles.samples != job->looks.samples)
    return "cells and tiles differ in length";
  if (job->tiles.samples < 1 || job->tiles.samples % MOSAIC_SAMPLE_MULTIPLE != 0)
    return "the rows are not padded";
  for (int i = 0; i < job->cell_count; i++) {
    const MosaicJobCell *cell = &job->cells[i];
    if (cell->stencil < 0 || cell->stencil >= job->stencil_count)
      return "a cell has no stencil";
    MosaicFootprint own = cell->footprint, before = i > 0 ? cell[-1].footprint : own;
    if (own.width < 1 || own.height < 1 || own.width != before.width || own.height != before.height)
      return "the cells are not of one size";
    if (i > 0 && (own.y < before.y || (own.y == before.y && own.x <= before.x)))
      return "the cells are out of order";
  }
  return NULL;
}

gboolean mosaic_job_check(const MosaicJob *job, GError **error) {
  /* Only a programming error gets here, so the text is not translated. */
  const char *fault = fault_of(job);
  return !fault || mosaic_fail(error, MOSAIC_ERROR_INPUT, "Inconsistent matching job: %s.", fault);
}

gint64 mosaic_job_cost(const MosaicJob *job, int cell, int tile) {
  int samples = job->tiles.samples;
  const guint8 *weights = mosaic_job_stencil(job, cell);
  const gint16 *tile_row = mosaic_rows_at(&job->tiles, tile);
  gint64 lowest = G_MAXINT64;
  for (int hue = 0; hue < job->hues; hue++) {
    const gint16 *look = mosaic_rows_at(&job->looks, cell * job->hues + hue);
    gint64 cost = 0;
    for (int i = 0; i < samples; i++)
      if (weights[i])
        cost += weights[i] * mosaic_pixel_cost(job->distance, mosaic_sample_at(look, samples, i),
                                               mosaic_sample_at(tile_row, samples, i));
    lowest = MIN(lowest, cost);
  }
  return lowest;
}
