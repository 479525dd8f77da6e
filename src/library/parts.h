/* Reads a photo's pictures: the stored ones, and its original. */
#pragma once

#include "library/decode.h"
#include "library/record.h"

/* The part's bytes, checked. What a cache has lost is made again from the original. */
GBytes *mosaic_part_bytes(const MosaicRecord *record, MosaicPartKind kind, GError **error);

/* Three bands. A JPEG may come out smaller, by up to `spare` times: `shrink`, unless NULL, says by how many. */
MosaicPicture *mosaic_part_picture(const MosaicRecord *record, MosaicPartKind kind, double spare, int *shrink,
                                   GError **error);

gboolean mosaic_payload_is_jpeg(GBytes *bytes);
/* A picture as a `.mil` holds it, with the bands that it has there. NULL if it is damaged or too large. */
MosaicPicture *mosaic_payload_decode(GBytes *bytes, gboolean is_raw);

/* FALSE if the original is gone, or if another picture has taken its place. */
gboolean mosaic_decode_original(const MosaicRecord *record, int short_side, MosaicTask *task, MosaicDecoded *decoded);
/* The same at several sizes, falling and ending in 0, for one reading. `decoded` has one for each. */
gboolean mosaic_decode_original_at(const MosaicRecord *record, const int *short_sides, MosaicTask *task,
                                   MosaicDecoded *decoded);
