#include "pipeline/settling.h"

#include "mosaic/i18n.h"

/* The style's own aims give way to a limit that was asked for: first showing every photo, and then its cap. */
static gboolean check_giving_way(MosaicVariety *variety, const MosaicJob *jobs, int steps, MosaicTask *task,
                                 GError **error) {
  if (variety->shows_all && !variety->use_all) {
    if (mosaic_variety_check(variety, jobs, steps, task, NULL))
      return TRUE;
    variety->shows_all = FALSE;
  }
  if (variety->pins_may_exceed) {
    if (mosaic_variety_check(variety, jobs, steps, task, NULL))
      return TRUE;
    variety->max_uses = 0;
  }
  return mosaic_variety_check(variety, jobs, steps, task, error);
}

static int count_allowed(const MosaicVariety *variety) {
  int count = 0;
  for (int photo = 0; photo < variety->photos; photo++)
    count += !variety->excluded || !variety->excluded[photo];
  return count;
}

static gboolean settle(MosaicPortion *portion, gboolean chooses_distance, MosaicTask *task, GError **error) {
  MosaicVariety *variety = &portion->variety;
  int photos = MAX(count_allowed(variety), 1);
  /* A kind's share of the cells is only about that of its photos. */
  if (variety->pins_may_exceed && variety->max_uses > 0)
    variety->max_uses = MAX(variety->max_uses, ((int)portion->cells->len + photos - 1) / photos);
  if (chooses_distance && variety->min_distance > 0)
    variety->min_distance = mosaic_variety_comfortable_distance(variety, portion->jobs, portion->job_count, task);
  return check_giving_way(variety, portion->jobs, portion->job_count, task, error);
}

/* The settings get the loosest limits, which all portions keep. */
static void record(const GPtrArray *portions, const MosaicVariety *wished, MosaicSettings *settings, MosaicTask *task) {
  int cap = 0, shortest = wished->min_distance, longest = portions->len > 0 ? 0 : shortest;
  gboolean is_capped = TRUE;
  for (guint i = 0; i < portions->len; i++) {
    const MosaicVariety *own = &((const MosaicPortion *)portions->pdata[i])->variety;
    cap = MAX(cap, own->max_uses);
    is_capped &= own->max_uses > 0;
    shortest = MIN(shortest, own->min_distance);
    longest = MAX(longest, own->min_distance);
  }
  if (wished->pins_may_exceed)
    mosaic_settings_set_number(settings, MOSAIC_SETTING_MAX_USES, is_capped ? cap : 0);
  if (shortest < wished->min_distance)
    mosaic_settings_set_number(settings, MOSAIC_SETTING_MIN_DISTANCE, shortest);
  if (longest < wished->min_distance)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                       _("The library is small, so the minimum distance between repeats is %d instead of %d."),
                       shortest, wished->min_distance);
}

GPtrArray *mosaic_settle_limits(const MosaicScene *scene, const MosaicVariety *wished, MosaicSettings *settings,
                                MosaicTask *task, GError **error) {
  MosaicVariety whole = *wished;
  whole.pins_may_exceed = !mosaic_settings_get(settings, MOSAIC_SETTING_MAX_USES).present && !whole.use_all;
  if (whole.pins_may_exceed) {
    g_autoptr(MosaicPortion) all = mosaic_portion_new(scene, &whole, MOSAIC_ALL_KINDS);
    whole.max_uses = mosaic_variety_usual_cap(&all->variety, all->jobs, all->job_count);
  }

  const MosaicKinds *kinds = mosaic_grid_kinds(scene->grid);
  g_autoptr(GPtrArray) portions = g_ptr_array_new_with_free_func((GDestroyNotify)mosaic_portion_free);
  for (int kind = 0; kind < kinds->count; kind++) {
    g_autoptr(MosaicPortion) portion = mosaic_portion_new(scene, &whole, kind);
    gboolean is_owed_cells = whole.use_all && count_allowed(&portion->variety) > 0;
    if (portion->cells->len == 0 && !is_owed_cells)
      continue;
    if (!settle(portion, !mosaic_settings_is_given(settings, MOSAIC_SETTING_MIN_DISTANCE), task, error)) {
      if (kinds->count > 1)
        g_prefix_error(error, _("Each shape of photo has cells of its own. Among those %.2f times as wide as high: "),
                       kinds->aspects[kind]);
      return NULL;
    }
    g_ptr_array_add(portions, g_steal_pointer(&portion));
  }
  record(portions, &whole, settings, task);
  return g_steal_pointer(&portions);
}
