/* A plain grid in the shape of most of the photos, in which pairs of cells join for the rest: two wide cells, one above
 * the other, make an upright one. Any pairs will do, so any proportion leaves no gap. */
#include "layout/layouts.h"

#include "base/dice.h"

#include <math.h>

enum { SINGLE, PAIR };

typedef struct {
  int spot;
  int reluctance;
} Candidate;

static gboolean pairs_lie_across(const MosaicKinds *kinds) {
  return kinds->aspects[PAIR] > kinds->aspects[SINGLE];
}

double mosaic_mixed_pitch_ratio(const MosaicKinds *kinds) {
  double spots_a_cell = 1 + kinds->shares[PAIR];
  return pairs_lie_across(kinds) ? kinds->aspects[SINGLE] * spots_a_cell : kinds->aspects[SINGLE] / spots_a_cell;
}

/* The large cells keep off the focus and off edges in the picture. Steps of the plastic number, with a little chance,
 * spread them evenly in no pattern. */
static int reluctance_of(int col, int row, MosaicSpot spot, MosaicSpot other) {
  enum { RANGE = 1 << 16, STEP_ACROSS = 49471, STEP_DOWN = 37345, FOR_FOCUS = 250, FOR_CONTRAST = 150 };
  MosaicDice dice = mosaic_dice_for(row, col);
  int contrast = 0;
  for (int band = 0; band < 3; band++)
    contrast += ABS(spot.colour[band] - other.colour[band]);
  return (int)(((gint64)col * STEP_ACROSS + (gint64)row * STEP_DOWN) % RANGE) + mosaic_dice_roll(&dice, RANGE / 4) +
         FOR_FOCUS * MAX(spot.focus, other.focus) + FOR_CONTRAST * contrast;
}

static int most_willing_first(gconstpointer first, gconstpointer second) {
  const Candidate *one = first, *other = second;
  return one->reluctance != other->reluctance ? one->reluctance - other->reluctance : one->spot - other->spot;
}

static gboolean is_free(MosaicSpot spot) {
  return spot.is_visible && !spot.is_taken;
}

/* By spot: whether a pair of this size starts there. */
static guint8 *choose_pairs(MosaicRuling *ruling, MosaicRect pair, double share) {
  int count = ruling->columns * ruling->rows, to_other = pair.width > 1 ? 1 : ruling->columns, free_spots = 0;
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  for (int spot = 0; spot < count; spot++) {
    int col = spot % ruling->columns, row = spot / ruling->columns;
    free_spots += is_free(ruling->spots[spot]);
    if (col + pair.width <= ruling->columns && row + pair.height <= ruling->rows) {
      Candidate own = {spot, reluctance_of(col, row, ruling->spots[spot], ruling->spots[spot + to_other])};
      g_array_append_val(candidates, own);
    }
  }
  g_array_sort(candidates, most_willing_first);

  guint8 *starts_pair = g_malloc0(count);
  int wanted = (int)round(free_spots * share / (1 + share));
  for (guint i = 0; i < candidates->len && wanted > 0; i++) {
    int spot = g_array_index(candidates, Candidate, i).spot;
    if (is_free(ruling->spots[spot]) && is_free(ruling->spots[spot + to_other])) {
      ruling->spots[spot].is_taken = ruling->spots[spot + to_other].is_taken = starts_pair[spot] = TRUE;
      wanted--;
    }
  }
  return starts_pair;
}

MosaicTiling *mosaic_lay_mixed(const MosaicTilingOptions *options, GError **error) {
  const MosaicKinds *kinds = &options->kinds;
  MosaicRect pair = pairs_lie_across(kinds) ? (MosaicRect){0, 0, 2, 1} : (MosaicRect){0, 0, 1, 2};
  double width = options->cell_width / (pairs_lie_across(kinds) ? 1 + kinds->shares[PAIR] : 1);
  g_autofree MosaicRuling *ruling = mosaic_ruling_flush(&options->subject, width, kinds->aspects[SINGLE], error);
  g_autoptr(MosaicTiling) tiling = ruling ? mosaic_tiling_new(ruling->columns, ruling->rows, kinds) : NULL;
  if (!tiling || !mosaic_features_place(&options->features, ruling, FALSE, tiling, error))
    return NULL;

  g_autofree guint8 *starts_pair = choose_pairs(ruling, pair, kinds->shares[PAIR]);
  for (int spot = 0; spot < ruling->columns * ruling->rows; spot++) {
    int col = spot % ruling->columns, row = spot / ruling->columns;
    MosaicSlot slot = {{0, col, row}, {col, row, 1, 1}, SINGLE, FALSE};
    if (starts_pair[spot])
      slot = (MosaicSlot){{0, col, row}, {col, row, pair.width, pair.height}, PAIR, FALSE};
    if (starts_pair[spot] || !ruling->spots[spot].is_taken)
      g_array_append_val(tiling->slots, slot);
  }
  return g_steal_pointer(&tiling);
}
