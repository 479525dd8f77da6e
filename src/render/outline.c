/* Marching squares. Filling is by the even-odd rule, so edges need neither an order nor a direction. */
#include "render/outline.h"

typedef struct {
  float x, y;
} Point;

/* The space between four samples: their distances inside the contour, and where they are. */
typedef struct {
  float top_left, top_right, bottom_left, bottom_right;
  float left, right, top, bottom;
} Square;

static float crossing(float start, float end, float at_start, float at_end) {
  return CLAMP(start + (end - start) * (at_start / (at_start - at_end)), start, end);
}

static void add_edge(GArray *edges, Point a, Point b) {
  Point upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
  if (upper.y < lower.y) {
    MosaicEdge edge = {upper.y, lower.y, upper.x, (lower.x - upper.x) / (lower.y - upper.y)};
    g_array_append_val(edges, edge);
  }
}

static void trace_square(GArray *edges, Square s) {
  Point points[4];
  int count = 0;
  if ((s.top_left > 0) != (s.top_right > 0))
    points[count++] = (Point){crossing(s.left, s.right, s.top_left, s.top_right), s.top};
  if ((s.top_left > 0) != (s.bottom_left > 0))
    points[count++] = (Point){s.left, crossing(s.top, s.bottom, s.top_left, s.bottom_left)};
  if ((s.top_right > 0) != (s.bottom_right > 0))
    points[count++] = (Point){s.right, crossing(s.top, s.bottom, s.top_right, s.bottom_right)};
  if ((s.bottom_left > 0) != (s.bottom_right > 0))
    points[count++] = (Point){crossing(s.left, s.right, s.bottom_left, s.bottom_right), s.bottom};
  for (int i = 0; i + 1 < count; i += 2)
    add_edge(edges, points[i], points[i + 1]);
}

static double share_inside(const MosaicField *field, float level) {
  int inside = 0, in_mask = 0;
  for (int i = 0; i < field->size * field->size; i++) {
    inside += field->distances[i] > level;
    in_mask += field->distances[i] > 0;
  }
  return (double)inside / MAX(in_mask, 1);
}

MosaicOutline *mosaic_outline_new(const MosaicField *field, double inset) {
  int size = field->size;
  float level = (float)MAX(inset, -field->reach), *places = g_new(float, size);
  for (int i = 0; i < size; i++)
    places[i] = (float)(field->origin + i * field->pitch);

  GArray *edges = g_array_sized_new(FALSE, FALSE, sizeof(MosaicEdge), size);
  int *band_starts = g_new0(int, size);
  for (int y = 0; y + 1 < size; y++) {
    const float *upper = field->distances + y * size, *lower = upper + size;
    int corners_before = (upper[0] > level) + (lower[0] > level);
    for (int x = 0; x + 1 < size; x++) {
      int corners = (upper[x + 1] > level) + (lower[x + 1] > level);
      if ((corners_before + corners) % 4)
        trace_square(edges, (Square){upper[x] - level, upper[x + 1] - level, lower[x] - level, lower[x + 1] - level,
                                     places[x], places[x + 1], places[y], places[y + 1]});
      corners_before = corners;
    }
    band_starts[y + 1] = (int)edges->len;
  }

  MosaicOutline *outline = g_new(MosaicOutline, 1);
  *outline = (MosaicOutline){.origin = field->origin,
                             .bands_per_pixel = 1 / field->pitch,
                             .band_count = size - 1,
                             .band_tops = places,
                             .band_starts = band_starts,
                             .edges = (MosaicEdge *)g_array_free(edges, FALSE),
                             .share = share_inside(field, level)};
  return outline;
}

void mosaic_outline_free(MosaicOutline *outline) {
  g_free(outline->band_tops);
  g_free(outline->band_starts);
  g_free(outline->edges);
  g_free(outline);
}
