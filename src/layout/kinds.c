#include "layout/kinds.h"

/* The share of a photo that a cell shows. */
static double shown(double photo, double cell) {
  return photo < cell ? photo / cell : cell / photo;
}

int mosaic_kinds_nearest(const MosaicKinds *kinds, double aspect) {
  int best = 0;
  for (int kind = 1; kind < kinds->count; kind++)
    if (shown(aspect, kinds->aspects[kind]) > shown(aspect, kinds->aspects[best]))
      best = kind;
  return best;
}

/* Sets the shares, and returns how much of a photo is shown on average. */
static double sort_photos(MosaicKinds *kinds, const GArray *aspects) {
  int counts[MOSAIC_MOST_KINDS] = {0};
  double total = 0;
  for (guint photo = 0; photo < aspects->len; photo++) {
    double aspect = g_array_index(aspects, double, photo);
    int kind = mosaic_kinds_nearest(kinds, aspect);
    counts[kind]++;
    total += shown(aspect, kinds->aspects[kind]);
  }
  for (int kind = 0; kind < kinds->count; kind++)
    kinds->shares[kind] = (double)counts[kind] / aspects->len;
  return total / aspects->len;
}

MosaicKinds mosaic_kinds_in_pairs(const GArray *aspects) {
  /* From 5:4 to 7:4, in twelfths, with 4:3 and 3:2 among them. At √2, both kinds have the same proportions. */
  static const double lengths[] = {15 / 12.0, 16 / 12.0, 17 / 12.0, 18 / 12.0, 19 / 12.0, 20 / 12.0, 21 / 12.0};
  MosaicKinds best = {0};
  double most = -1;
  for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
    MosaicKinds trials[] = {{2, {lengths[i], lengths[i] / 2}, {0}}, {2, {1 / lengths[i], 2 / lengths[i]}, {0}}};
    for (gsize j = 0; j < G_N_ELEMENTS(trials); j++) {
      double merit = sort_photos(&trials[j], aspects) - (trials[j].shares[1] > trials[j].shares[0]);
      if (merit > most) {
        most = merit;
        best = trials[j];
      }
    }
  }
  return best;
}

/* The photos from narrowest to widest, cut into runs that each become a kind. */
typedef struct {
  GArray *aspects;
  double *sums, *inverse_sums; /* of the aspects before each */
  GArray *starts;              /* of each run, and one more */
} Runs;

static void clear_runs(Runs *runs) {
  g_array_unref(runs->aspects);
  g_free(runs->sums);
  g_free(runs->inverse_sums);
  g_array_unref(runs->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runs, clear_runs)

static int narrowest_first(gconstpointer first, gconstpointer second) {
  double one = *(const double *)first, other = *(const double *)second;
  return (one > other) - (one < other);
}

static Runs runs_of_near_equals(const GArray *aspects) {
  const double near_equal = 1.02, most_extreme = 3;
  int count = (int)aspects->len;
  Runs runs = {g_array_copy((GArray *)aspects), g_new0(double, count + 1), g_new0(double, count + 1),
               g_array_new(FALSE, FALSE, sizeof(int))};
  g_array_sort(runs.aspects, narrowest_first);
  double *sorted = (double *)runs.aspects->data, limit = 0;
  for (int i = 0; i < count; i++) {
    sorted[i] = CLAMP(sorted[i], 1 / most_extreme, most_extreme);
    runs.sums[i + 1] = runs.sums[i] + sorted[i];
    runs.inverse_sums[i + 1] = runs.inverse_sums[i] + 1 / sorted[i];
    if (sorted[i] > limit) {
      g_array_append_val(runs.starts, i);
      limit = sorted[i] * near_equal;
    }
  }
  g_array_append_val(runs.starts, count);
  return runs;
}

/* The sum of what is cropped off the photos from `start` to before `end`, in cells of their median's shape. */
static double loss_of(const Runs *runs, int start, int end) {
  int middle = (start + end) / 2;
  double median = g_array_index(runs->aspects, double, middle);
  return end - start - (runs->sums[middle] - runs->sums[start]) / median -
         (runs->inverse_sums[end] - runs->inverse_sums[middle]) * median;
}

/* Joins the two neighbouring runs that lose least by it, if that fits in the `allowance` or there is no other way.
 * A kind of very few photos could not keep its repeats apart. */
static gboolean join_runs(Runs *runs, double *allowance) {
  enum { FEWEST_PHOTOS = 4 };
  const int *starts = (const int *)runs->starts->data;
  int count = (int)runs->starts->len - 1, best = 0;
  double least = G_MAXDOUBLE;
  gboolean has_small = FALSE;
  for (int run = 0; run < count; run++)
    has_small |= starts[run + 1] - starts[run] < FEWEST_PHOTOS;
  for (int run = 1; run < count; run++) {
    int start = starts[run - 1], border = starts[run], end = starts[run + 1];
    double rise = loss_of(runs, start, end) - loss_of(runs, start, border) - loss_of(runs, border, end);
    if (rise < least && (!has_small || MIN(border - start, end - border) < FEWEST_PHOTOS)) {
      least = rise;
      best = run;
    }
  }
  if (best == 0 || (least > *allowance && !has_small && count <= MOSAIC_MOST_KINDS))
    return FALSE;
  *allowance -= least;
  g_array_remove_index(runs->starts, best);
  return TRUE;
}

/* The fewer the kinds, the more photos each cell has to choose from. */
MosaicKinds mosaic_kinds_of_own_shape(const GArray *aspects) {
  const double tolerated_loss = 0.036;
  g_auto(Runs) runs = runs_of_near_equals(aspects);
  double allowance = tolerated_loss * aspects->len;
  while (join_runs(&runs, &allowance))
    ;
  const int *starts = (const int *)runs.starts->data;
  MosaicKinds kinds = {.count = (int)runs.starts->len - 1};
  for (int kind = 0; kind < kinds.count; kind++)
    kinds.aspects[kind] = g_array_index(runs.aspects, double, (starts[kind] + starts[kind + 1]) / 2);
  sort_photos(&kinds, aspects);
  return kinds;
}
