/* The bounds, as the GPU works them out with its fast arithmetic, never exceed the true costs. */
#include "gpu-jobs.h"

#include "cuda/search.h"

enum { PHOTOS = 100, CELLS = 24, STENCILS = 4 };

/* Blues, near-greys, two opposite hues, and the corners of the range. */
static const MosaicColour colours[] = {
    {30, 5, -60}, {35, 60, -100}, {50, 0.1f, -0.1f}, {70, -2, 1},
    {60, 30, 20}, {60, -30, -20}, {1, -120, 120},    {99, 0, 0},
};

/* A pattern in which rows differ by a constant, which makes bounds tight, and by more or less grain. */
static gint16 *awkward_rows(GRand *random, int count, int samples) {
  gint16 *values = g_new(gint16, (gsize)count * 3 * samples), *next = values;
  for (int row = 0; row < count; row++) {
    MosaicColour colour = colours[g_rand_int_range(random, 0, G_N_ELEMENTS(colours))];
    double grain = row % 3 * row % 7 * 0.5, contrast = g_rand_int_range(random, 0, 3) * 10;
    for (int plane = 0; plane < 3; plane++) {
      double middle = (const float[]){colour.l, colour.a, colour.b}[plane] + g_rand_double_range(random, -1, 1);
      for (int i = 0; i < samples; i++) {
        double value =
            middle + (plane == 0 ? (i % 2 - 0.5) * contrast : 0) + grain * g_rand_double_range(random, -1, 1);
        *next++ = (gint16)(MOSAIC_UNIT * (plane == 0 ? CLAMP(value, 0, 100) : value));
      }
    }
  }
  return values;
}

/* Whole, unevenly weighted, and each of those cut off by the picture's edge. */
static guint8 *awkward_stencils(GRand *random, int samples) {
  guint8 *weights = g_new(guint8, (gsize)STENCILS * samples);
  for (int i = 0; i < samples; i++) {
    weights[i] = 1;
    weights[samples + i] = g_rand_int_range(random, 0, MOSAIC_MAX_WEIGHT + 1);
  }
  for (int i = 0; i < 2 * samples; i++)
    weights[2 * samples + i] = i % samples < samples / 2 + 1 ? weights[i] : 0;
  return weights;
}

/* Returns the greatest ratio of a bound to its cost. */
static double tightest_bound(MosaicBackend *gpu, const MosaicJob *job) {
  MosaicGpuSearch search = {
      .backend = (MosaicCudaBackend *)gpu, .job = job, .layout = {.cells = CELLS, .slots = CELLS}};
  assert_true(mosaic_gpu_search_begin(&search, NULL));
  assert_int_equal(search.layout.pieces, 1);
  search.batch.slot_count = CELLS;
  search.batch.depth = 1;
  assert_true(mosaic_gpu_search_shortlist(&search, NULL));
  mosaic_gpu_download(search.link, 0, search.batch.bounds, sizeof(float[CELLS][PHOTOS]));
  assert_true(mosaic_gpu_search_wait(&search, NULL));

  const float *bounds = (const float *)search.link->inbox;
  double tightest = 0;
  for (int i = 0; i < CELLS * PHOTOS; i++) {
    double cost = (double)mosaic_job_cost(job, i / PHOTOS, i % PHOTOS);
    /* The few seeds are struck out. */
    if (isinf(bounds[i]))
      continue;
    assert_true(bounds[i] <= cost);
    tightest = MAX(tightest, bounds[i] / (cost + 1));
  }
  assert_true(mosaic_gpu_search_end(&search, TRUE, NULL));
  return tightest;
}

static void no_bound_exceeds_its_cost(void **state) {
  need_gpu();
  g_autoptr(MosaicBackend) gpu = mosaic_cuda_backend_new(0, NULL);
  const int lengths[] = {16, 48, 96, 144, 320};
  for (guint32 seed = 0; seed < 20; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int samples = lengths[seed % G_N_ELEMENTS(lengths)], hues = 1 + (int)seed / 10;
    g_autofree gint16 *tiles = awkward_rows(random, PHOTOS, samples);
    g_autofree gint16 *looks = awkward_rows(random, CELLS * hues, samples);
    g_autofree guint8 *stencils = awkward_stencils(random, samples);
    MosaicJobCell cells[CELLS];
    for (int i = 0; i < CELLS; i++)
      cells[i] = (MosaicJobCell){{i, 0, 1, 1}, i % 2 + (i < 6 ? 2 : 0)};
    MosaicJob job = {seed % 2, PHOTOS,  1, {PHOTOS, samples, tiles}, CELLS, cells, hues, {CELLS * hues, samples, looks},
                     STENCILS, stencils};
    assert_true(tightest_bound(gpu, &job) > 0.9);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_bound_exceeds_its_cost)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
