/* Improves an arrangement by Bertsekas's auction: a cell takes the photo on its shortlist that is cheapest with its
 * price, and raises that price by a step more than makes its second choice as good. */
#pragma once

#include "match/shortlist.h"

typedef struct MosaicAuction MosaicAuction;

/* It borrows the shortlists, and changes them and their arrangement, in which every cell has a photo. */
MosaicAuction *mosaic_auction_new(MosaicShortlists *lists);
void mosaic_auction_free(MosaicAuction *auction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicAuction, mosaic_auction_free)

const MosaicSeats *mosaic_auction_seats(const MosaicAuction *auction);

/* Every cell that could gain more than `step` gives up its seat. Each cell's photo must be on its list. Stores the
 * mean cost of a cell before that, with its repeats. */
gboolean mosaic_auction_reopen(MosaicAuction *auction, float step, float *mean_cost, GError **error);

/* Takes bids until at most `vacancies` seats are vacant, or about `most_bids` have been made. With none vacant, and no
 * distance that binds, the arrangement is within about a step a cell of the best that the shortlists allow. */
gboolean mosaic_auction_run(MosaicAuction *auction, float step, int vacancies, gint64 most_bids, GError **error);

int mosaic_auction_vacancies(const MosaicAuction *auction);
