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

/* For mosaic_sort_for_reading, of an array of photos' indices. */
static inline const char *mosaic_library_path_of(gconstpointer photo, gconstpointer library) {
  return mosaic_library_record(library, *(const int *)photo)->photo.path;
}

/* These change a library that is not shared yet. */

gboolean mosaic_library_need_scratch(MosaicLibrary *library, GError **error);
/* Appends the photos under `paths`, and sets every photo's group. */
gboolean mosaic_library_import(MosaicLibrary *library, const char *const *paths, MosaicTask *task, GError **error);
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
