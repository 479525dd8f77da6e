/* The cells of a lattice, step by step. */
#include "base/parallel.h"
#include "image/focus.h"
#include "layout/survey.h"

#include <math.h>

enum { SPLIT = MOSAIC_CELL_FORCED + 1, BATCH = 256 };

/* One bit for each position in a step's range, row by row. */
typedef struct {
  MosaicBounds picture;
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
  guint8 *verdicts;    /* for each, a MosaicCellVisibility or SPLIT */
} Laying;

static void clear_laying(Laying *laying) {
  for (int kind = 0; kind < 4; kind++)
    g_clear_pointer(&laying->children[kind], g_array_unref);
  g_clear_pointer(&laying->candidates, g_array_unref);
  g_free(laying->verdicts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Laying, clear_laying)

static const MosaicGridEdit *edit_of(const Laying *laying, MosaicCellId cell) {
  return laying->options->edit_count ? g_hash_table_lookup(laying->edits, &cell) : NULL;
}

gboolean mosaic_steps_measure(MosaicGrid *grid, const MosaicGridOptions *options, GError **error) {
  const MosaicLattice *lattice = grid->lattice;
  double width = options->cell_size;
  if (width <= 0)
    width = 2.0 * grid->width * lattice->silhouette.side / ((double)options->columns * (double)lattice->period_x);
  double height = width / (options->aspect > 0 ? options->aspect : 1);
  if (options->ends_whole && lattice->silhouette.is_plain && options->cell_size <= 0)
    height = grid->height / MAX(round(grid->height / height), 1);
  double columns = 2.0 * grid->width * lattice->silhouette.side / (width * (double)lattice->period_x);
  double rows = 2.0 * grid->height * lattice->silhouette.side / (height * (double)lattice->period_y);
  if (MAX(columns, 1) * MAX(rows, 1) > MOSAIC_MAX_CELLS + 0.5)
    return mosaic_fail_as_too_many_cells(error);

  grid->step_count = options->size_steps + 1;
  grid->class_count = grid->featured_count + grid->step_count;
  grid->tile_width = width;
  grid->least_side = ldexp(MIN(width, height), -options->size_steps);
  for (int step = 0; step < grid->step_count; step++) {
    MosaicCellClass *own = &grid->classes[grid->featured_count + step];
    *own = (MosaicCellClass){
        .cell_width = ldexp(width, -step), .cell_height = ldexp(height, -step), .host = grid->featured_count + step};
    own->unit_x = own->cell_width / lattice->silhouette.side;
    own->unit_y = own->cell_height / lattice->silhouette.side;
  }
  return TRUE;
}

static gboolean add_position(const MosaicGrid *grid, PositionSet *set, MosaicCellId cell, GError **error) {
  const gint64 most_positions = G_MAXINT32;
  if (!mosaic_range_holds(set->range, cell.col, cell.row))
    return TRUE;
  gint64 positions = set->columns * (set->range.last.row - set->range.first.row + 1);
  if (positions > most_positions)
    return mosaic_fail_as_too_many_cells(error);
  if (!set->words)
    set->words = g_new0(guint64, positions / 64 + 1);
  gint64 bit = (cell.row - set->range.first.row) * set->columns + cell.col - set->range.first.col;
  if (set->words[bit / 64] >> bit % 64 & 1 ||
      !mosaic_silhouette_touches(&grid->lattice->silhouette, mosaic_lattice_place(grid->lattice, cell.col, cell.row),
                                 set->picture))
    return TRUE;
  set->words[bit / 64] |= G_GUINT64_CONSTANT(1) << bit % 64;
  return ++set->count + grid->cells.array->len <= MOSAIC_MAX_CELLS || mosaic_fail_as_too_many_cells(error);
}

static gboolean add_children(Laying *laying, PositionSet *set, MosaicCellId parent, GError **error) {
  GArray **children = &laying->children[(parent.row & 1) * 2 + (parent.col & 1)];
  if (!*children)
    *children = mosaic_lattice_children(laying->grid->lattice, parent.col & 1, parent.row & 1);
  for (guint i = 0; i < (*children)->len; i++) {
    MosaicPosition child = g_array_index(*children, MosaicPosition, i);
    MosaicCellId cell = {parent.step + 1, child.col + 4 * (parent.col >> 1), child.row + 4 * (parent.row >> 1)};
    if (!add_position(laying->grid, set, cell, error))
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
static GArray *smaller_candidates(Laying *laying, int step, GError **error) {
  MosaicBounds picture = mosaic_grid_picture_bounds(laying->grid, mosaic_grid_step_class(laying->grid, step));
  MosaicRange range = mosaic_grid_range(laying->grid, picture);
  PositionSet set = {.picture = picture, .range = range, .columns = range.last.col - range.first.col + 1};
  gboolean fits = TRUE;
  for (guint i = 0; fits && i < laying->candidates->len; i++)
    if (laying->verdicts[i] == SPLIT) // NOLINT(clang-analyzer-core.NullDereference): the step before set them
      fits = add_children(laying, &set, g_array_index(laying->candidates, MosaicCellId, i), error);
  for (int i = 0; fits && i < laying->options->edit_count; i++) {
    MosaicCellId cell = laying->options->edits[i].cell;
    if (cell.step == step && edit_of(laying, cell)->on)
      fits = add_position(laying->grid, &set, cell, error);
  }
  GArray *candidates = fits ? list_positions(&set, step) : NULL;
  g_free(set.words);
  return candidates;
}

static gboolean meets_focus(const Laying *laying, MosaicArea box) {
  enum { POINTS = 3 };
  const float strong = 0.6f;
  for (int y = 0; laying->options->focus && y < POINTS; y++)
    for (int x = 0; x < POINTS; x++)
      if (mosaic_focus_at(laying->options->focus, (box.x + box.width * (x + 0.5) / POINTS) / laying->grid->width,
                          (box.y + box.height * (y + 0.5) / POINTS) / laying->grid->height) >= strong)
        return TRUE;
  return FALSE;
}

static gboolean splits(const Laying *laying, const MosaicCell *cell) {
  /* Logarithms differ in their last bits from one C library to another; an exact tie must split on all of them. */
  const double slack = 1e-9;
  const MosaicGridEdit *edit = edit_of(laying, cell->name);
  if (cell->name.step + 1 == laying->grid->step_count || (edit && edit->on))
    return FALSE;
  return meets_focus(laying, cell->box) ||
         mosaic_survey_entropy(laying->grid, laying->picture, cell) + slack >= laying->options->split_bits;
}

static gboolean judge_batch(gint64 batch, int worker, gpointer data, GError **error) {
  Laying *laying = data;
  for (gint64 i = batch * BATCH; i < MIN((batch + 1) * BATCH, laying->candidates->len); i++) {
    MosaicCell cell = mosaic_grid_lattice_cell(laying->grid, g_array_index(laying->candidates, MosaicCellId, i));
    MosaicCellVisibility visibility = mosaic_survey_visibility(laying->grid, &cell);
    laying->verdicts[i] = visibility != MOSAIC_CELL_FORCED && splits(laying, &cell) ? SPLIT : visibility;
  }
  return TRUE;
}

static gboolean lay_step(Laying *laying, int step, MosaicTask *task, GError **error) {
  MosaicGrid *grid = laying->grid;
  GArray *candidates = step ? smaller_candidates(laying, step, error)
                            : mosaic_grid_positions_in(grid, 0, (MosaicArea){0, 0, grid->width, grid->height});
  if (!candidates)
    return FALSE;
  g_clear_pointer(&laying->candidates, g_array_unref);
  laying->candidates = candidates;
  if (candidates->len > MOSAIC_MAX_CELLS)
    return mosaic_fail_as_too_many_cells(error);
  laying->verdicts = g_realloc(laying->verdicts, candidates->len);
  if (!mosaic_parallel_for(task, (candidates->len + BATCH - 1) / BATCH, judge_batch, laying, error))
    return FALSE;
  for (guint i = 0; i < candidates->len; i++) {
    MosaicCell cell = mosaic_grid_lattice_cell(grid, g_array_index(candidates, MosaicCellId, i));
    cell.visibility = laying->verdicts[i];
    mosaic_grid_offer(grid, &cell, edit_of(laying, cell.name));
  }
  return TRUE;
}

gboolean mosaic_steps_add_cells(MosaicGrid *grid, const MosaicPicture *picture, const MosaicGridOptions *options,
                                GHashTable *edits, MosaicTask *task, GError **error) {
  g_auto(Laying) laying = {.grid = grid, .picture = picture, .options = options, .edits = edits};
  for (int step = 0; step < grid->step_count; step++)
    if (!lay_step(&laying, step, task, error))
      return FALSE;
  return TRUE;
}
