/* Opens the paths that the user gives as one library. */
#include "library/library-private.h"

#include "library/mil.h"

MosaicLibrary *mosaic_library_open(const char *const *paths, const MosaicLibraryOptions *options, MosaicTask *task,
                                   GError **error) {
  return mosaic_library_open_with_drafts(paths, options, NULL, task, error);
}

MosaicLibrary *mosaic_library_open_with_drafts(const char *const *paths, const MosaicLibraryOptions *options,
                                               const MosaicDrafts *drafts, MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) library = mosaic_library_new(options ? *options : (MosaicLibraryOptions){0});
  gboolean is_one_file = paths[0] && !paths[1] && mosaic_is_mil(paths[0]);
  gboolean read = is_one_file ? mosaic_mil_read(library, paths[0], task, error)
                              : mosaic_library_import(library, paths, drafts, task, error);
  /* A `.mil` may hold an earlier version of a photo that another path brings. */
  if (read && paths[0] && paths[1])
    read = mosaic_library_settle_paths(library, task, error);
  return read && (library->records->len > 0 || mosaic_fail_as_photoless(paths, error)) ? g_steal_pointer(&library)
                                                                                       : NULL;
}

MosaicLibrary *mosaic_library_open_file(const char *path, MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) library = mosaic_library_new((MosaicLibraryOptions){0});
  return mosaic_mil_read(library, path, task, error) ? g_steal_pointer(&library) : NULL;
}
