/* Builds a grid, step by step. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "layout/survey.h"

#include <math.h>

enum { SPLIT = MOSAIC_CELL_FORCED + 1, BATCH = 256 };

/* One bit for each position in a step's range, row by row. */
typedef struct {
  MosaicRange range;
  gint64 columns, count;
  guint64 *words;
} PositionSet;

typedef struct {
  MosaicGrid *grid;
  const MosaicPicture *picture;
  const MosaicGridOptions *options;
  GHashTable *edits;   /* MosaicCellId to the last MosaicGridEdit of it */
  GArray *children[4]; /* see mosaic_lattice_children */
  GArray *candidates;  /* MosaicCellId: the current step's positions that may get cells */
  guint8 *verdicts;    /* for each, a MosaicCellKind or SPLIT */
} Layout;

static void clear_layout(Layout *layout) {
  g_hash_table_unref(layout->edits);
  for (int kind = 0; kind < 4; kind++)
    g_clear_pointer(&layout->children[kind], g_array_unref);
  g_clear_pointer(&layout->candidates, g_array_unref);
  g_free(layout->verdicts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, clear_layout)

static gboolean fail_as_too_many(GError **error) {
  return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("The grid would have more than the limit of %d cells. Use a larger --cell-size, fewer --columns "
                       "or fewer --size-steps."),
                     MOSAIC_MAX_CELLS);
}

static const MosaicGridEdit *edit_of(const Layout *layout, MosaicCellId cell) {
  return layout->options->edit_count ? g_hash_table_lookup(layout->edits, &cell) : NULL;
}

static gboolean measure_levels(MosaicGrid *grid, const MosaicGridOptions *options, GError **error) {
  const MosaicLattice *lattice = grid->lattice;
  double width = options->cell_size;
  if (width <= 0)
    width = 2.0 * grid->width * lattice->side / ((double)options->columns * (double)lattice->period_x);
  double height = width / (options->aspect > 0 ? options->aspect : 1);
  if (options->ends_whole && lattice->plain && options->cell_size <= 0)
    height = grid->height / MAX(round(grid->height / height), 1);
  double columns = 2.0 * grid->width * lattice->side / (width * (double)lattice->period_x);
  double rows = 2.0 * grid->height * lattice->side / (height * (double)lattice->period_y);
  if (MAX(columns, 1) * MAX(rows, 1) > MOSAIC_MAX_CELLS + 0.5)
    return fail_as_too_many(error);

  for (int step = 0; step < grid->step_count; step++) {
    MosaicGridLevel *level = &grid->levels[step];
    level->cell_width = ldexp(width, -step);
    level->cell_height = ldexp(height, -step);
    level->unit_x = level->cell_width / lattice->side;
    level->unit_y = level->cell_height / lattice->side;
    level->picture = mosaic_grid_bounds(grid, step, (MosaicArea){0, 0, grid->width, grid->height});
    level->range = mosaic_grid_range(grid, level->picture);
  }
  return TRUE;
}

static gboolean add_position(const MosaicGrid *grid, PositionSet *set, MosaicCellId cell, GError **error) {
  const gint64 most_positions = G_MAXINT32;
  if (!mosaic_range_holds(set->range, cell.col, cell.row))
    return TRUE;
  gint64 positions = set->columns * (set->range.last.row - set->range.first.row + 1);
  if (positions > most_positions)
    return fail_as_too_many(error);
  if (!set->words)
    set->words = g_new0(guint64, positions / 64 + 1);
  gint64 bit = (cell.row - set->range.first.row) * set->columns + cell.col - set->range.first.col;
  if (set->words[bit / 64] >> bit % 64 & 1 ||
      !mosaic_lattice_touches(grid->lattice, mosaic_lattice_place(grid->lattice, cell.col, cell.row),
                              grid->levels[cell.step].picture))
    return TRUE;
  set->words[bit / 64] |= G_GUINT64_CONSTANT(1) << bit % 64;
  return ++set->count + grid->cells->len <= MOSAIC_MAX_CELLS || fail_as_too_many(error);
}

static gboolean add_children(Layout *layout, PositionSet *set, MosaicCellId parent, GError **error) {
  GArray **children = &layout->children[(parent.row & 1) * 2 + (parent.col & 1)];
  if (!*children)
    *children = mosaic_lattice_children(layout->grid->lattice, parent.col & 1, parent.row & 1);
  for (guint i = 0; i < (*children)->len; i++) {
    MosaicPosition child = g_array_index(*children, MosaicPosition, i);
    MosaicCellId cell = {parent.step + 1, child.col + 4 * (parent.col >> 1), child.row + 4 * (parent.row >> 1)};
    if (!add_position(layout->grid, set, cell, error))
      return FALSE;
  }
  return TRUE;
}

static GArray *list_positions(const PositionSet *set, int step) {
  GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(MosaicCellId), set->count);
  for (gint64 word = 0; list->len < set->count; word++)
    for (guint64 bits = set->words[word]; bits; bits &= bits - 1) {
      gint64 bit = 64 * word + __builtin_ctzll(bits);
      MosaicCellId cell = {step, set->range.first.col + (int)(bit % set->columns),
                           set->range.first.row + (int)(bit / set->columns)};
      g_array_append_val(list, cell);
    }
  return list;
}

/* The positions that overlap a split cell of the step before, and those that edits turn on. */
static GArray *smaller_candidates(Layout *layout, int step, GError **error) {
  MosaicRange range = layout->grid->levels[step].range;
  PositionSet set = {.range = range, .columns = range.last.col - range.first.col + 1};
  gboolean fits = TRUE;
  for (guint i = 0; fits && i < layout->candidates->len; i++)
    if (layout->verdicts[i] == SPLIT)
      fits = add_children(layout, &set, g_array_index(layout->candidates, MosaicCellId, i), error);
  for (int i = 0; fits && i < layout->options->edit_count; i++) {
    MosaicCellId cell = layout->options->edits[i].cell;
    if (cell.step == step && edit_of(layout, cell)->on)
      fits = add_position(layout->grid, &set, cell, error);
  }
  GArray *candidates = fits ? list_positions(&set, step) : NULL;
  g_free(set.words);
  return candidates;
}

static gboolean splits(const Layout *layout, MosaicCellId cell) {
  /* Logarithms differ in their last bits from one C library to another; an exact tie must split on all of them. */
  const double slack = 1e-9;
  if (cell.step + 1 == layout->grid->step_count)
    return FALSE;
  const MosaicGridEdit *edit = edit_of(layout, cell);
  return !(edit && edit->on) &&
         mosaic_survey_entropy(layout->grid, layout->picture, cell) + slack >= layout->options->split_bits;
}

static gboolean judge_batch(gint64 batch, int worker, gpointer data, GError **error) {
  Layout *layout = data;
  for (gint64 i = batch * BATCH; i < MIN((batch + 1) * BATCH, layout->candidates->len); i++) {
    MosaicCellId cell = g_array_index(layout->candidates, MosaicCellId, i);
    MosaicCellKind kind = mosaic_survey_kind(layout->grid, cell);
    layout->verdicts[i] = kind != MOSAIC_CELL_FORCED && splits(layout, cell) ? SPLIT : kind;
  }
  return TRUE;
}

static void add_cells(const Layout *layout, MosaicGridLevel *level) {
  MosaicGrid *grid = layout->grid;
  level->first = (int)grid->cells->len;
  g_array_set_size(grid->cells, level->first + layout->candidates->len);
  g_byte_array_set_size(grid->kinds, grid->cells->len);
  int end = level->first;
  for (guint i = 0; i < layout->candidates->len; i++) {
    MosaicCellId cell = g_array_index(layout->candidates, MosaicCellId, i);
    const MosaicGridEdit *edit = edit_of(layout, cell);
    gboolean natural = layout->verdicts[i] < MOSAIC_CELL_FORCED;
    if (edit ? edit->on : natural) {
      g_array_index(grid->cells, MosaicCellId, end) = cell;
      grid->kinds->data[end++] = layout->verdicts[i];
    } else if (natural)
      g_array_append_val(grid->holes, cell);
  }
  g_array_set_size(grid->cells, end);
  level->count = end - level->first;
}

static void index_rows(const MosaicGrid *grid, MosaicGridLevel *level) {
  int rows = level->range.last.row - level->range.first.row + 1, index = level->first;
  level->row_starts = g_new(int, rows + 1);
  for (int row = 0; row <= rows; row++) {
    while (index < level->first + level->count && mosaic_grid_cells(grid)[index].row < level->range.first.row + row)
      index++;
    level->row_starts[row] = index;
  }
}

static gboolean lay_step(Layout *layout, int step, MosaicTask *task, GError **error) {
  MosaicGrid *grid = layout->grid;
  GArray *candidates = step ? smaller_candidates(layout, step, error)
                            : mosaic_grid_positions_in(grid, 0, (MosaicArea){0, 0, grid->width, grid->height});
  if (!candidates)
    return FALSE;
  g_clear_pointer(&layout->candidates, g_array_unref);
  layout->candidates = candidates;
  if (candidates->len > MOSAIC_MAX_CELLS)
    return fail_as_too_many(error);
  layout->verdicts = g_realloc(layout->verdicts, candidates->len);
  if (!mosaic_parallel_for(task, (candidates->len + BATCH - 1) / BATCH, judge_batch, layout, error))
    return FALSE;
  add_cells(layout, &grid->levels[step]);
  if (grid->levels[step].count)
    index_rows(grid, &grid->levels[step]);
  return TRUE;
}

static MosaicGrid *empty_grid(int width, int height, const MosaicGridOptions *options) {
  MosaicGrid *grid = g_atomic_rc_box_new0(MosaicGrid);
  grid->width = width;
  grid->height = height;
  grid->lattice = mosaic_lattice_new(options->shape);
  grid->step_count = options->size_steps + 1;
  grid->cells = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  grid->kinds = g_byte_array_new();
  grid->holes = g_array_new(FALSE, FALSE, sizeof(MosaicCellId));
  return grid;
}

MosaicGrid *mosaic_grid_measure(int width, int height, const MosaicGridOptions *options, GError **error) {
  g_return_val_if_fail(options->cell_size > 0 || options->columns > 0, NULL);
  g_return_val_if_fail(options->size_steps >= 0 && options->size_steps <= MOSAIC_MAX_SIZE_STEPS, NULL);
  if (options->shape && !mosaic_shape_check(options->shape, error))
    return NULL;
  g_autoptr(MosaicGrid) grid = empty_grid(width, height, options);
  return measure_levels(grid, options, error) ? g_steal_pointer(&grid) : NULL;
}

MosaicGrid *mosaic_grid_new(const MosaicPicture *picture, const MosaicGridOptions *options, MosaicTask *task,
                            GError **error) {
  g_autoptr(MosaicGrid) grid = mosaic_grid_measure(picture->width, picture->height, options, error);
  if (!grid)
    return NULL;
  grid->visible = mosaic_visible_part(picture, options->keep);

  g_auto(Layout) layout = {.grid = grid,
                           .picture = picture,
                           .options = options,
                           .edits = g_hash_table_new(mosaic_cell_id_hash, mosaic_cell_id_equal)};
  for (int i = 0; i < options->edit_count; i++)
    g_hash_table_insert(layout.edits, (gpointer)&options->edits[i].cell, (gpointer)&options->edits[i]);
  for (int step = 0; step < grid->step_count; step++)
    if (!lay_step(&layout, step, task, error))
      return NULL;

  /* Turning every cell off is a fair start to drawing with them. */
  if (grid->cells->len == 0 && grid->holes->len == 0) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT,
                _("The grid has no cells. Check that the main picture is not all transparent, that --mask is not all "
                  "black, and that the cells are smaller than the picture."));
    return NULL;
  }
  return g_steal_pointer(&grid);
}
