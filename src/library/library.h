/* The photos that a mosaic is made of, from folders, archives, videos and `.mil` files. */
#pragma once

#include "base/task.h"
#include "library/photo.h"
#include "sources/skips.h"

/* How photos that are not yet in a `.mil` are prepared. */
typedef struct {
  int side; /* 0: the default */
  MosaicCropMode crop;
  gboolean keep_copies; /* TRUE: exact copies each count */
  gboolean is_quick;    /* TRUE: a HEIC is prepared from its thumbnail, if that is nearly large enough */
} MosaicLibraryOptions;

/* Counted, never changed, and safe to read from any thread. */
typedef struct MosaicLibrary MosaicLibrary;

/* `paths` ends in NULL, and names folders, photos, archives, videos and `.mil` files. It fails if they hold no photo.
 */
MosaicLibrary *mosaic_library_open(const char *const *paths, const MosaicLibraryOptions *options, MosaicTask *task,
                                   GError **error);
/* One `.mil`, which may be empty. */
MosaicLibrary *mosaic_library_open_file(const char *path, MosaicTask *task, GError **error);
MosaicLibrary *mosaic_library_ref(MosaicLibrary *library);
void mosaic_library_unref(MosaicLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLibrary, mosaic_library_unref)

/* The file names no folder, and lacks what crops by hand removed. Both go to the user's state folder. */
gboolean mosaic_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error);

int mosaic_library_count(const MosaicLibrary *library);
const MosaicPhoto *mosaic_library_photo(const MosaicLibrary *library, int photo);

/* The index of the photo that the user means by an index, a name or a path; −1, with an error, if not just one. */
int mosaic_library_find(const MosaicLibrary *library, const char *text, GError **error);

/* How photos that are added will be prepared. */
MosaicLibraryOptions mosaic_library_options(const MosaicLibrary *library);

/* The files that were left out by the opening, and by each addition since: an array of MosaicSkip. */
const GArray *mosaic_library_skipped(const MosaicLibrary *library);

/* Each group of near-duplicates, as a GArray of two or more ints. */
GPtrArray *mosaic_library_groups(const MosaicLibrary *library);

/* Each of these gives a changed library, and leaves this one and its files as they are. */

/* The library itself, if its photos all know their heads. Else they are found in the stored pictures, and remembered
 * in the user's cache. Without the face model it warns, and gives the library as it is. */
MosaicLibrary *mosaic_library_with_heads(MosaicLibrary *library, MosaicTask *task, GError **error);
/* The new photos come last, and an edited one takes the place of its earlier self. `paths` is as for
 * mosaic_library_open, and must hold a photo, if only a copy. */
MosaicLibrary *mosaic_library_add(const MosaicLibrary *library, const char *const *paths, MosaicTask *task,
                                  GError **error);
/* It fails if no photo would be left. */
MosaicLibrary *mosaic_library_remove(const MosaicLibrary *library, const int *photos, int count, GError **error);
/* With no photos, and the same options. No mosaic can be made of it until some are added. */
MosaicLibrary *mosaic_library_clear(const MosaicLibrary *library);
/* The same photos, with another rule for the exact copies that are added later. */
MosaicLibrary *mosaic_library_keeping_copies(const MosaicLibrary *library, gboolean keep_copies);
/* Prepares the photos again, from their originals where those are at hand. Crops made by hand stay. */
MosaicLibrary *mosaic_library_restyle(const MosaicLibrary *library, int side, MosaicCropMode crop, MosaicTask *task,
                                      GError **error);
/* Crops one photo to the largest square in the middle of `area`. With NULL, it goes back to the library's crop mode. */
MosaicLibrary *mosaic_library_crop(const MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                   GError **error);
/* With the crops by hand that `earlier` has for the same photos, edited or not. */
MosaicLibrary *mosaic_library_with_crops_of(const MosaicLibrary *library, const MosaicLibrary *earlier,
                                            MosaicTask *task, GError **error);
/* With the originals that are `found` under `folders`, which ends in NULL. Photos that were prepared without theirs are
 * prepared again. */
MosaicLibrary *mosaic_library_locate(const MosaicLibrary *library, const char *const *folders, int *found,
                                     MosaicTask *task, GError **error);

/* Each of these gives a three-band picture, in which a cut-out's transparent parts are white. */

/* The stored square, decoded. */
MosaicPicture *mosaic_library_stored(MosaicLibrary *library, int photo, GError **error);
/* The stored square, area-averaged to MOSAIC_PREVIEW_SIDE; as it is, if it is smaller. */
MosaicPicture *mosaic_library_preview(MosaicLibrary *library, int photo, GError **error);
/* The whole photo, with a short side near MOSAIC_PREVIEW_SIDE. A panorama may be squeezed. */
MosaicPicture *mosaic_library_overview(MosaicLibrary *library, int photo, GError **error);

/* `area` of a photo at a size, to be looked at: from the smallest source that has the pixels for it, up to the
 * original. It warns the task, once a library, about originals that are gone or too small. */
MosaicPicture *mosaic_library_draw(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                   MosaicTask *task, GError **error);

/* The same of a cut-out's alpha, which is in each of the three bands. */
MosaicPicture *mosaic_library_draw_mask(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                        MosaicTask *task, GError **error);
