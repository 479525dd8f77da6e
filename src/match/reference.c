/* The matching rule as it is written, with no shortcut. The other backends are tested against it. */
#include "match/backend.h"

static int group_of_tile(const MosaicJob *job, const MosaicRules *rules, int tile) {
  return mosaic_rules_group(rules, tile / job->variants);
}

/* Counts, by group, the uses in a cell's repeat window and those nearer than the minimum distance. */
static void count_neighbours(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *choices, int cell,
                             int *repeats, int *too_near) {
  for (int other = 0; other < job->cell_count; other++) {
    int tile = other < cell ? choices[other].tile : mosaic_rules_pin(rules, other);
    if (other == cell || tile == MOSAIC_NO_TILE)
      continue;
    if (other < cell && mosaic_cells_within(job->cells[cell], job->cells[other], rules->repeat_range))
      repeats[group_of_tile(job, rules, tile)]++;
    if (mosaic_cells_within(job->cells[cell], job->cells[other], rules->min_distance))
      too_near[group_of_tile(job, rules, tile)]++;
  }
}

static MosaicChoice score(MosaicBackend *backend, const MosaicJob *job, int cell, int tile, gint64 penalty) {
  backend->samples_scored += (guint64)job->tiles.samples * job->hues;
  return (MosaicChoice){mosaic_job_cost(job, cell, tile) + penalty, tile};
}

static MosaicChoice best_variant(MosaicBackend *backend, const MosaicJob *job, int cell, int photo, gint64 penalty) {
  MosaicChoice best = MOSAIC_NO_CHOICE;
  for (int variant = 0; variant < job->variants; variant++) {
    MosaicChoice choice = score(backend, job, cell, photo * job->variants + variant, penalty);
    if (mosaic_choice_beats(choice, best))
      best = choice;
  }
  return best;
}

static gboolean decide(MosaicBackend *backend, const MosaicJob *job, const MosaicRules *rules,
                       const MosaicDecisions *decisions, MosaicTask *task, GError **error) {
  g_autofree int *uses = g_new0(int, job->photos);
  for (int cell = 0; cell < job->cell_count; cell++) {
    g_autofree int *repeats = g_new0(int, job->photos);
    g_autofree int *too_near = g_new0(int, job->photos);
    count_neighbours(job, rules, decisions->choices, cell, repeats, too_near);

    MosaicChoice best = MOSAIC_NO_CHOICE;
    int pin = mosaic_rules_pin(rules, cell);
    if (pin != MOSAIC_NO_TILE) {
      best = score(backend, job, cell, pin, rules->repeat_addition * repeats[group_of_tile(job, rules, pin)]);
    } else {
      for (int photo = 0; photo < job->photos; photo++) {
        if (!mosaic_task_continues(task, error))
          return FALSE;
        int group = mosaic_rules_group(rules, photo);
        if (too_near[group] > 0 || (rules->uses_left && uses[photo] >= rules->uses_left[photo]))
          continue;
        MosaicChoice choice = best_variant(backend, job, cell, photo, rules->repeat_addition * repeats[group]);
        if (mosaic_choice_beats(choice, best))
          best = choice;
      }
      if (best.tile != MOSAIC_NO_TILE)
        uses[best.tile / job->variants]++;
    }

    decisions->choices[cell] = best;
    if (decisions->decided)
      decisions->decided(cell + 1, decisions->data);
    mosaic_task_advance(task, 1);
  }
  return TRUE;
}

static int compare_choices(const void *first, const void *second) {
  MosaicChoice one = *(const MosaicChoice *)first, other = *(const MosaicChoice *)second;
  return mosaic_choice_beats(other, one) - mosaic_choice_beats(one, other);
}

static gboolean rank(MosaicBackend *backend, const MosaicJob *job, const MosaicRanking *ranking, MosaicTask *task,
                     GError **error) {
  g_autofree MosaicChoice *all = g_new(MosaicChoice, job->photos);
  for (int i = 0; i < ranking->cell_count; i++) {
    int cell = ranking->cells ? ranking->cells[i] : i;
    for (int photo = 0; photo < job->photos; photo++) {
      if (!mosaic_task_continues(task, error))
        return FALSE;
      gint64 price = ranking->prices ? ranking->prices[photo] : 0;
      all[photo] = price == MOSAIC_FORBIDDEN ? MOSAIC_NO_CHOICE : best_variant(backend, job, cell, photo, price);
    }
    qsort(all, job->photos, sizeof *all, compare_choices);
    for (int place = 0; place < ranking->length; place++)
      ranking->lists[(gsize)i * ranking->length + place] = place < job->photos ? all[place] : MOSAIC_NO_CHOICE;
    mosaic_task_advance(task, 1);
  }
  return TRUE;
}

static void free_backend(MosaicBackend *backend) {
  g_free(backend);
}

MosaicBackend *mosaic_reference_backend_new(void) {
  static const MosaicBackendTable table = {decide, rank, free_backend};
  MosaicBackend *backend = g_new(MosaicBackend, 1);
  *backend = (MosaicBackend){.table = &table, .name = "reference", .device = "plain C"};
  return backend;
}
