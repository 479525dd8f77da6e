/* Each row takes the kinds in turn, whichever is furthest behind its share, until it is full. Its cells then give a
 * little, to end flush. Rows flow round the featured photos. */
#include "layout/layouts.h"

#include "base/dice.h"

#include <math.h>

enum { UNITS = 256 }; /* across a mean cell, and down a row */

typedef struct {
  MosaicTiling *tiling;
  double widths[MOSAIC_MOST_KINDS]; /* in units */
  double arrears[MOSAIC_MOST_KINDS];
  MosaicDice dice;
  int featured_count;
  MosaicCellId name; /* of the latest cell */
} Filling;

double mosaic_rows_pitch_ratio(const MosaicKinds *kinds) {
  double mean = 0;
  for (int kind = 0; kind < kinds->count; kind++)
    mean += kinds->shares[kind] * kinds->aspects[kind];
  return mean;
}

/* A little chance keeps the turns from making a pattern. */
static int next_kind(Filling *filling) {
  enum { SIDES = 1024 };
  const MosaicKinds *kinds = &filling->tiling->kinds;
  int best = 0;
  double most = -G_MAXDOUBLE;
  for (int kind = 0; kind < kinds->count; kind++) {
    double claim =
        filling->arrears[kind] + kinds->shares[kind] + (double)mosaic_dice_roll(&filling->dice, SIDES) / SIDES;
    if (claim > most && kinds->shares[kind] > 0) {
      most = claim;
      best = kind;
    }
  }
  return best;
}

static MosaicCellId next_name(Filling *filling) {
  filling->name.col++;
  for (int i = 0; i < filling->featured_count; i++)
    if (mosaic_cell_id_equal(&g_array_index(filling->tiling->slots, MosaicSlot, i).name, &filling->name))
      return next_name(filling);
  return filling->name;
}

static void fill(Filling *filling, int left, int right) {
  GArray *slots = filling->tiling->slots;
  guint first = slots->len;
  double total = 0;
  while (total < right - left) {
    int kind = next_kind(filling);
    if (total > 0 && total + filling->widths[kind] / 2 > right - left)
      break;
    for (int other = 0; other < filling->tiling->kinds.count; other++)
      filling->arrears[other] += filling->tiling->kinds.shares[other] - (other == kind);
    total += filling->widths[kind];
    g_array_append_vals(slots, &(MosaicSlot){.name = next_name(filling), .kind = kind}, 1);
  }

  double passed = 0;
  for (guint i = first, x = left; i < slots->len; i++) {
    MosaicSlot *slot = &g_array_index(slots, MosaicSlot, i);
    passed += filling->widths[slot->kind];
    int end = left + (int)round(passed / total * (right - left));
    slot->place = (MosaicRect){(int)x, filling->name.row * UNITS, end - (int)x, UNITS};
    x = end;
  }
}

static void fill_row(Filling *filling, MosaicRuling *ruling) {
  filling->name.col = -1;
  for (int start = 0, end = 0; start < ruling->columns; start = ++end) {
    while (end < ruling->columns && !mosaic_ruling_spot(ruling, end, filling->name.row)->is_taken)
      end++;
    fill(filling, start * UNITS, end * UNITS);
  }
}

MosaicTiling *mosaic_lay_rows(const MosaicTilingOptions *options, GError **error) {
  const MosaicKinds *kinds = &options->kinds;
  g_autofree MosaicRuling *ruling =
      mosaic_ruling_flush(&options->subject, options->cell_width, mosaic_rows_pitch_ratio(kinds), error);
  g_autoptr(MosaicTiling) tiling =
      ruling ? mosaic_tiling_new(ruling->columns * UNITS, ruling->rows * UNITS, kinds) : NULL;
  if (!tiling || !mosaic_features_place(&options->features, ruling, FALSE, tiling, error))
    return NULL;
  Filling filling = {.tiling = tiling, .featured_count = options->features.count};
  for (int i = 0; i < filling.featured_count; i++) {
    MosaicRect *place = &g_array_index(tiling->slots, MosaicSlot, i).place;
    *place = (MosaicRect){place->x * UNITS, place->y * UNITS, place->width * UNITS, place->height * UNITS};
  }
  for (int kind = 0; kind < kinds->count; kind++)
    filling.widths[kind] = MAX(kinds->aspects[kind] * ruling->height / ruling->width * UNITS, UNITS / 16.0);
  for (; filling.name.row < ruling->rows; filling.name.row++)
    fill_row(&filling, ruling);
  return g_steal_pointer(&tiling);
}
