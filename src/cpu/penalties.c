#include "cpu/penalties.h"

static int group_of_tile(const Ledger *ledger, int tile) {
  return tile == MOSAIC_NO_TILE ? -1 : mosaic_rules_group(ledger->rules, tile / ledger->job->variants);
}

void mosaic_ledger_init(Ledger *ledger, const MosaicJob *job, const MosaicRules *rules) {
  const MosaicJobCell *cells = job->cells;
  int count = job->cell_count, left = G_MAXINT, right = G_MININT;
  for (int cell = 0; cell < count; cell++) {
    left = MIN(left, cells[cell].col);
    right = MAX(right, cells[cell].col);
  }
  *ledger = (Ledger){.job = job, .rules = rules, .first_col = left, .first_row = cells[0].row};
  ledger->cols = right - left + 1;
  ledger->rows = cells[count - 1].row - cells[0].row + 1;
  ledger->chosen = g_new(int, count);
  ledger->pinned = g_new(int, count);
  ledger->uses = g_new0(atomic_int, job->photos);
  ledger->first_cells = g_new(int, (gsize)ledger->rows *(ledger->cols + 1));

  int *first = ledger->first_cells, next = 0;
  for (int row = cells[0].row; row <= cells[count - 1].row; row++)
    for (int col = left; col <= right + 1; col++) {
      *first++ = next;
      next += next < count && cells[next].row == row && cells[next].col == col;
    }
  for (int cell = 0; cell < count; cell++)
    ledger->pinned[cell] = group_of_tile(ledger, mosaic_rules_pin(rules, cell));
}

void mosaic_ledger_clear(Ledger *ledger) {
  g_free(ledger->first_cells);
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
  Window window = {.range = MIN(range, MAX(ledger->cols, ledger->rows))};
  if (range > 0) {
    window.counts = g_new0(int, ledger->job->photos);
    window.spans = g_malloc0_n(ledger->rows, sizeof *window.spans);
  }
  return window;
}

static void window_clear(Window *window) {
  g_free(window->counts);
  g_free(window->spans);
}

static void count_cells(Window *window, const int *groups, int from, int to, int change) {
  for (int cell = from; cell < to; cell++)
    if (groups[cell] >= 0)
      window->counts[groups[cell]] += change;
}

/* Touches only the cells that enter or leave. */
static void set_span(Window *window, const int *groups, int row, int from, int to) {
  int old_from = window->spans[row].from, old_to = window->spans[row].to;
  count_cells(window, groups, old_from, MIN(old_to, from), -1);
  count_cells(window, groups, MAX(old_from, to), old_to, -1);
  count_cells(window, groups, from, MIN(to, old_from), 1);
  count_cells(window, groups, MAX(from, old_to), to, 1);
  window->spans[row].from = from;
  window->spans[row].to = to;
}

/* Counts the `groups` of the cells below `known` that are in range of a cell. */
static void window_move(Window *window, const Ledger *ledger, const int *groups, int known, int cell) {
  if (!window->counts)
    return;
  int col = ledger->job->cells[cell].col - ledger->first_col, row = ledger->job->cells[cell].row - ledger->first_row;
  int left = MAX(col - window->range, 0), right = MIN(col + window->range + 1, ledger->cols);
  int top = MAX(row - window->range, 0), bottom = MIN(row + (known > cell ? window->range : 0) + 1, ledger->rows);
  for (int y = window->top; y < window->bottom; y++)
    if (y < top || y >= bottom)
      set_span(window, groups, y, 0, 0);
  for (int y = top; y < bottom; y++) {
    const int *first = ledger->first_cells + (gsize)y * (ledger->cols + 1);
    set_span(window, groups, y, MIN(first[left], known), MIN(first[right], known));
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
