/* A project may show photos that a rule has come to leave out since, such as those in a Takeout's bin. */
#pragma once

#include "library/library.h"

typedef struct {
  const char *name;
  guint64 id;
} MosaicWantedPhoto;

/* With those of `wanted`, an array of MosaicWantedPhoto, that it lacks only by a rule, at its end and marked as left
 * out. `paths` are those that it was opened from. It gives the library itself if there are none. */
MosaicLibrary *mosaic_library_with_left_out(MosaicLibrary *library, const char *const *paths, const GArray *wanted,
                                            MosaicTask *task, GError **error);
