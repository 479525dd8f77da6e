#include "sample/reduction.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/memory.h"
#include "sample/eye.h"

static int reduced_side(double cell_side, int detail) {
  /* The nudge keeps a product that should be whole from falling just short of it. */
  return (int)CLAMP(floor(cell_side * detail / 100 + 1e-9), 1, G_MAXINT);
}

static int compare_columns(gconstpointer first, gconstpointer second, gpointer data) {
  int one = *(const int *)first, other = *(const int *)second, width = *(int *)data;
  return one % width != other % width ? one % width - other % width : one - other;
}

static int compare_rows(gconstpointer first, gconstpointer second, gpointer data) {
  return *(const int *)first - *(const int *)second;
}

/* Halves the pixels by rows and by columns in turn, so that each half, quarter, … of `room` samples is a patch. */
static void order_in_patches(int *pixels, int count, int room, int width, int depth) {
  enum { DEEPEST = 8 };
  if (count <= 1 || room % 2 != 0 || depth == DEEPEST)
    return;
  g_qsort_with_data(pixels, count, sizeof *pixels, depth % 2 ? compare_columns : compare_rows, &width);
  int front = MIN(count, room / 2);
  order_in_patches(pixels, front, room / 2, width, depth + 1);
  order_in_patches(pixels + front, count - front, room / 2, width, depth + 1);
}

static gboolean check_size(const Reduction *reduction, gint64 rows, GError **error) {
  double pixels = (double)reduction->width * reduction->height,
         bytes = MAX(pixels, reduction->samples) * 3 * sizeof(gint16) * (double)rows;
  if (pixels <= MOSAIC_MAX_MATCHED_PIXELS && rows <= G_MAXINT / 2 && bytes <= 0.6 * (double)mosaic_memory_limit())
    return TRUE;
  g_autofree char *size = g_format_size((guint64)MIN(bytes, 1e18));
  return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("Comparing %d × %d pixels a cell is too much: it would take %s of memory. Use a lower --detail, "
                       "a smaller --cell-size or fewer --variants."),
                     reduction->width, reduction->height, size);
}

gboolean mosaic_samples_check(const MosaicLibrary *library, const MosaicGrid *grid, const MosaicSampling *sampling,
                              GError **error) {
  int variants[MOSAIC_VARIANT_COUNT];
  gint64 tiles = (gint64)mosaic_library_count(library) * mosaic_variant_numbers(sampling->variants, variants);
  for (int i = 0; i < mosaic_grid_class_count(grid); i++) {
    const MosaicCellClass *cells = mosaic_grid_class(grid, i);
    g_auto(Reduction) reduction = {0};
    if (!mosaic_reduction_choose(&reduction, cells, sampling, cells->count > 0 ? MAX(tiles, cells->count) : 0, error))
      return FALSE;
  }
  return TRUE;
}

gboolean mosaic_reduction_choose(Reduction *reduction, const MosaicCellClass *cells, const MosaicSampling *sampling,
                                 gint64 rows, GError **error) {
  *reduction = (Reduction){.metric = sampling->metric};
  mosaic_correction_allow(sampling->correction, &reduction->allowance);
  if (sampling->metric == MOSAIC_METRIC_EYE) {
    reduction->width = reduction->height = MOSAIC_VIEW_SIDE;
    reduction->samples = EYE_SAMPLES;
    return check_size(reduction, rows, error);
  }

  reduction->width = reduced_side(cells->cell_width, sampling->detail);
  reduction->height = reduced_side(cells->cell_height, sampling->detail);
  if (!check_size(reduction, rows, error))
    return FALSE;

  /* A longer row is padded further, so that backends can cut it into 64 runs. */
  int count = reduction->width * reduction->height, multiple = count > 192 ? 64 : MOSAIC_SAMPLE_MULTIPLE;
  reduction->samples = (count + multiple - 1) / multiple * multiple;
  reduction->pixels = g_new(int, count);
  for (int i = 0; i < count; i++)
    reduction->pixels[i] = i;
  order_in_patches(reduction->pixels, count, reduction->samples, reduction->width, 0);
  return TRUE;
}

void mosaic_reduction_clear(Reduction *reduction) {
  g_clear_pointer(&reduction->pixels, g_free);
}

void mosaic_reduction_weigh(const Reduction *reduction, const MosaicPicture *stencil, guint8 *weights) {
  if (reduction->metric == MOSAIC_METRIC_EYE) {
    mosaic_eye_weigh(stencil->pixels, weights);
    return;
  }
  for (int i = 0; i < reduction->samples; i++)
    weights[i] = i < reduction->width * reduction->height ? stencil->pixels[reduction->pixels[i]] : 0;
}

MosaicRows mosaic_reduction_rows(const Reduction *reduction, int count) {
  return (MosaicRows){count, reduction->samples,
                      mosaic_allocate_large((gsize)count * 3 * reduction->samples * sizeof(gint16))};
}
