/* What a photo looks like, in a few bytes: enough to tell that two are nearly the same. */
#pragma once

#include "base/picture.h"
#include "mosaic/library.h"

MosaicFingerprint mosaic_fingerprint_of(const MosaicPicture *picture);

/* Whether the colours agree, but for a change of exposure. */
gboolean mosaic_fingerprints_share_colours(const MosaicFingerprint *first, const MosaicFingerprint *second);

/* How unlike two photos are, from 0 up. Saving again, resizing, a slight trim and a change of exposure or colour each
 * add a little. */
int mosaic_fingerprints_distance(const MosaicFingerprint *first, const MosaicFingerprint *second);

#define MOSAIC_SAME_PHOTO_DISTANCE 100

/* Two shots of one burst can pass too: where several photos do, the nearest is the one. */
static inline gboolean mosaic_fingerprints_same_photo(const MosaicFingerprint *first, const MosaicFingerprint *second) {
  return mosaic_fingerprints_distance(first, second) <= MOSAIC_SAME_PHOTO_DISTANCE;
}
