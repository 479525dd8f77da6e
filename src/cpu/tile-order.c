#include "cpu/tile-order.h"

#include "base/parallel.h"

typedef struct {
  TilePoint *points;
  int count;
} Range;

static int widest_axis(Range range) {
  enum { ENOUGH = 64 };
  float sums[POINT_AXES] = {0}, squares[POINT_AXES] = {0}, seen = 0;
  for (int i = 0; i < range.count; i += 1 + range.count / ENOUGH, seen++)
    for (int axis = 0; axis < POINT_AXES; axis++) {
      float value = range.points[i].axes[axis];
      sums[axis] += value;
      squares[axis] += value * value;
    }
  int widest = 0;
  for (int axis = 0; axis < POINT_AXES; axis++) {
    squares[axis] -= sums[axis] * sums[axis] / seen;
    widest = squares[axis] > squares[widest] ? axis : widest;
  }
  return widest;
}

/* Moves the points below `pivot` to the front, with no branch to mispredict, and returns how many they are. */
static int partition(TilePoint *points, int count, int axis, int pivot) {
  int below = 0;
  for (int i = 0; i < count; i++) {
    TilePoint point = points[i];
    points[i] = points[below];
    points[below] = point;
    below += point.axes[axis] < pivot;
  }
  return below;
}

/* Moves the `wanted` lowest points on an axis to the front. */
static void select_lowest(TilePoint *points, int count, int axis, int wanted) {
  while (wanted > 0 && wanted < count) {
    int first = points[0].axes[axis], middle = points[count / 2].axes[axis], last = points[count - 1].axes[axis];
    int pivot = CLAMP(middle, MIN(first, last), MAX(first, last));
    int below = partition(points, count, axis, pivot);
    if (below > wanted) {
      count = below;
      continue;
    }
    if (below == 0)
      below = partition(points, count, axis, pivot + 1);
    points += below;
    count -= below;
    wanted -= below;
  }
}

static void halve(Range range, Range halves[2]) {
  int unit = LANES;
  while ((gint64)unit * LANES < range.count)
    unit *= LANES;
  int front = (range.count + unit - 1) / unit / 2 * unit;
  select_lowest(range.points, range.count, widest_axis(range), front);
  halves[0] = (Range){range.points, front};
  halves[1] = (Range){range.points + front, range.count - front};
}

/* Orders a range, but for its parts of up to `put_off` points, which go to `later`. */
static void order(Range range, int put_off, GArray *later) {
  if (range.count <= LANES)
    return;
  if (range.count <= put_off) {
    g_array_append_val(later, range);
    return;
  }
  Range halves[2];
  halve(range, halves);
  order(halves[0], put_off, later);
  order(halves[1], put_off, later);
}

static gboolean order_part(gint64 index, int worker, gpointer parts, GError **error) {
  order(g_array_index((GArray *)parts, Range, index), 0, NULL);
  return TRUE;
}

gboolean mosaic_order_tiles(TilePoint *points, int count, MosaicTask *task, GError **error) {
  enum { WORTH_A_THREAD = 4096 };
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Range));
  order((Range){points, count}, MAX(WORTH_A_THREAD, count / 8), parts);
  return mosaic_parallel_for(task, parts->len, order_part, parts, error);
}
