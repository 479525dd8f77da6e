/* What the tests of all sources ask of a library. */
#pragma once

#include "support/photos.h"

MosaicLibrary *open_small(const char *path);
const char *write_scene(const char *folder, const char *name, guint32 seed);
const char *write_text(const char *folder, const char *name, const char *text);

/* `names` has each, and then a bar. */
void assert_names(const MosaicLibrary *library, const char *names);
int count_skips(const MosaicLibrary *library, MosaicSkipCause cause);
void assert_refused(const char *path, MosaicError code, const char *part_of_message);

/* All of a photo at its own size, which takes its original. */
MosaicPicture *draw_from_original(MosaicLibrary *library, int photo);
