#include "cpu/penalties.h"

static int group_of_tile(const Ledger *ledger, int tile) {
  return tile == MOSAIC_NO_TILE ? -1 : mosaic_rules_group(ledger->rules, tile / ledger->job->variants);
}

void mosaic_ledger_init(Ledger *ledger, const MosaicJob *job, const MosaicRules *rules) {
  const MosaicJobCell *cells = job->cells;
  int count = job->cell_count;
  *ledger = (Ledger){.job = job,
                     .rules = rules,
                     .row_starts = g_new(int, count + 1),
                     .row_of = g_new(int, count),
                     .chosen = g_new(int, count),
                     .pinned = g_new(int, count),
                     .uses = g_new0(atomic_int, job->photos)};
  for (int cell = 0; cell < count; cell++) {
    if (cell == 0 || cells[cell].footprint.y != cells[cell - 1].footprint.y)
      ledger->row_starts[ledger->rows++] = cell;
    ledger->row_of[cell] = ledger->rows - 1;
  }
  ledger->row_starts[ledger->rows] = count;
  for (int cell = 0; cell < count; cell++)
    ledger->pinned[cell] = group_of_tile(ledger, mosaic_rules_pin(rules, cell));
}

void mosaic_ledger_clear(Ledger *ledger) {
  g_free(ledger->row_starts);
  g_free(ledger->row_of);
  g_free(ledger->chosen);
  g_free(ledger->pinned);
  g_free(ledger->uses);
}

void mosaic_ledger_enter(Ledger *ledger, int tile) {
  int cell = atomic_load_explicit(&ledger->decided_count, memory_order_relaxed);
  ledger->chosen[cell] = group_of_tile(ledger, tile);
  if (ledger->rules->uses_left && tile != MOSAIC_NO_TILE && ledger->pinned[cell] < 0)
    atomic_fetch_add_explicit(&ledger->uses[tile / ledger->job->variants], 1, memory_order_relaxed);
  atomic_store(&ledger->decided_count, cell + 1);
}

gboolean mosaic_ledger_touches(const Ledger *ledger, int since, int photo) {
  const MosaicRules *rules = ledger->rules;
  if (!rules->uses_left && rules->min_distance == 0 && (rules->repeat_range == 0 || rules->repeat_addition == 0))
    return FALSE;
  int group = mosaic_rules_group(rules, photo), decided = atomic_load(&ledger->decided_count);
  for (int cell = since; cell < decided; cell++)
    if (ledger->chosen[cell] == group)
      return TRUE;
  return FALSE;
}

static Window window_new(const Ledger *ledger, int range) {
  Window window = {.range = range};
  if (range > 0) {
    window.counts = g_new0(int, ledger->job->photos);
    window.in_range = g_new0(Span, ledger->rows);
    window.counted = g_new0(Span, ledger->rows);
  }
  return window;
}

static void window_clear(Window *window) {
  g_free(window->counts);
  g_free(window->in_range);
  g_free(window->counted);
}

static void count_cells(Window *window, const int *groups, int from, int to, int change) {
  for (int cell = from; cell < to; cell++)
    if (groups[cell] >= 0)
      window->counts[groups[cell]] += change;
}

/* Touches only the cells that enter or leave. */
static void set_span(Window *window, const int *groups, int row, int from, int to) {
  int old_from = window->counted[row].from, old_to = window->counted[row].to;
  count_cells(window, groups, old_from, MIN(old_to, from), -1);
  count_cells(window, groups, MAX(old_from, to), old_to, -1);
  count_cells(window, groups, from, MIN(to, old_from), 1);
  count_cells(window, groups, MAX(from, old_to), to, 1);
  window->counted[row] = (Span){from, to};
}

static gboolean row_is_in_range(const Window *window, const Ledger *ledger, MosaicFootprint centre, int row) {
  MosaicFootprint above_or_below = centre;
  above_or_below.y = ledger->job->cells[ledger->row_starts[row]].footprint.y;
  return mosaic_footprints_near(centre, above_or_below, window->range);
}

/* The first cell of a row that is right of `x`, found from where it last was. */
static int first_right_of(const Ledger *ledger, int row, int x, int last) {
  const MosaicJobCell *cells = ledger->job->cells;
  int start = ledger->row_starts[row], end = ledger->row_starts[row + 1], cell = CLAMP(last, start, end);
  while (cell > start && cells[cell - 1].footprint.x > x)
    cell--;
  while (cell < end && cells[cell].footprint.x <= x)
    cell++;
  return cell;
}

/* Counts the `groups` of the cells below `known` that are in range of a cell. */
static void window_move(Window *window, const Ledger *ledger, const int *groups, int known, int cell) {
  if (!window->counts)
    return;
  MosaicFootprint centre = ledger->job->cells[cell].footprint;
  int top = MIN(window->top, ledger->row_of[cell]), bottom = ledger->row_of[cell] + 1;
  while (top > 0 && row_is_in_range(window, ledger, centre, top - 1))
    top--;
  while (!row_is_in_range(window, ledger, centre, top))
    top++;
  while (known > cell && bottom < ledger->rows && row_is_in_range(window, ledger, centre, bottom))
    bottom++;

  for (int row = window->top; row < window->bottom; row++)
    if (row < top || row >= bottom)
      set_span(window, groups, row, 0, 0);
  int reach = mosaic_footprint_reach(centre.width, window->range);
  for (int row = top; row < bottom; row++) {
    Span *span = &window->in_range[row];
    span->from = first_right_of(ledger, row, centre.x - reach - 1, span->from);
    span->to = first_right_of(ledger, row, centre.x + reach, span->to);
    set_span(window, groups, row, MIN(span->from, known), MIN(span->to, known));
  }
  window->top = top;
  window->bottom = bottom;
}

void mosaic_penalties_init(Penalties *penalties, const Ledger *ledger) {
  const MosaicRules *rules = ledger->rules;
  *penalties = (Penalties){
      .ledger = ledger,
      .repeats = window_new(ledger, rules->repeat_addition > 0 ? rules->repeat_range : 0),
      .too_near = window_new(ledger, rules->min_distance),
      .pins_too_near = window_new(ledger, rules->pins ? rules->min_distance : 0),
  };
}

void mosaic_penalties_clear(Penalties *penalties) {
  window_clear(&penalties->repeats);
  window_clear(&penalties->too_near);
  window_clear(&penalties->pins_too_near);
}

int mosaic_penalties_move(Penalties *penalties, int cell) {
  const Ledger *ledger = penalties->ledger;
  int known = atomic_load(&ledger->decided_count);
  window_move(&penalties->repeats, ledger, ledger->chosen, known, cell);
  window_move(&penalties->too_near, ledger, ledger->chosen, known, cell);
  window_move(&penalties->pins_too_near, ledger, ledger->pinned, ledger->job->cell_count, cell);
  return known;
}
