/* A document's main picture, photos and shape. */
#include "pipeline/renewal.h"

const char *mosaic_document_main(const MosaicDocument *document) {
  return document->main;
}

void mosaic_document_set_main(MosaicDocument *document, const char *path) {
  char *copy = g_strdup(path);
  g_free(document->main);
  document->main = copy;
}

const char *const *mosaic_document_libraries(const MosaicDocument *document) {
  return (const char *const *)document->libraries->pdata;
}

void mosaic_document_set_libraries(MosaicDocument *document, const char *const *paths) {
  g_clear_pointer(&document->library, mosaic_library_unref);
  g_ptr_array_set_size(document->libraries, 0);
  for (; *paths; paths++)
    g_ptr_array_add(document->libraries, g_strdup(*paths));
}

void mosaic_document_add_libraries(MosaicDocument *document, const char *const *paths) {
  for (; *paths; paths++)
    if (!g_strv_contains(mosaic_document_libraries(document), *paths))
      g_ptr_array_add(document->libraries, g_strdup(*paths));
}

gboolean mosaic_document_has_photos(const MosaicDocument *document) {
  return document->library || document->libraries->len > 0;
}

MosaicLibrary *mosaic_document_edited_library(const MosaicDocument *document) {
  return document->library;
}

MosaicShape *mosaic_document_edited_shape(const MosaicDocument *document) {
  return document->shape;
}

static void release_lost_photos(MosaicDocument *document, const MosaicLibrary *before, const MosaicLibrary *after) {
  g_auto(MosaicPhotoFinder) earlier = mosaic_document_finder(document, before);
  g_auto(MosaicPhotoFinder) later = mosaic_document_finder(document, after);
  for (guint i = document->holds->len; i-- > 0;) {
    MosaicPhotoKey key = g_array_index(document->holds, MosaicHold, i).photo;
    if (mosaic_photo_finder_find(&later, key, NULL) < 0 && mosaic_photo_finder_find(&earlier, key, NULL) >= 0)
      g_array_remove_index(document->holds, i);
  }
}

void mosaic_document_set_edited_library(MosaicDocument *document, const MosaicLibrary *before, MosaicLibrary *after) {
  if (before) {
    mosaic_document_note_new_photos(document, before);
    release_lost_photos(document, before, after);
  }
  mosaic_library_ref(after);
  g_clear_pointer(&document->library, mosaic_library_unref);
  document->library = after;
}

void mosaic_document_set_edited_shape(MosaicDocument *document, MosaicShape *shape) {
  mosaic_shape_ref(shape);
  g_clear_pointer(&document->shape, mosaic_shape_unref);
  document->shape = shape;
}

/* Release 1.0 kept a project's crops only in its edited library. */
void mosaic_document_drop_edited_library(MosaicDocument *document) {
  g_autoptr(MosaicLibrary) library = g_steal_pointer(&document->library);
  if (!library)
    return;
  mosaic_document_note_new_photos(document, library);
  for (int photo = mosaic_library_count(library) - 1; photo >= 0; photo--) {
    const MosaicPhoto *facts = mosaic_library_photo(library, photo);
    if (facts->cropped_by_hand)
      g_array_prepend_vals(document->crops, &(MosaicHandCrop){mosaic_photo_key(library, photo), facts->crop}, 1);
  }
}
