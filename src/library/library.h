/* A library's pictures, as matching and drawing take them. */
#pragma once

#include "base/task.h"
#include "library/photo.h"
#include "sources/skips.h"

/* If preparing the photos takes more than a moment, `show` is lent a rough library from time to time: at first of
 * thumbnails, and then with more and more of the photos as they will be. Preparing waits for it, and spaces the drafts
 * by how long it takes. */
typedef struct {
  void (*show)(MosaicLibrary *draft, gpointer data);
  gpointer data;
} MosaicDrafts;

MosaicLibrary *mosaic_library_open_with_drafts(const char *const *paths, const MosaicLibraryOptions *options,
                                               const MosaicDrafts *drafts, MosaicTask *task, GError **error);

/* Whether opening its paths with the other value of `is_quick` would give other pictures. */
gboolean mosaic_library_depends_on_quickness(const MosaicLibrary *library);

/* Each of these gives a three-band picture, in which a cut-out's transparent parts are white. */

/* The stored square, decoded. */
MosaicPicture *mosaic_library_stored(MosaicLibrary *library, int photo, GError **error);
/* The stored square, area-averaged to MOSAIC_PREVIEW_SIDE; as it is, if it is smaller. */
MosaicPicture *mosaic_library_preview(MosaicLibrary *library, int photo, GError **error);
/* The whole photo, with a short side near MOSAIC_PREVIEW_SIDE. A panorama may be squeezed. */
MosaicPicture *mosaic_library_overview(MosaicLibrary *library, int photo, GError **error);

/* As mosaic_library_draw, of a cut-out's alpha, which is in each of the three bands. */
MosaicPicture *mosaic_library_draw_mask(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                        MosaicTask *task, GError **error);
