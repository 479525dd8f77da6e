/* Which of a layout's kinds each photo is of. */
#pragma once

#include "layout/kinds.h"
#include "library/library.h"

/* Of what may be shown of it. Near-duplicates share one, so that they are of one kind and can keep their distance. */
double mosaic_photo_aspect(const MosaicLibrary *library, int photo);

/* Their indices, rising, as ints. */
GArray *mosaic_photos_of_kind(const MosaicLibrary *library, const MosaicKinds *kinds, int kind);
