/* The few photos that each cell may bid for, with their exact costs: all that is ever kept of the cost matrix. */
#pragma once

#include "match/board.h"

enum { MOSAIC_LONGEST_SHORTLIST = 64 };

typedef struct {
  int photo;
  int variant; /* its best among the job's */
  gint64 cost; /* times its cell's weight, with no penalty */
} MosaicOffer;

typedef struct {
  int count;
  MosaicOffer *offers;
} MosaicShortlist;

typedef struct {
  const MosaicBoard *board;
  const MosaicJob *jobs;
  const guint8 *weights;  /* as in MosaicMatchRequest */
  int *photos;            /* by cell: a layout */
  MosaicShortlist *lists; /* by cell */
  int room;               /* in each list */
  MosaicOffer *storage;
} MosaicShortlists;

/* It copies the layout. The lists are empty. */
MosaicShortlists *mosaic_shortlists_new(const MosaicBoard *board, const MosaicJob *jobs, const guint8 *weights,
                                        const int *layout, int room);
void mosaic_shortlists_free(MosaicShortlists *lists);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicShortlists, mosaic_shortlists_free)

/* A board's cell among the jobs. */
typedef struct {
  const MosaicJob *job;
  int cell;
} MosaicSite;

static inline MosaicSite mosaic_shortlists_site(const MosaicShortlists *lists, int cell) {
  int step = mosaic_board_step_of(lists->board, cell);
  return (MosaicSite){&lists->jobs[step], cell - lists->board->steps[step].first};
}

static inline int mosaic_shortlists_weight(const MosaicShortlists *lists, int cell) {
  return lists->weights ? lists->weights[cell] : 1;
}

/* Scores a photo for a cell, and lists nothing. */
MosaicOffer mosaic_shortlists_offer(const MosaicShortlists *lists, int cell, int photo);

static inline const MosaicOffer *mosaic_shortlist_find(const MosaicShortlist *list, int photo) {
  for (int i = 0; i < list->count; i++)
    if (list->offers[i].photo == photo)
      return &list->offers[i];
  return NULL;
}

/* The offer of the photo that a cell holds, once mosaic_shortlists_add_own has run. */
static inline const MosaicOffer *mosaic_shortlists_own(const MosaicShortlists *lists, int cell) {
  return mosaic_shortlist_find(&lists->lists[cell], lists->photos[cell]);
}

static inline int mosaic_offer_tile(const MosaicJob *job, const MosaicOffer *offer) {
  return offer->photo * job->variants + offer->variant;
}

/* In a full list, the photo takes the last place that is not the cell's own. */
void mosaic_shortlists_add(const MosaicShortlists *lists, int cell, int photo);

/* Adds the photo that each cell holds. */
gboolean mosaic_shortlists_add_own(const MosaicShortlists *lists, MosaicTask *task, GError **error);

/* Adds each cell's best `count` of all photos at these prices, and advances the task by one for each cell. */
gboolean mosaic_shortlists_add_best(const MosaicShortlists *lists, MosaicBackend *backend, const gint64 *prices,
                                    int count, MosaicTask *task, GError **error);
