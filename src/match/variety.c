#include "match/variety.h"

#include "match/arrangement.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

/* A default distance leaves this many photos for each one that it needs. */
enum { COMFORT = 5 };

static gboolean check_uses(const MosaicBoard *board, GError **error) {
  int limit = board->variety.max_uses;
  if (board->photo_count == 0)
    return mosaic_fail(
        error, MOSAIC_ERROR_LIMIT,
        _("Every photo is excluded. Loosen --exclude, --taken or another choice of photos, or add photos."));
  if ((gint64)board->most * board->photo_count < board->place_count)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("--max-uses %d needs at least %d photos for %d cells, but the library has %d. Add photos, "
                         "use fewer cells or raise --max-uses to %d."),
                       limit, (board->place_count + limit - 1) / limit, board->place_count, board->photo_count,
                       (board->place_count + board->photo_count - 1) / board->photo_count);
  if (board->variety.use_all && board->whole_count < board->photo_count)
    return mosaic_fail(
        error, MOSAIC_ERROR_LIMIT,
        _("--use-all needs a whole cell for each of the %d photos, but the grid has %d. Use more cells or "
          "fewer photos."),
        board->photo_count, board->whole_count);
  return TRUE;
}

static gboolean check_pinned_uses(const MosaicBoard *board, GError **error) {
  gint64 spoken_for = 0;
  for (int photo = 0; photo < board->variety.photos; photo++) {
    if (board->pinned_uses[photo] > board->most && !board->variety.pins_may_exceed)
      return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                         _("A photo is pinned in %d cells, but may fill only %d. Remove a --pin or give a higher "
                           "--max-uses."),
                         board->pinned_uses[photo], board->most);
    spoken_for += board->pinned_uses[photo] + mosaic_board_due(board, photo);
  }
  return spoken_for <= board->place_count ||
         mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("The pins leave too few cells for --use-all. Remove a --pin or use more cells."));
}

static gboolean check_pinned_distances(const MosaicBoard *board, GError **error) {
  const MosaicVariety *variety = &board->variety;
  for (int i = 0; i < variety->pin_count && !variety->pins_may_be_near; i++)
    for (int j = 0; j < i; j++) {
      MosaicPin pin = variety->pins[i], other = variety->pins[j];
      if (mosaic_board_group(board, pin.photo) != mosaic_board_group(board, other.photo) || pin.cell == other.cell)
        continue;
      MosaicCellId here = pin.name, there = other.name;
      if (mosaic_board_within(board, pin.cell, other.cell, variety->min_distance))
        return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                           _("The pins at %d,%d and %d,%d hold the same photo, or near-duplicates, within "
                             "--min-distance. Move a --pin or lower --min-distance."),
                           there.col, there.row, here.col, here.row);
    }
  return TRUE;
}

/* The largest distance up to the board's own whose crowd is at most `groups`, or 0. */
static int distance_within(const MosaicBoard *board, int groups) {
  int low = 0, high = board->variety.min_distance;
  for (int trial = high; low < high; trial = (low + high + 1) / 2) {
    if (mosaic_board_crowd(board, trial) <= groups)
      low = trial;
    else
      high = trial - 1;
  }
  return low;
}

static gboolean check_distance(const MosaicBoard *board, GError **error) {
  if (board->variety.min_distance == 0)
    return TRUE;
  int needed = mosaic_board_crowd(board, board->variety.min_distance);
  return needed <= board->group_count ||
         mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("--min-distance needs at least %d different photos on this grid, but the library has %d. Add "
                       "photos or lower --min-distance to %d."),
                     needed, board->group_count, distance_within(board, board->group_count));
}

/* Whether the groups' places can add up: a group has no more than `capacity`, nor more than its photos have uses. */
static gboolean is_countable(const MosaicBoard *board) {
  g_autofree gint64 *members = g_new0(gint64, board->variety.photos);
  for (int photo = 0; photo < board->variety.photos; photo++)
    members[mosaic_board_group(board, photo)] += mosaic_board_allows(board, photo);
  gint64 places = 0, capacity = mosaic_board_capacity(board);
  if (board->variety.pins_may_be_near)
    capacity += board->variety.pin_count;
  for (int group = 0; group < board->variety.photos; group++) {
    if (members[group] * board->least > capacity)
      return FALSE;
    places += MIN(members[group] * board->most, capacity);
  }
  return places >= board->place_count;
}

/* The most groups that the matching rule can find in a cell's way: those of earlier cells and of later pins. */
static int most_in_the_way(const MosaicBoard *board) {
  gint64 distance = board->variety.min_distance, half_window = 2 * distance * (distance + 1);
  return (int)MIN(half_window + MIN(board->variety.pin_count, half_window), board->place_count);
}

static gboolean rule_cannot_stick(const MosaicBoard *board) {
  if (!mosaic_board_follows_rule(board) || mosaic_board_spaces_across_classes(board) || !mosaic_board_is_ruled(board))
    return FALSE;
  gint64 used_up = board->variety.max_uses > 0 ? board->place_count / board->variety.max_uses : 0;
  return board->group_count > used_up + most_in_the_way(board);
}

static gboolean fail_together(const MosaicBoard *board, GError **error) {
  if (board->variety.use_all && board->group_count < board->photo_count)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("--use-all cannot place all %d photos evenly and keep their near-duplicates --min-distance "
                         "apart. Lower --min-distance, use more cells or remove near-duplicates."),
                       board->photo_count);
  int enough = most_in_the_way(board) + 1;
  if (board->variety.max_uses > 0)
    enough = MAX(enough, board->place_count / board->variety.max_uses + 1);
  return mosaic_fail(
      error, MOSAIC_ERROR_LIMIT,
      _("No way was found to keep --min-distance on this grid, with its pins and limits on uses, with only %d "
        "different photos. It takes about %d. Add photos or lower --min-distance."),
      board->group_count, MAX(MIN(enough, board->place_count), board->group_count + 1));
}

gboolean mosaic_board_check(const MosaicBoard *board, int **arrangement, MosaicTask *task, GError **error) {
  *arrangement = NULL;
  if (!check_uses(board, error) || !check_pinned_uses(board, error) || !check_pinned_distances(board, error) ||
      !check_distance(board, error))
    return FALSE;
  if (rule_cannot_stick(board) || (is_countable(board) && (*arrangement = mosaic_arrangement_find(board, task))))
    return TRUE;
  return mosaic_task_continues(task, error) && fail_together(board, error);
}

gboolean mosaic_variety_check(const MosaicVariety *variety, const MosaicJob *jobs, int job_count, MosaicTask *task,
                              GError **error) {
  g_autoptr(MosaicBoard) board = mosaic_board_new(variety, jobs, job_count, error);
  g_autofree int *arrangement = NULL;
  return board && mosaic_board_check(board, &arrangement, task, error);
}

int mosaic_variety_usual_cap(const MosaicVariety *variety, const MosaicJob *jobs, int job_count) {
  enum { EVEN_SHARES = 3 };
  g_autoptr(MosaicBoard) board = mosaic_board_new(variety, jobs, job_count, NULL);
  if (!board || board->photo_count == 0)
    return 0;
  int fewest = (board->place_count + board->photo_count - 1) / board->photo_count;
  if (board->spare_cells <= 0 || board->whole_count <= board->photo_count)
    return MAX(fewest, 1);
  return MIN(MAX(fewest, EVEN_SHARES * board->whole_count / board->photo_count), board->place_count);
}

int mosaic_variety_comfortable_distance(const MosaicVariety *variety, const MosaicJob *jobs, int job_count,
                                        MosaicTask *task) {
  g_autoptr(MosaicBoard) board = mosaic_board_new(variety, jobs, job_count, NULL);
  if (!board)
    return 0;
  MosaicVariety relaxed = *variety;
  /* Even a small library can spare the four photos that keep equal ones from touching. */
  relaxed.min_distance = distance_within(board, MAX(board->group_count / COMFORT, MIN(board->group_count / 2, 4)));
  while (relaxed.min_distance > 0 && !mosaic_variety_check(&relaxed, jobs, job_count, task, NULL) &&
         mosaic_task_continues(task, NULL))
    relaxed.min_distance--;
  return relaxed.min_distance == board->variety.min_distance ? variety->min_distance : relaxed.min_distance;
}
