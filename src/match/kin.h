/* Finds photos for a cell's shortlist among those held by its kin, the cells that look like it. It needs no prices,
 * and each use of a photo is looked at equally often, so all cells can gain at once. */
#pragma once

#include "match/shortlist.h"

enum { MOSAIC_KIN_SUGGESTIONS = 9 };

typedef struct MosaicKin MosaicKin;

MosaicKin *mosaic_kin_new(const MosaicShortlists *lists, MosaicTask *task, GError **error);
void mosaic_kin_free(MosaicKin *kin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicKin, mosaic_kin_free)

/* Adds up to MOSAIC_KIN_SUGGESTIONS photos to each unpinned cell's list. Each call asks other kin. */
gboolean mosaic_kin_suggest(MosaicKin *kin, MosaicTask *task, GError **error);
