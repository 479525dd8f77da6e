/* Finds photos for the cells' shortlists, by their sketches. Cells are put in order of likeness and cut into families.
 * A family looks through the photos that other families hold, near and far, and through unused photos that are like it.
 */
#pragma once

#include "match/shortlist.h"

typedef struct MosaicSuggester MosaicSuggester;

MosaicSuggester *mosaic_suggester_new(const MosaicShortlists *lists, const MosaicSeats *seats, GError **error);
void mosaic_suggester_free(MosaicSuggester *suggester);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicSuggester, mosaic_suggester_free)

/* Adds up to `each` photos to every unpinned cell's list. Cells that are alike get different ones of those that are
 * within `step` of each other. */
gboolean mosaic_suggest(MosaicSuggester *suggester, int each, float step, GError **error);
