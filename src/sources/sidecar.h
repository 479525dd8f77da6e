/* The XMP file beside a photo, in which a photo manager notes a rotation or a rating without touching the photo. It is
 * `a.jpg.xmp` or else `a.xmp` for `a.jpg`, in a folder or in an archive. */
#pragma once

#include "image/xmp.h"
#include "sources/paths.h"

/* All zeros if there is none for this photo. */
MosaicXmp mosaic_sidecar_read(const char *photo);

/* A stamp that also changes with the photo's sidecar. */
MosaicStamp mosaic_stamp_with_sidecar(MosaicStamp stamp, const char *photo);
