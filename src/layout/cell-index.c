/* Each cell lies in the bin of its top left corner. There are about as many bins as cells. */
#include "layout/cell-index.h"

struct MosaicCellIndex {
  const MosaicCell *cells;
  MosaicBounds corners; /* holds them all */
  int widest, tallest;
  int shift_x, shift_y; /* a bin's sides are these powers of two */
  int columns;
  int *bin_starts, *members;
};

static gint64 column_of(const MosaicCellIndex *index, gint64 x) {
  return (x - index->corners.left) >> index->shift_x;
}

static gint64 row_of(const MosaicCellIndex *index, gint64 y) {
  return (y - index->corners.top) >> index->shift_y;
}

static int bin_of(const MosaicCellIndex *index, int cell) {
  MosaicPlace place = index->cells[cell].place;
  return (int)(row_of(index, place.y) * index->columns + column_of(index, place.x));
}

static void measure(MosaicCellIndex *index, int count) {
  MosaicBounds *corners = &index->corners;
  if (count > 0)
    *corners = (MosaicBounds){G_MAXINT64, G_MAXINT64, G_MININT64, G_MININT64};
  for (int i = 0; i < count; i++) {
    MosaicPlace place = index->cells[i].place;
    *corners = (MosaicBounds){MIN(corners->left, place.x), MIN(corners->top, place.y), MAX(corners->right, place.x + 1),
                              MAX(corners->bottom, place.y + 1)};
    index->widest = MAX(index->widest, place.width);
    index->tallest = MAX(index->tallest, place.height);
  }
}

/* Returns the number of bins. */
static int choose_bins(MosaicCellIndex *index, int count) {
  index->shift_x = (int)g_bit_storage(index->widest) - 1;
  index->shift_y = (int)g_bit_storage(index->tallest) - 1;
  for (;; index->shift_x++, index->shift_y++) {
    double columns = (double)column_of(index, index->corners.right) + 1;
    double bins = columns * ((double)row_of(index, index->corners.bottom) + 1);
    if (bins <= 4.0 * count + 1) {
      index->columns = (int)columns;
      return (int)bins;
    }
  }
}

MosaicCellIndex *mosaic_cell_index_new(const MosaicCell *cells, int count) {
  MosaicCellIndex *index = g_new(MosaicCellIndex, 1);
  *index = (MosaicCellIndex){.cells = cells, .widest = 1, .tallest = 1, .members = g_new(int, count)};
  measure(index, count);
  int bins = choose_bins(index, count);
  index->bin_starts = g_new0(int, bins + 1);
  for (int cell = 0; cell < count; cell++)
    index->bin_starts[bin_of(index, cell)]++;
  for (int bin = 1; bin <= bins; bin++)
    index->bin_starts[bin] += index->bin_starts[bin - 1];
  for (int cell = count - 1; cell >= 0; cell--)
    index->members[--index->bin_starts[bin_of(index, cell)]] = cell;
  return index;
}

void mosaic_cell_index_free(MosaicCellIndex *index) {
  g_free(index->bin_starts);
  g_free(index->members);
  g_free(index);
}

void mosaic_cell_index_visit(const MosaicCellIndex *index, MosaicBounds bounds,
                             void (*visit)(const MosaicCell *cell, gpointer data), gpointer data) {
  MosaicBounds corners = {MAX(bounds.left - index->widest + 1, index->corners.left),
                          MAX(bounds.top - index->tallest + 1, index->corners.top),
                          MIN(bounds.right, index->corners.right), MIN(bounds.bottom, index->corners.bottom)};
  if (corners.left >= corners.right || corners.top >= corners.bottom)
    return;
  for (gint64 row = row_of(index, corners.top); row <= row_of(index, corners.bottom - 1); row++) {
    const int *starts = index->bin_starts + row * index->columns;
    int end = starts[column_of(index, corners.right - 1) + 1];
    for (int i = starts[column_of(index, corners.left)]; i < end; i++) {
      const MosaicCell *cell = &index->cells[index->members[i]];
      MosaicPlace place = cell->place;
      if (place.x < bounds.right && place.x + place.width > bounds.left && place.y < bounds.bottom &&
          place.y + place.height > bounds.top)
        visit(cell, data);
    }
  }
}

static void add_to_list(const MosaicCell *cell, gpointer list) {
  g_ptr_array_add(list, (gpointer)cell);
}

static int earlier_first(gconstpointer first, gconstpointer second) {
  const MosaicCell *one = *(const MosaicCell *const *)first, *other = *(const MosaicCell *const *)second;
  return (one > other) - (one < other);
}

GPtrArray *mosaic_cell_index_list(const MosaicCellIndex *index, MosaicBounds bounds) {
  GPtrArray *list = g_ptr_array_new();
  mosaic_cell_index_visit(index, bounds, add_to_list, list);
  g_ptr_array_sort(list, earlier_first);
  return list;
}
