/* XMP, inside a photo or in the file beside it. */
#pragma once

#include "image/details.h"

typedef struct {
  int orientation; /* 1–8, or 0 */
  char suffix[8];  /* of the one photo that it is for, where several share a name; or empty */
  MosaicDetails details;
} MosaicXmp;

MosaicXmp mosaic_xmp_read(const void *bytes, gsize length);

/* Updates the details by what a photo's own XMP says. */
void mosaic_details_read_xmp(MosaicDetails *details, const void *bytes, gsize length);
