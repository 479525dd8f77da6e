/* Libraries with more or fewer photos, made from others. */
#include "library/library-private.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

MosaicLibrary *mosaic_library_add(const MosaicLibrary *library, const char *const *paths, MosaicTask *task,
                                  GError **error) {
  g_autoptr(MosaicLibrary) larger = mosaic_library_copy(library);
  if (!mosaic_library_import(larger, paths, NULL, task, error))
    return NULL;
  gboolean found = larger->records->len > library->records->len;
  for (guint i = library->skips->len; i < larger->skips->len; i++)
    found |= g_array_index(larger->skips, MosaicSkip, i).cause == MOSAIC_SKIP_COPY;
  if (!found) {
    mosaic_fail_as_photoless(paths, error);
    return NULL;
  }
  return mosaic_library_settle_paths(larger, task, error) ? g_steal_pointer(&larger) : NULL;
}

MosaicLibrary *mosaic_library_remove(const MosaicLibrary *library, const int *photos, int count, GError **error) {
  g_autofree gboolean *removed = g_new0(gboolean, library->records->len);
  for (int i = 0; i < count; i++)
    removed[photos[i]] = TRUE;
  g_autoptr(MosaicLibrary) smaller = mosaic_library_copy(library);
  mosaic_library_drop(smaller, removed);
  if (smaller->records->len == 0) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, _("That would leave the library with no photos. Keep at least one."));
    return NULL;
  }
  return g_steal_pointer(&smaller);
}

MosaicLibrary *mosaic_library_clear(const MosaicLibrary *library) {
  return mosaic_library_new(library->options);
}

MosaicLibrary *mosaic_library_keeping_copies(const MosaicLibrary *library, gboolean keep_copies) {
  MosaicLibrary *changed = mosaic_library_copy(library);
  changed->options.keep_copies = keep_copies;
  return changed;
}
