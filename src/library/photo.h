/* What is known of one photo of a library. */
#pragma once

#include "base/picture.h"
#include "image/details.h"
#include "image/heads.h"
#include "library/fingerprint.h"

/* The side of the small pictures that are kept uncompressed, so that matching decodes nothing. */
#define MOSAIC_PREVIEW_SIDE 32
/* The side of the stored squares. */
#define MOSAIC_DEFAULT_SIDE 256
