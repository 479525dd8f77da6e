/* What a crop by hand removed from a photo. A `.mil` may be given away, so those pixels stay in the user's state
 * folder. All of these are for records of a library that is not shared yet. */
#pragma once

#include "library/library-private.h"

gboolean mosaic_is_partly_cropped_away(const MosaicPhoto *photo);

/* Keeps the pictures that show more than the crop in the state folder. */
gboolean mosaic_cropped_away_remember(const MosaicRecord *record, GError **error);

/* Leaves the record with pictures that are made from its square alone. */
gboolean mosaic_cropped_away_remove(MosaicLibrary *library, MosaicRecord *record, GError **error);

/* Gives them back, if this user has them. */
void mosaic_cropped_away_recall(MosaicLibrary *library, MosaicRecord *record);
