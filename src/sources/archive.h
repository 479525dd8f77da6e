/* Reads the members of zip and tar files into memory, in any order and from any thread. */
#pragma once

#include "sources/archive-listing.h"

/* As mosaic_listing_get, but the process keeps the listings that it has used. */
MosaicListing *mosaic_archive_open(const char *path, MosaicStamp stamp, gboolean shows_progress, MosaicTask *task);

MosaicSkipCause mosaic_archive_read(MosaicListing *listing, const MosaicMember *member, MosaicTask *task,
                                    GBytes **bytes);

/* Lets go of what speeds up the reading of a member after its neighbour. */
void mosaic_archives_rest(void);
