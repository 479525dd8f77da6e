/* Folders of photos that are made from any others, for the benchmarks that need very large or very many. */
#pragma once

#include "support/photos.h"

/* Each gives a temporary folder. `source` is a folder or a `.mil`. */

/* JPEGs of 12 megapixels, as a phone saves them. */
const char *make_camera_photos(const char *source, int count);
/* Seeded crops of 40 × 32 pixels. */
const char *make_small_photos(const char *source, int count);
/* Of JPEGs or HEICs, round and round. Each has other bytes at its end, so none is an exact copy. */
const char *make_copies(GStrv originals, int count);

GStrv list_files(const char *folder);
