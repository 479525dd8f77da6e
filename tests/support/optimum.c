/* The Hungarian method, by shortest paths. Each use of a photo is a column, and the uses that are due are made so
 * cheap that none is left out. */
#include "support/optimum.h"

#include "base/parallel.h"
#include "cpu/cpu.h"

#define BONUS ((gint64)1 << 42)

typedef struct {
  const MosaicJob *job;
  gint64 *costs; /* [cell][photo] */
} Matrix;

typedef struct {
  int photo, holder, reached_from;
  gint64 price, distance;
} Column;

static gboolean fill_row(gint64 cell, int worker, gpointer data, GError **error) {
  const Matrix *matrix = data;
  const MosaicJob *job = matrix->job;
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  g_autoptr(GArray) ranking = mosaic_backend_rank(backend, job, (int)cell, NULL, &(MosaicTask){.threads = 1}, error);
  for (guint i = 0; i < ranking->len; i++) {
    MosaicChoice choice = g_array_index(ranking, MosaicChoice, i);
    matrix->costs[cell * job->photos + choice.tile / job->variants] = choice.cost;
  }
  return TRUE;
}

/* Gives one more cell a column. Columns are moved to the front as their distances become final. */
static void add_cell(const Matrix *matrix, Column *columns, int count, int newcomer) {
  for (int i = 0; i < count; i++)
    columns[i].distance = G_MAXINT64;
  int last = -1;
  do {
    const gint64 *row = matrix->costs + (gsize)(last < 0 ? newcomer : columns[last].holder) * matrix->job->photos;
    gint64 base = last < 0 ? 0 : columns[last].distance - row[columns[last].photo] - columns[last].price;
    int nearest = last + 1;
    for (int i = last + 1; i < count; i++) {
      gint64 distance = base + row[columns[i].photo] + columns[i].price;
      if (distance < columns[i].distance) {
        columns[i].distance = distance;
        columns[i].reached_from = last;
      }
      nearest = columns[i].distance < columns[nearest].distance ? i : nearest;
    }
    Column found = columns[nearest];
    columns[nearest] = columns[++last];
    columns[last] = found;
  } while (columns[last].holder >= 0);

  for (int i = 0; i < last; i++)
    columns[i].price += columns[last].distance - columns[i].distance;
  for (int i = last; i >= 0; i = columns[i].reached_from)
    columns[i].holder = columns[i].reached_from < 0 ? newcomer : columns[columns[i].reached_from].holder;
}

gint64 optimum_total(const MosaicJob *job, int least, int most) {
  int count = job->photos * most;
  g_return_val_if_fail(job->photos * least <= job->cell_count && job->cell_count <= count, -1);
  g_autofree gint64 *costs = g_new0(gint64, (gsize)job->cell_count * job->photos);
  Matrix matrix = {job, costs};
  mosaic_parallel_for(NULL, job->cell_count, fill_row, &matrix, NULL);
  g_autofree Column *columns = g_new0(Column, count);
  for (int i = 0; i < count; i++)
    columns[i] = (Column){.photo = i / most, .holder = -1, .price = i % most < least ? -BONUS : 0};
  for (int cell = 0; cell < job->cell_count; cell++)
    add_cell(&matrix, columns, count, cell);
  gint64 total = 0;
  for (int i = 0; i < count; i++)
    total += columns[i].holder < 0 ? 0 : costs[(gsize)columns[i].holder * job->photos + columns[i].photo];
  return total;
}
