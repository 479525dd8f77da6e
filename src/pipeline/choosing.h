/* Which photos a document keeps out many at a time: by its settings, and by the folders and patterns that it excludes.
 */
#pragma once

#include "pipeline/document.h"

/* Marks the photos under the folder, or of the pattern, that a typed key names, and gives their number. A name that
 * fits one photo means that photo, so it gives 0. */
int mosaic_mark_named_photos(const MosaicLibrary *library, MosaicPhotoKey key, gboolean *marked);

/* Whether a typed name is written as a folder's or as a pattern, and so may well fit no photo. */
gboolean mosaic_names_many_photos(const char *text);

/* Marks those that the settings do not let in. Gives the number that lack a date, if that is why. */
int mosaic_mark_unchosen_photos(const MosaicLibrary *library, const MosaicSettings *settings, gboolean *marked);

/* How many are left by both. Single exclusions do not count, so that none of them changes the grid. */
int mosaic_count_chosen_photos(const MosaicDocument *document, const MosaicLibrary *library);
