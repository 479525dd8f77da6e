#include "pipeline/refill.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "sample/photo-kinds.h"

#include <math.h>

/* The repeat penalty chooses among this many of the best photos. */
enum { CANDIDATES = 32 };

typedef struct {
  const MosaicResult *result;
  const gboolean *excluded;
  int kind; /* of the cell in hand */
  int photos, distance, most_uses, repeat_range, own_light;
  gint64 repeat_addition;
  gboolean evenly, shows_all, spaces_groups, distance_gives_way_first;

  MosaicPlan *shown; /* with the swaps, and the cells that are filled so far */
  int *uses;         /* by photo */
  /* By group, for the cell in hand. */
  int *intrusion; /* how much nearer than the distance allows its nearest use is */
  int *repeats;   /* in the repeat window */
} Refill;

static void clear_refill(Refill *refill) {
  mosaic_plan_unref(refill->shown);
  g_free(refill->uses);
  g_free(refill->intrusion);
  g_free(refill->repeats);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refill, clear_refill)

static Refill start_refill(const MosaicResult *result, const gboolean *excluded) {
  const MosaicSettings *settings = &result->settings, *given = &result->document->settings;
  int photos = mosaic_library_count(result->scene.library);
  Refill refill = {
      .result = result,
      .excluded = excluded,
      .photos = photos,
      .distance = mosaic_settings_integer(settings, MOSAIC_SETTING_MIN_DISTANCE),
      .most_uses = mosaic_settings_integer(settings, MOSAIC_SETTING_MAX_USES),
      .repeat_range = mosaic_settings_integer(settings, MOSAIC_SETTING_REPEAT_RANGE),
      .repeat_addition = llround(mosaic_settings_number(settings, MOSAIC_SETTING_REPEAT_ADDITION) * MOSAIC_UNIT),
      .evenly = mosaic_settings_integer(settings, MOSAIC_SETTING_USE_ALL),
      .shows_all = mosaic_settings_show_all(settings),
      .spaces_groups = mosaic_settings_integer(settings, MOSAIC_SETTING_DUPLICATES) == MOSAIC_DUPLICATES_GROUP,
      .distance_gives_way_first = mosaic_settings_is_given(given, MOSAIC_SETTING_MAX_USES) &&
                                  !mosaic_settings_is_given(given, MOSAIC_SETTING_MIN_DISTANCE),
      .shown = mosaic_plan_copy(result->scene.plan),
      .uses = mosaic_plan_count_uses(result->scene.plan, photos),
      .intrusion = g_new(int, photos),
      .repeats = g_new(int, photos),
  };
  for (int cell = 0; cell < result->matched->count; cell++)
    refill.own_light = MAX(refill.own_light, result->matched->placements[cell].own_light);
  return refill;
}

static int group_of(const Refill *refill, int photo) {
  return refill->spaces_groups ? mosaic_library_photo(refill->result->scene.library, photo)->group : photo;
}

static void survey_neighbours(Refill *refill, int cell) {
  const MosaicGrid *grid = refill->result->scene.grid;
  MosaicFootprint own = mosaic_grid_cell(grid, cell)->footprint;
  int first_of_class = mosaic_grid_class_of(grid, cell)->first;
  memset(refill->intrusion, 0, refill->photos * sizeof(int));
  memset(refill->repeats, 0, refill->photos * sizeof(int));
  for (int other = 0; other < refill->shown->count; other++) {
    int photo = refill->shown->placements[other].photo;
    if (photo == MOSAIC_NO_PHOTO)
      continue;
    int group = group_of(refill, photo), apart = mosaic_footprints_apart(own, mosaic_grid_cell(grid, other)->footprint);
    refill->intrusion[group] = MAX(refill->intrusion[group], refill->distance + 1 - apart);
    refill->repeats[group] += other >= first_of_class && other < cell && apart <= refill->repeat_range;
  }
}

/* What speaks against a photo, the weightiest first. */
typedef struct {
  int limits[2]; /* by how much it would break each */
  int uses;      /* those that count, where all photos should appear */
} Objections;

static Objections objections_to(const Refill *refill, int photo) {
  int uses = refill->uses[photo], intrusion = refill->intrusion[group_of(refill, photo)];
  int excess = refill->most_uses > 0 ? MAX(uses + 1 - refill->most_uses, 0) : 0;
  Objections objections = {.uses = refill->evenly ? uses : refill->shows_all && uses > 0};
  objections.limits[refill->distance_gives_way_first] = intrusion;
  objections.limits[!refill->distance_gives_way_first] = excess;
  return objections;
}

static int compare_objections(Objections one, Objections other) {
  for (int i = 0; i < 2; i++)
    if (one.limits[i] != other.limits[i])
      return one.limits[i] - other.limits[i];
  return one.uses - other.uses;
}

static gboolean is_excluded(const Refill *refill, int photo) {
  const MosaicScene *scene = &refill->result->scene;
  return (refill->excluded && refill->excluded[photo]) ||
         mosaic_kinds_nearest(mosaic_grid_kinds(scene->grid), mosaic_photo_aspect(scene->library, photo)) !=
             refill->kind;
}

/* Leaves the photos against which there is least. Returns whether even those break a limit. */
static gboolean rule_out(const Refill *refill, gboolean *ruled_out) {
  Objections least = {{G_MAXINT, G_MAXINT}, G_MAXINT};
  for (int photo = 0; photo < refill->photos; photo++)
    if (!is_excluded(refill, photo) && compare_objections(objections_to(refill, photo), least) < 0)
      least = objections_to(refill, photo);
  for (int photo = 0; photo < refill->photos; photo++)
    ruled_out[photo] = is_excluded(refill, photo) || compare_objections(objections_to(refill, photo), least) > 0;
  return least.limits[0] > 0 || least.limits[1] > 0;
}

static MosaicPlacement choose(const Refill *refill, const GArray *ranking) {
  MosaicPlacement best = {.cost = G_MAXINT64};
  for (guint i = 0; i < ranking->len; i++) {
    MosaicPlacement own = g_array_index(ranking, MosaicPlacement, i);
    own.cost += refill->repeat_addition * refill->repeats[group_of(refill, own.photo)];
    if (own.cost < best.cost)
      best = own;
  }
  best.own_light = refill->uses[best.photo] == 0 ? refill->own_light : 0;
  return best;
}

MosaicPlan *mosaic_refill(MosaicMatchStage *stage, const MosaicResult *result, const gboolean *excluded,
                          MosaicTask *task, GError **error) {
  g_auto(Refill) refill = start_refill(result, excluded);
  g_autoptr(MosaicPlan) plan = mosaic_plan_copy(result->matched);
  g_autofree gboolean *ruled_out = g_new(gboolean, refill.photos);
  int past_limits = 0;
  mosaic_task_begin(task, _("Matching"), result->gone->len);
  for (guint i = 0; i < result->gone->len; i++) {
    int cell = g_array_index(result->gone, MosaicGoneCell, i).cell;
    refill.kind = mosaic_grid_class_of(result->scene.grid, cell)->kind;
    survey_neighbours(&refill, cell);
    past_limits += rule_out(&refill, ruled_out);
    g_autoptr(GArray) ranking = mosaic_match_stage_rank(stage, cell, CANDIDATES, ruled_out, task, error);
    if (!ranking)
      return NULL;
    if (ranking->len == 0) {
      mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                  _("No photo is left that may fill the empty cells. Add photos to the library."));
      return NULL;
    }
    plan->placements[cell] = refill.shown->placements[cell] = choose(&refill, ranking);
    refill.uses[plan->placements[cell].photo]++;
  }
  if (past_limits > 0)
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       NGETTEXT("No photo could fill %d cell within the limits on repeats. Add photos to keep them.",
                                "No photo could fill %d cells within the limits on repeats. Add photos to keep them.",
                                past_limits),
                       past_limits);
  return g_steal_pointer(&plan);
}
