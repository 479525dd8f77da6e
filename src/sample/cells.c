#include "base/parallel.h"
#include "colour/hue.h"
#include "image/light-patch.h"
#include "mosaic/i18n.h"
#include "sample/classes.h"
#include "sample/eye.h"
#include "sample/row.h"

typedef struct {
  int first, count; /* among the grid's cells */
  Reduction reduction;
  MosaicJobCell *cells;
  MosaicRows looks;
  GArray *stencils; /* each a row of weights */
} ClassCells;

struct MosaicCellSamples {
  MosaicMetric metric;
  int hues;
  int class_count;
  ClassCells classes[];
};

static const struct {
  int count;
  int degrees[4];
} schemes[] = {
    [MOSAIC_SCHEME_NONE] = {1, {0}},
    [MOSAIC_SCHEME_COMPLEMENTARY] = {2, {0, 180}},
    [MOSAIC_SCHEME_TRIADIC] = {3, {0, 120, 240}},
    [MOSAIC_SCHEME_COMPOUND] = {3, {0, 150, 210}},
    [MOSAIC_SCHEME_TETRADIC] = {4, {0, 90, 180, 270}},
    [MOSAIC_SCHEME_ANALOGOUS] = {4, {0, 30, 60, 90}},
};

typedef struct {
  const MosaicPicture *picture;
  MosaicPicture *turned;
  int degrees;
} Turning;

static gboolean turn_row(gint64 y, int worker, gpointer data, GError **error) {
  const Turning *turning = data;
  for (int x = 0; x < turning->picture->width; x++)
    mosaic_turn_hue(mosaic_picture_at(turning->picture, x, (int)y), turning->degrees,
                    mosaic_picture_at(turning->turned, x, (int)y));
  return TRUE;
}

typedef struct {
  const MosaicPicture *picture;
  const MosaicGrid *grid;
  ClassCells *own;
  int hue, hues, batch;
  MosaicTask *task;
} Sampler;

static gboolean sample_cells(gint64 batch, int worker, gpointer data, GError **error) {
  const Sampler *sampler = data;
  const ClassCells *own = sampler->own;
  const Reduction *reduction = &own->reduction;
  g_autoptr(MosaicPicture) reduced = mosaic_picture_new(reduction->width, reduction->height, 3);
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new(reduction->width, reduction->height, 1);
  g_auto(MosaicLightPatch) patch = {0};
  int from = (int)batch * sampler->batch, to = MIN(from + sampler->batch, own->count);
  for (int cell = from; cell < to; cell++) {
    MosaicArea box = mosaic_grid_cell(sampler->grid, own->first + cell)->box;
    gint16 *row = mosaic_rows_at(&own->looks, cell * sampler->hues + sampler->hue);
    mosaic_grid_stencil(sampler->grid, own->first + cell, stencil);
    if (reduction->metric == MOSAIC_METRIC_EYE) {
      MosaicLightSum light[MOSAIC_VIEW_PIXELS];
      MosaicViews views;
      mosaic_light_patch_fill(&patch, sampler->picture, box);
      mosaic_light_patch_reduce(&patch, box, light);
      mosaic_views_take(&views, light, stencil->pixels, FALSE);
      mosaic_eye_row(&reduction->allowance, &views, TRUE, row);
    } else {
      mosaic_picture_average(sampler->picture, box, reduced);
      mosaic_pixel_row(reduction, reduced, stencil, FALSE, row);
    }
  }
  mosaic_task_advance(sampler->task, to - from);
  return TRUE;
}

/* Gives cells with equal stencils the same number. */
static gboolean place_cells(ClassCells *own, const MosaicGrid *grid, MosaicTask *task, GError **error) {
  g_autoptr(GHashTable) numbers =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new(own->reduction.width, own->reduction.height, 1);
  g_autoptr(GBytes) last = NULL;
  gsize length = mosaic_picture_bytes(stencil);
  int number = 0;
  for (int cell = 0; cell < own->count; cell++) {
    mosaic_grid_stencil(grid, own->first + cell, stencil);
    if (!last || memcmp(g_bytes_get_data(last, NULL), stencil->pixels, length) != 0) {
      if (!mosaic_task_continues(task, error))
        return FALSE;
      g_clear_pointer(&last, g_bytes_unref);
      last = g_bytes_new(stencil->pixels, length);
      number = GPOINTER_TO_INT(g_hash_table_lookup(numbers, last)) - 1;
      if (number < 0) {
        number = (int)own->stencils->len;
        g_hash_table_insert(numbers, g_bytes_ref(last), GINT_TO_POINTER(number + 1));
        g_array_set_size(own->stencils, number + 1);
        mosaic_reduction_weigh(&own->reduction, stencil,
                               (guint8 *)own->stencils->data + (gsize)number * own->reduction.samples);
      }
    }
    own->cells[cell] = (MosaicJobCell){mosaic_grid_cell(grid, own->first + cell)->footprint, number};
  }
  return TRUE;
}

static gboolean prepare_class(ClassCells *own, const MosaicGrid *grid, const MosaicCellClass *cells,
                              const MosaicSampling *sampling, MosaicTask *task, GError **error) {
  int looks = cells->count * schemes[sampling->scheme].count;
  if (!mosaic_reduction_choose(&own->reduction, cells, sampling, looks, error))
    return FALSE;
  own->first = cells->first;
  own->count = cells->count;
  own->cells = g_new(MosaicJobCell, cells->count);
  own->looks = mosaic_reduction_rows(&own->reduction, looks);
  own->stencils = g_array_new(FALSE, FALSE, own->reduction.samples);
  return place_cells(own, grid, task, error);
}

static gboolean sample_classes(MosaicCellSamples *cells, const MosaicPicture *picture, const MosaicGrid *grid, int hue,
                               MosaicTask *task, GError **error) {
  enum { SAMPLES_A_BATCH = 16384 };
  for (ClassCells *own = cells->classes; own < cells->classes + cells->class_count; own++) {
    Sampler sampler = {picture, grid, own, hue, cells->hues, CLAMP(SAMPLES_A_BATCH / own->reduction.samples, 1, 16),
                       task};
    if (!mosaic_parallel_for(task, (own->count + sampler.batch - 1) / sampler.batch, sample_cells, &sampler, error))
      return FALSE;
  }
  return TRUE;
}

MosaicCellSamples *mosaic_cell_samples_new(const MosaicPicture *picture, const MosaicGrid *grid,
                                           const MosaicSampling *sampling, MosaicTask *task, GError **error) {
  int classes = mosaic_grid_class_count(grid);
  g_autoptr(MosaicCellSamples) cells = g_atomic_rc_box_alloc0(sizeof(MosaicCellSamples) + classes * sizeof(ClassCells));
  cells->metric = sampling->metric;
  cells->hues = schemes[sampling->scheme].count;
  cells->class_count = classes;
  mosaic_task_begin(task, _("Preparing cells"), (gint64)mosaic_grid_cell_count(grid) * cells->hues);
  for (int i = 0; i < classes; i++)
    if (!prepare_class(&cells->classes[i], grid, mosaic_grid_class(grid, i), sampling, task, error))
      return NULL;
  if (!sample_classes(cells, picture, grid, 0, task, error))
    return NULL;

  g_autoptr(MosaicPicture) turned = cells->hues > 1 ? mosaic_picture_new(picture->width, picture->height, 3) : NULL;
  for (int hue = 1; hue < cells->hues; hue++) {
    Turning turning = {picture, turned, schemes[sampling->scheme].degrees[hue]};
    if (!mosaic_parallel_for(task, picture->height, turn_row, &turning, error) ||
        !sample_classes(cells, turned, grid, hue, task, error))
      return NULL;
  }
  return g_steal_pointer(&cells);
}

static void clear_cells(gpointer data) {
  MosaicCellSamples *cells = data;
  for (ClassCells *own = cells->classes; own < cells->classes + cells->class_count; own++) {
    mosaic_reduction_clear(&own->reduction);
    g_free(own->cells);
    g_aligned_free(own->looks.values);
    g_clear_pointer(&own->stencils, g_array_unref);
  }
}

void mosaic_cell_samples_unref(MosaicCellSamples *cells) {
  g_atomic_rc_box_release_full(cells, clear_cells);
}

MosaicJob mosaic_samples_job(const MosaicTileSamples *tiles, const MosaicCellSamples *cells, int class_index) {
  const ClassCells *own = &cells->classes[class_index];
  MosaicJob job = {
      .distance = cells->metric == MOSAIC_METRIC_CIEDE2000 ? MOSAIC_DISTANCE_CIEDE2000 : MOSAIC_DISTANCE_EUCLIDEAN,
      .cell_count = own->count,
      .cells = own->cells,
      .hues = cells->hues,
      .looks = own->looks,
      .stencil_count = (int)own->stencils->len,
      .stencils = (const guint8 *)own->stencils->data,
  };
  if (tiles) {
    job.tiles = tiles->classes[class_index]->rows;
    job.photos = (int)tiles->classes[class_index]->photos->len;
    job.variants = job.tiles.count / MAX(job.photos, 1);
  }
  return job;
}
