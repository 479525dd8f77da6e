/* The few photos that each cell may bid for, with their costs: all that is ever kept of the cost matrix. */
#pragma once

#include "match/seats.h"

enum { MOSAIC_LONGEST_SHORTLIST = 64 };

/* One cell's offers, side by side. */
typedef struct {
  int count;
  int *photos;
  float *costs;      /* of the photo's best variant, times the cell's weight */
  float *surcharges; /* what neighbours that hold the photo added, when that was last looked into */
  guint8 *variants;
} MosaicShortlist;

typedef struct {
  const MosaicBoard *board;
  const MosaicJob *jobs;
  const guint8 *weights; /* as in MosaicMatchRequest */
  MosaicScorer *scorer;
  MosaicTeam *team;

  int *photos;            /* by cell: the one that it holds, or MOSAIC_NO_PHOTO */
  MosaicShortlist *lists; /* by cell */
  int room;               /* in each list */
  guint8 **tile_weights;  /* by class: each sample's greatest weight, for what is said of a tile in any cell */
  gpointer storage;
} MosaicShortlists;

/* Fills in the rest of `lists`, whose first five members are set. It copies the arrangement, and the lists are empty.
 */
void mosaic_shortlists_init(MosaicShortlists *lists, const int *arrangement);
void mosaic_shortlists_clear(MosaicShortlists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicShortlists, mosaic_shortlists_clear)

static inline int mosaic_shortlists_weight(const MosaicShortlists *lists, int cell) {
  return lists->weights ? lists->weights[cell] : 1;
}

/* The photo's place in the list, or −1. */
MOSAIC_SHARED int mosaic_shortlist_find(const MosaicShortlist *list, int photo) {
  int found = 0;
  for (int i = 0; i < list->count; i++)
    found |= list->photos[i] == photo ? i + 1 : 0;
  return found - 1;
}

/* A value that is not negative, with a place in a list in its lowest bits: the least of them is found with no branch.
 */
MOSAIC_SHARED gint32 mosaic_key_of(float value, int place) {
  gint32 bits;
  memcpy(&bits, &value, sizeof bits);
  return (bits & -MOSAIC_LONGEST_SHORTLIST) | place;
}

MOSAIC_SHARED float mosaic_value_of_key(gint32 key) {
  float value;
  key &= -MOSAIC_LONGEST_SHORTLIST;
  memcpy(&value, &key, sizeof value);
  return value;
}

/* Scores pairs whose cells, which are the board's, rise. */
gboolean mosaic_shortlists_score(const MosaicShortlists *lists, const MosaicPair *pairs, int count,
                                 MosaicChoice *choices, GError **error);

/* An array of MOSAIC_NO_PHOTO. Free it with g_free. */
int *mosaic_no_photos(gsize count);

/* Scores and lists `each` photos for every cell, passing over MOSAIC_NO_PHOTO. None is listed already. In a full list,
 * they take the places of the worst at the seats' prices. */
gboolean mosaic_shortlists_add(const MosaicShortlists *lists, const int *photos, int each, const MosaicSeats *seats,
                               GError **error);
