/* A library's insides, for the files that make and change one. */
#pragma once

#include "library/library.h"
#include "library/record.h"
#include "sources/paths.h"

struct MosaicLibrary {
  GArray *records; /* of MosaicRecord */
  GArray *skips;
  MosaicLibraryOptions options;
  MosaicStore *scratch; /* or NULL: holds the pictures that are in no `.mil` or cache */
  _Atomic gboolean warned_of_gone, warned_of_small;
};

MosaicLibrary *mosaic_library_new(MosaicLibraryOptions options);
MosaicLibrary *mosaic_library_copy(const MosaicLibrary *library);

static inline MosaicRecord *mosaic_library_record(const MosaicLibrary *library, int photo) {
  return &g_array_index(library->records, MosaicRecord, photo);
}

/* A set that owns its keys, which point to photos' ids. */
GHashTable *mosaic_library_ids(const MosaicLibrary *library);

/* These change a library that is not shared yet. */

gboolean mosaic_library_need_scratch(MosaicLibrary *library, GError **error);
/* Appends the photos under `paths`, and sets every photo's group. `drafts` may be NULL. */
gboolean mosaic_library_import(MosaicLibrary *library, const char *const *paths, const MosaicDrafts *drafts,
                               MosaicTask *task, GError **error);
/* Gives every photo a square that a `.mil` of the library's side can hold. */
gboolean mosaic_library_conform(MosaicLibrary *library, MosaicTask *task, GError **error);
/* The same, and prepares again the photos that lacked their originals and now have them. */
gboolean mosaic_library_restore(MosaicLibrary *library, MosaicTask *task, GError **error);
/* As mosaic_library_crop. */
gboolean mosaic_library_set_crop(MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                 GError **error);
/* `dropped` has a value for each photo. */
void mosaic_library_drop(MosaicLibrary *library, const gboolean *dropped);
/* Leaves no two different photos with one path. */
gboolean mosaic_library_settle_paths(MosaicLibrary *library, MosaicTask *task, GError **error);

/* Warns, once a library, that a photo's original could not be used. */
void mosaic_library_warn_of_gone(MosaicLibrary *library, const MosaicPhoto *photo, MosaicTask *task);

gboolean mosaic_check_photo_count(guint64 count, const char *path, GError **error);
/* Sets the error for paths that hold no photo, and returns FALSE. */
gboolean mosaic_fail_as_photoless(const char *const *paths, GError **error);
