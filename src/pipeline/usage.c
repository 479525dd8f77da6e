#include "pipeline/usage.h"

#include "mosaic/i18n.h"

/* Stores the number of whole cells. */
static int *count_whole_uses(const MosaicResult *result, int *whole_cells) {
  const MosaicScene *scene = &result->scene;
  MosaicRect shown = mosaic_result_shown_part(result);
  int *uses = g_new0(int, mosaic_library_count(scene->library));
  *whole_cells = 0;
  for (int cell = 0; cell < scene->plan->count; cell++) {
    int photo = scene->plan->placements[cell].photo;
    if (photo != MOSAIC_NO_PHOTO && mosaic_grid_shows_whole(scene->grid, cell, shown)) {
      uses[photo]++;
      ++*whole_cells;
    }
  }
  return uses;
}

int *mosaic_result_count_whole_uses(const MosaicResult *result) {
  int whole_cells;
  return count_whole_uses(result, &whole_cells);
}

int mosaic_result_count_used(const MosaicResult *result) {
  g_autofree int *uses = mosaic_result_count_whole_uses(result);
  int used = 0;
  for (int photo = 0; photo < mosaic_library_count(result->scene.library); photo++)
    used += uses[photo] > 0;
  return used;
}

typedef struct {
  int used, excluded, cut, swapped_out, unplaced;
} Tally;

static Tally tally_of(const MosaicResult *result, int *whole_cells) {
  int photos = mosaic_library_count(result->scene.library);
  g_autofree int *whole_uses = count_whole_uses(result, whole_cells);
  g_autofree int *uses = mosaic_plan_count_uses(result->scene.plan, photos);
  g_autofree int *matched_uses = mosaic_plan_count_uses(result->matched, photos);
  Tally tally = {.excluded = result->excluded_count};
  for (int photo = 0; photo < photos; photo++)
    if (whole_uses[photo] > 0)
      tally.used++;
    else if (uses[photo] > 0)
      tally.cut++;
    else if (matched_uses[photo] > 0)
      tally.swapped_out++;
    else
      tally.unplaced++;
  tally.unplaced -= tally.excluded;
  return tally;
}

static void explain_unplaced(GString *text, const MosaicResult *result, Tally tally, int whole_cells) {
  int count = tally.unplaced;
  if (!mosaic_settings_show_all(&result->settings))
    g_string_append_printf(text,
                           NGETTEXT("%d fits less well than the others, and this style takes only the best.",
                                    "%d fit less well than the others, and this style takes only the best.", count),
                           count);
  else if (tally.used + (int)result->document->holds->len >= whole_cells)
    g_string_append_printf(
        text, NGETTEXT("%d has no room: use more columns.", "%d have no room: use more columns.", count), count);
  else if (!result->backend)
    g_string_append_printf(text, NGETTEXT("%d is not in the saved plan.", "%d are not in the saved plan.", count),
                           count);
  else
    g_string_append_printf(
        text,
        NGETTEXT("%d has no room within the limits on repeats: use more columns or a lower distance.",
                 "%d have no room within the limits on repeats: use more columns or a lower distance.", count),
        count);
}

char *mosaic_result_describe_usage(const MosaicResult *result) {
  int whole_cells, photos = mosaic_library_count(result->scene.library);
  Tally tally = tally_of(result, &whole_cells);
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, NGETTEXT("%d of %d photo used.", "%d of %d photos used.", photos), tally.used, photos);
  if (tally.excluded > 0)
    g_string_append_printf(g_string_append_c(text, ' '),
                           NGETTEXT("%d is excluded.", "%d are excluded.", tally.excluded), tally.excluded);
  if (tally.swapped_out > 0)
    g_string_append_printf(g_string_append_c(text, ' '),
                           NGETTEXT("%d was swapped out.", "%d were swapped out.", tally.swapped_out),
                           tally.swapped_out);
  if (tally.cut > 0)
    g_string_append_printf(
        g_string_append_c(text, ' '),
        NGETTEXT("%d is only in cells that are cut off.", "%d are only in cells that are cut off.", tally.cut),
        tally.cut);
  if (tally.unplaced > 0)
    explain_unplaced(g_string_append_c(text, ' '), result, tally, whole_cells);
  return g_string_free(text, FALSE);
}
