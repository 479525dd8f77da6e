#include "layout/features.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

enum { RED, GREEN, BLUE, SQUARES, TAKEN, BARRED, TERM_COUNT };
enum { FAINTEST_FOCUS = 40 };

typedef struct {
  double terms[TERM_COUNT];
} Sums;

typedef struct {
  MosaicRuling *ruling;
  guint8 *is_spared; /* by spot */
  Sums *before;      /* for each corner: over the spots above and left of it */
  GArray *slots;
} Placing;

static Sums *corner(const Placing *placing, int col, int row) {
  return &placing->before[row * (placing->ruling->columns + 1) + col];
}

static void add_up(const Placing *placing) {
  MosaicRuling *ruling = placing->ruling;
  for (int row = 0; row < ruling->rows; row++)
    for (int col = 0; col < ruling->columns; col++) {
      MosaicSpot spot = *mosaic_ruling_spot(ruling, col, row);
      const guint8 *rgb = spot.colour;
      gboolean is_barred =
          spot.focus >= FAINTEST_FOCUS || !spot.is_visible || placing->is_spared[row * ruling->columns + col];
      Sums own = {
          {rgb[0], rgb[1], rgb[2], rgb[0] * rgb[0] + rgb[1] * rgb[1] + rgb[2] * rgb[2], spot.is_taken, is_barred}};
      for (int term = 0; term < TERM_COUNT; term++)
        corner(placing, col + 1, row + 1)->terms[term] = own.terms[term] + corner(placing, col, row + 1)->terms[term] +
                                                         corner(placing, col + 1, row)->terms[term] -
                                                         corner(placing, col, row)->terms[term];
    }
}

static double mean_over(const Placing *placing, MosaicRect spots, int term) {
  int right = spots.x + spots.width, bottom = spots.y + spots.height;
  return (corner(placing, right, bottom)->terms[term] - corner(placing, spots.x, bottom)->terms[term] -
          corner(placing, right, spots.y)->terms[term] + corner(placing, spots.x, spots.y)->terms[term]) /
         (spots.width * spots.height);
}

/* The root mean square of the difference from the photo's quarters. It holds the detail that the photo would hide. */
static double unlikeness(const Placing *placing, MosaicRect spots, const MosaicFeatureRequest *request) {
  int width = (spots.width + 1) / 2, height = (spots.height + 1) / 2;
  double sum = 0;
  for (int quarter = 0; quarter < 4; quarter++) {
    MosaicRect part = {spots.x + quarter % 2 * (spots.width - width), spots.y + quarter / 2 * (spots.height - height),
                       width, height};
    sum += mean_over(placing, part, SQUARES);
    for (int band = RED; band <= BLUE; band++)
      sum += request->colours[quarter][band] * (request->colours[quarter][band] - 2 * mean_over(placing, part, band));
  }
  return sqrt(MAX(sum, 0) / 4);
}

static double squared_distance(const MosaicRuling *ruling, MosaicRect spots, double x, double y) {
  double across = (spots.x + spots.width / 2.0) * ruling->width - x;
  double down = (spots.y + spots.height / 2.0) * ruling->height - y;
  return across * across + down * down;
}

/* In the levels of `unlikeness`. A frame or a guillotine may take the edge. */
static double crowding(const Placing *placing, MosaicRect spots) {
  const double side_by_side = 120, at_the_edge = 30;
  const MosaicRuling *ruling = placing->ruling;
  gboolean is_at_edge = spots.x == 0 || spots.y == 0 || spots.x + spots.width == ruling->columns ||
                        spots.y + spots.height == ruling->rows;
  double cost = is_at_edge ? at_the_edge : 0, width = spots.width * ruling->width;
  for (guint i = 0; i < placing->slots->len; i++) {
    MosaicRect other = g_array_index(placing->slots, MosaicSlot, i).place;
    if (other.width > 0)
      cost += side_by_side * width * width /
              squared_distance(ruling, spots, (other.x + other.width / 2.0) * ruling->width,
                               (other.y + other.height / 2.0) * ruling->height);
  }
  return cost;
}

static double cost_of(const Placing *placing, MosaicRect spots, const MosaicFeatureRequest *request) {
  MosaicArea anchor = request->anchor;
  if (mean_over(placing, spots, TAKEN) > 0)
    return INFINITY;
  if (anchor.width > 0)
    return squared_distance(placing->ruling, spots, anchor.x + anchor.width / 2, anchor.y + anchor.height / 2);
  return mean_over(placing, spots, BARRED) > 0 ? INFINITY
                                               : unlikeness(placing, spots, request) + crowding(placing, spots);
}

static gboolean place(const Placing *placing, const MosaicFeatureRequest *request, gboolean keeps_proportions,
                      MosaicSlot *slot, GError **error) {
  MosaicRuling *ruling = placing->ruling;
  double rows =
      keeps_proportions ? request->cells : round(request->cells * ruling->width / request->aspect / ruling->height);
  MosaicRect spots = {.width = request->cells, .height = (int)CLAMP(rows, 1, ruling->rows + 1)}, found = {0};
  double least = INFINITY;
  add_up(placing);
  for (spots.y = 0; spots.y + spots.height <= ruling->rows; spots.y++)
    for (spots.x = 0; spots.x + spots.width <= ruling->columns; spots.x++) {
      double cost = cost_of(placing, spots, request);
      if (cost < least) {
        least = cost;
        found = spots;
      }
    }
  MosaicArea anchor = request->anchor;
  double col = (anchor.x + anchor.width / 2) / ruling->width, row = (anchor.y + anchor.height / 2) / ruling->height;
  gboolean is_there = col >= found.x && col < found.x + found.width && row >= found.y && row < found.y + found.height;
  slot->name = request->cell && is_there ? *request->cell : (MosaicCellId){0, found.x, found.y};
  slot->place = found;
  mosaic_ruling_take(ruling, found);
  return found.width > 0 ||
         mosaic_fail(
             error, MOSAIC_ERROR_LIMIT,
             _("There is no room away from the focus to show “%s” %d cells wide. Show it smaller, feature fewer "
               "photos or use more columns."),
             request->name, request->cells);
}

static guint8 *mark_spared(const MosaicFeatures *features, const MosaicRuling *ruling) {
  guint8 *is_spared = g_malloc0((gsize)ruling->columns * ruling->rows);
  for (const MosaicArea *area = features->spared; area < features->spared + features->spared_count; area++) {
    double col = (area->x + area->width / 2) / ruling->width, row = (area->y + area->height / 2) / ruling->height;
    if (col >= 0 && col < ruling->columns && row >= 0 && row < ruling->rows)
      is_spared[(int)row * ruling->columns + (int)col] = TRUE;
  }
  return is_spared;
}

gboolean mosaic_features_place(const MosaicFeatures *features, MosaicRuling *ruling, gboolean keeps_proportions,
                               MosaicTiling *tiling, GError **error) {
  if (features->count == 0)
    return TRUE;
  for (int i = 0; i < features->count; i++) {
    MosaicSlot slot = {.kind = mosaic_kinds_nearest(&tiling->kinds, features->requests[i].aspect), .is_featured = TRUE};
    g_array_append_val(tiling->slots, slot);
  }
  g_autofree guint8 *is_spared = mark_spared(features, ruling);
  g_autofree Sums *before = g_new0(Sums, (gsize)(ruling->columns + 1) * (ruling->rows + 1));
  Placing placing = {ruling, is_spared, before, tiling->slots};
  for (int anchored = TRUE; anchored >= FALSE; anchored--)
    for (int i = 0; i < features->count; i++)
      if ((features->requests[i].anchor.width > 0) == anchored &&
          !place(&placing, &features->requests[i], keeps_proportions, &g_array_index(tiling->slots, MosaicSlot, i),
                 error))
        return FALSE;
  return TRUE;
}
