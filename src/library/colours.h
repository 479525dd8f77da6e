/* The colours that a picture needs and a library lacks. */
#pragma once

#include "library/library.h"

typedef struct {
  guint8 rgb[3];
  const char *name; /* translated, such as "dark blue" */
  double share;     /* of the picture, 0–1 */
  int photos;       /* how many photos come close to it */
} MosaicMissingColour;

/* An array of MosaicMissingColour, the most needed first; empty if the library has them all. */
GArray *mosaic_library_missing_colours(MosaicLibrary *library, const MosaicPicture *picture, MosaicTask *task,
                                       GError **error);
