/* A grid's life: from options to cells that can be found. */
#include "layout/survey.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

MosaicGrid *mosaic_grid_ref(MosaicGrid *grid) {
  return g_atomic_rc_box_acquire(grid);
}

static void clear_list(MosaicCellList *list) {
  g_array_unref(list->array);
  g_free(list->by_name);
}

static void clear_grid(gpointer data) {
  MosaicGrid *grid = data;
  g_clear_pointer(&grid->visible, mosaic_picture_unref);
  clear_list(&grid->cells);
  g_array_unref(grid->holes);
  for (int i = 0; i < grid->class_count; i++) {
    g_clear_pointer(&grid->cell_indexes[i], mosaic_cell_index_free);
    g_clear_pointer(&grid->hole_indexes[i], mosaic_cell_index_free);
  }
  mosaic_mask_copies_free(grid->mask_copies);
  mosaic_lattice_free(grid->lattice);
  g_clear_pointer(&grid->tiling, mosaic_tiling_unref);
  clear_list(&grid->slots);
  g_clear_pointer(&grid->slot_index, mosaic_cell_index_free);
}

void mosaic_grid_unref(MosaicGrid *grid) {
  g_atomic_rc_box_release_full(grid, clear_grid);
}

static int count_featured(const MosaicTiling *tiling) {
  guint count = 0;
  while (tiling && count < tiling->slots->len && g_array_index(tiling->slots, MosaicSlot, count).is_featured)
    count++;
  return (int)count;
}

MosaicGrid *mosaic_grid_measure(int width, int height, const MosaicGridOptions *options, GError **error) {
  gboolean is_tiled = options->tiling && options->tiling->width > 0;
  g_return_val_if_fail(options->cell_size > 0 || options->columns > 0, NULL);
  g_return_val_if_fail(options->size_steps >= 0 && options->size_steps <= MOSAIC_MAX_SIZE_STEPS, NULL);
  if (options->shape && !mosaic_shape_check(options->shape, error))
    return NULL;
  g_autoptr(MosaicGrid) grid = g_atomic_rc_box_new0(MosaicGrid);
  grid->width = width;
  grid->height = height;
  grid->cells.array = g_array_sized_new(FALSE, FALSE, sizeof(MosaicCell), 1);
  grid->slots.array = g_array_new(FALSE, FALSE, sizeof(MosaicCell));
  grid->holes = g_array_sized_new(FALSE, FALSE, sizeof(MosaicCell), 1);
  grid->lattice = mosaic_lattice_new(is_tiled ? NULL : options->shape);
  grid->tiling = options->tiling ? mosaic_tiling_ref(options->tiling) : NULL;
  grid->kinds = grid->tiling ? grid->tiling->kinds : (MosaicKinds){1, {1}, {1}};
  grid->featured_count = count_featured(grid->tiling);
  if (!is_tiled)
    return mosaic_steps_measure(grid, options, error) ? g_steal_pointer(&grid) : NULL;
  if (options->tiling->slots->len > MOSAIC_MAX_CELLS) {
    mosaic_fail_as_too_many_cells(error);
    return NULL;
  }
  grid->tile_width = options->cell_size > 0 ? options->cell_size : (double)width / options->columns;
  mosaic_slots_measure(grid);
  return g_steal_pointer(&grid);
}

/* Moves `first` past the cells of a class, and returns how many there are. */
static int pass_class(const GArray *cells, int class_index, int *first) {
  int start = *first;
  while (*first < (int)cells->len && g_array_index(cells, MosaicCell, *first).class_index == class_index)
    ++*first;
  return *first - start;
}

static void index_cells(MosaicGrid *grid) {
  for (int i = 0, cell = 0, hole = 0; i < grid->class_count; i++) {
    MosaicCellClass *own = &grid->classes[i];
    own->first = cell;
    own->count = pass_class(grid->cells.array, i, &cell);
    grid->cell_indexes[i] = mosaic_cell_index_new(mosaic_grid_cell(grid, own->first), own->count);
    const MosaicCell *holes = &g_array_index(grid->holes, MosaicCell, hole);
    grid->hole_indexes[i] = mosaic_cell_index_new(holes, pass_class(grid->holes, i, &hole));
  }
  mosaic_cell_list_sort_names(&grid->cells);
}

MosaicGrid *mosaic_grid_new(const MosaicPicture *picture, const MosaicGridOptions *options, MosaicTask *task,
                            GError **error) {
  g_autoptr(MosaicGrid) grid = mosaic_grid_measure(picture->width, picture->height, options, error);
  if (!grid)
    return NULL;
  grid->visible = mosaic_visible_part(picture, options->keep);
  g_autoptr(GHashTable) edits = g_hash_table_new(mosaic_cell_id_hash, mosaic_cell_id_equal);
  for (int i = 0; i < options->edit_count; i++)
    g_hash_table_insert(edits, (gpointer)&options->edits[i].cell, (gpointer)&options->edits[i]);
  if (grid->slot_index)
    mosaic_slots_add_cells(grid, edits);
  else if (!mosaic_steps_add_cells(grid, picture, options, edits, task, error))
    return NULL;
  else if (grid->featured_count > 0)
    mosaic_overlay_add_cells(grid);
  index_cells(grid);

  /* Turning every cell off is a fair start to drawing with them. */
  if (grid->cells.array->len == 0 && grid->holes->len == 0) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT,
                _("The grid has no cells. Check that the main picture is not all transparent, that --mask is not all "
                  "black, and that the cells are smaller than the picture."));
    return NULL;
  }
  return g_steal_pointer(&grid);
}
