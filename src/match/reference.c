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

typedef struct {
  MosaicScorer base;
  MosaicBackend *backend;
  MosaicScoring scoring;
} Scorer;

static gboolean score_pairs(MosaicScorer *base, int job, const MosaicPair *pairs, int count, MosaicChoice *choices,
                            GError **error) {
  Scorer *scorer = (Scorer *)base;
  for (int i = 0; i < count; i++) {
    if (!mosaic_task_continues(scorer->scoring.task, error))
      return FALSE;
    choices[i] = best_variant(scorer->backend, &scorer->scoring.jobs[job], pairs[i].cell, pairs[i].photo, 0);
  }
  return TRUE;
}

static void free_scorer(MosaicScorer *scorer) {
  g_free(scorer);
}

static MosaicScorer *open_scorer(MosaicBackend *backend, const MosaicScoring *scoring, GError **error) {
  Scorer *scorer = g_new(Scorer, 1);
  *scorer = (Scorer){{score_pairs, free_scorer}, backend, *scoring};
  return &scorer->base;
}

static void free_backend(MosaicBackend *backend) {
  g_free(backend);
}

MosaicBackend *mosaic_reference_backend_new(void) {
  static const MosaicBackendTable table = {decide, open_scorer, free_backend};
  MosaicBackend *backend = g_new(MosaicBackend, 1);
  *backend = (MosaicBackend){.table = &table, .name = "reference", .device = "plain C"};
  return backend;
}
