#include "backends/backends.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

enum { COLUMNS = 12, CELLS = COLUMNS * 6, PHOTOS = 40, VARIANTS = 2 };

/* Each row is a colour of its own with some grain, so that bounds prune and yet leave close calls. */
static gint16 *made_up_rows(GRand *random, int count, int samples) {
  gint16 *values = g_new(gint16, (gsize)count * 3 * samples), *next = values;
  for (int plane = 0; plane < 3 * count; plane++) {
    int lowest = (plane % 3 == 0 ? 0 : -50) * MOSAIC_UNIT + g_rand_int_range(random, 0, 80 * MOSAIC_UNIT);
    for (int i = 0; i < samples; i++)
      *next++ = (gint16)(lowest + g_rand_int_range(random, 0, 20 * MOSAIC_UNIT));
  }
  return values;
}

typedef struct {
  MosaicChoice choices[CELLS + PHOTOS];
} Answers;

static gboolean answer(MosaicBackend *backend, const MosaicJob *job, Answers *answers, MosaicTask *task,
                       GError **error) {
  const MosaicRules rules = {.repeat_range = 4, .repeat_addition = (gint64)job->tiles.samples * 200, .min_distance = 1};
  MosaicPair pairs[PHOTOS];
  for (int photo = 0; photo < PHOTOS; photo++)
    pairs[photo] = (MosaicPair){photo % CELLS, photo};
  return mosaic_backend_decide(backend, job, &rules, &(MosaicDecisions){.choices = answers->choices}, task, error) &&
         mosaic_backend_score(backend, job, pairs, PHOTOS, answers->choices + CELLS, task, error);
}

static gboolean check_job(MosaicBackend *backend, MosaicDistance distance, int samples, MosaicTask *task,
                          GError **error) {
  g_autoptr(GRand) random = g_rand_new_with_seed(samples);
  g_autofree gint16 *tiles = made_up_rows(random, PHOTOS * VARIANTS, samples);
  g_autofree gint16 *looks = made_up_rows(random, CELLS, samples);
  g_autofree guint8 *stencils = g_new(guint8, 2 * (gsize)samples);
  for (int i = 0; i < 2 * samples; i++)
    stencils[i] = i < samples ? 1 : g_rand_int_range(random, 0, 3);
  MosaicJobCell cells[CELLS];
  for (int i = 0; i < CELLS; i++)
    cells[i] = (MosaicJobCell){{i % COLUMNS, i / COLUMNS, 1, 1}, i % COLUMNS == 0};
  MosaicJob job = {distance, PHOTOS,  VARIANTS, {PHOTOS * VARIANTS, samples, tiles},
                   CELLS,    cells,   1,        {CELLS, samples, looks},
                   2,        stencils};

  g_autoptr(MosaicBackend) reference = mosaic_reference_backend_new();
  Answers found, due;
  if (!answer(backend, &job, &found, task, error) || !answer(reference, &job, &due, task, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(due.choices); i++)
    if (found.choices[i].tile != due.choices[i].tile || found.choices[i].cost != due.choices[i].cost)
      return mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("Its results differ from the reference’s. Do not use it."));
  return TRUE;
}

gboolean mosaic_device_check(const MosaicDevice *device, MosaicTask *task, GError **error) {
  /* Backends treat short and long rows differently. */
  const int lengths[] = {96, 576};
  g_autofree char *index = g_strdup_printf("%d", device->index);
  g_autoptr(MosaicBackend) backend = mosaic_backend_open(device->kind, index, error);
  MosaicTask unreported = {.threads = mosaic_task_threads(task), .cancellable = task ? task->cancellable : NULL};
  gboolean agrees = backend != NULL;
  for (gsize i = 0; agrees && i < G_N_ELEMENTS(lengths); i++)
    agrees = check_job(backend, MOSAIC_DISTANCE_EUCLIDEAN, lengths[i], &unreported, error) &&
             check_job(backend, MOSAIC_DISTANCE_CIEDE2000, lengths[i], &unreported, error);
  return agrees;
}
