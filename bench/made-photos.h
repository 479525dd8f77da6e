/* Very large libraries, made from any photos. */
#pragma once

#include "support/photos.h"

/* The path of a temporary `.mil` of `count` seeded crops of the photos at `source`. */
const char *small_photos_library(const char *source, int count);
