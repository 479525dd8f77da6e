/* Improves a layout by Bertsekas's auction: a cell takes the photo on its shortlist that is cheapest with its price,
 * and raises that price until its second choice is as good. */
#pragma once

#include "match/seats.h"
#include "match/shortlist.h"

typedef struct MosaicAuction MosaicAuction;

/* It borrows the shortlists, and changes them and their layout. Each cell's photo must be on its list before a run. */
MosaicAuction *mosaic_auction_new(MosaicShortlists *lists);
void mosaic_auction_free(MosaicAuction *auction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicAuction, mosaic_auction_free)

/* Lets the cells bid that could gain more than `step`, until each has a seat again. If no rule of distance binds, the
 * layout is then within `step` a cell of the best that the shortlists allow. If one does, a few cells may be left
 * with a photo from outside their shortlists. */
gboolean mosaic_auction_run(MosaicAuction *auction, gint64 step, MosaicTask *task, GError **error);

/* Whether a run had to be undone, since the photos are so few that hardly any other layout fits. */
gboolean mosaic_auction_is_jammed(const MosaicAuction *auction);

/* Cuts each shortlist down to the cell's own photo and the best others at today's prices. */
gboolean mosaic_auction_trim(MosaicAuction *auction, int length, MosaicTask *task, GError **error);

/* By photo, as a ranking takes them. Free it with g_free. */
gint64 *mosaic_auction_prices(const MosaicAuction *auction);
