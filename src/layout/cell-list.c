/* Collecting cells, and finding them by their names. */
#include "layout/grid-private.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

guint mosaic_cell_id_hash(gconstpointer key) {
  const MosaicCellId *cell = key;
  return ((guint)cell->row * 40503U + (guint)cell->col) * 8U + (guint)cell->step;
}

gboolean mosaic_cell_id_equal(gconstpointer first, gconstpointer second) {
  return memcmp(first, second, sizeof(MosaicCellId)) == 0;
}

static int compare_names(MosaicCellId one, MosaicCellId other) {
  if (one.step != other.step)
    return one.step - other.step;
  return one.row != other.row ? one.row - other.row : one.col - other.col;
}

static MosaicCellId name_of(const MosaicCellList *list, int index) {
  return g_array_index(list->array, MosaicCell, index).name;
}

static int compare_indices(gconstpointer first, gconstpointer second, gpointer list) {
  return compare_names(name_of(list, *(const int *)first), name_of(list, *(const int *)second));
}

void mosaic_cell_list_sort_names(MosaicCellList *list) {
  int count = (int)list->array->len, in_order = 1;
  while (in_order < count && compare_names(name_of(list, in_order - 1), name_of(list, in_order)) < 0)
    in_order++;
  if (in_order >= count)
    return;
  GArray *indices = g_array_sized_new(FALSE, FALSE, sizeof(int), count);
  for (int i = 0; i < count; i++)
    g_array_append_val(indices, i);
  g_array_sort_with_data(indices, compare_indices, list);
  list->by_name = (int *)g_array_free(indices, FALSE);
}

int mosaic_cell_list_find(const MosaicCellList *list, MosaicCellId name) {
  for (int low = 0, high = (int)list->array->len; low < high;) {
    int middle = (low + high) / 2, index = list->by_name ? list->by_name[middle] : middle;
    int order = compare_names(name_of(list, index), name);
    if (order == 0)
      return index;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

void mosaic_grid_offer(MosaicGrid *grid, const MosaicCell *cell, const MosaicGridEdit *edit) {
  gboolean is_natural = cell->visibility < MOSAIC_CELL_FORCED;
  if (edit ? edit->on : is_natural)
    g_array_append_vals(grid->cells.array, cell, 1);
  else if (is_natural)
    g_array_append_vals(grid->holes, cell, 1);
}

gboolean mosaic_fail_as_too_many_cells(GError **error) {
  return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("The grid would have more than the limit of %d cells. Use a larger --cell-size, fewer --columns "
                       "or fewer --size-steps."),
                     MOSAIC_MAX_CELLS);
}
