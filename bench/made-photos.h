/* Folders of photos that are made from any others, for the benchmarks that need very large or very many. */
#pragma once

#include "support/photos.h"

/* Each gives a temporary folder. `source` is a folder or a `.mil`. */

/* JPEGs of 12 megapixels. */
const char *make_camera_photos(const char *source, int count);
/* Seeded crops of 40 × 32 pixels. */
const char *make_small_photos(const char *source, int count);
