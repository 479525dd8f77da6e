/* A document's crops, featured photos and exclusions. */
#include "pipeline/renewal.h"

void mosaic_document_crop(MosaicDocument *document, const MosaicLibrary *library, int photo, const MosaicArea *area) {
  mosaic_document_note_new_photos(document, library);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = document->crops->len; i-- > 0;)
    if (mosaic_photo_finder_find(&finder, g_array_index(document->crops, MosaicHandCrop, i).photo, NULL) == photo)
      g_array_remove_index(document->crops, i);
  for (guint i = 0; i < document->holds->len; i++) {
    MosaicHold *hold = &g_array_index(document->holds, MosaicHold, i);
    if (mosaic_photo_finder_find(&finder, hold->photo, NULL) == photo)
      hold->crop = (MosaicArea){0};
  }
  MosaicHandCrop crop = {mosaic_photo_key(library, photo), area ? *area : (MosaicArea){0}};
  g_array_append_val(document->crops, crop);
}

void mosaic_document_feature(MosaicDocument *document, const MosaicLibrary *library, int photo, int cells) {
  mosaic_document_note_new_photos(document, library);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = document->features->len; i-- > 0;)
    if (mosaic_photo_finder_find(&finder, g_array_index(document->features, MosaicFeature, i).photo, NULL) == photo)
      g_array_remove_index(document->features, i);
  if (cells > 0)
    g_array_append_vals(document->features, &(MosaicFeature){mosaic_photo_key(library, photo), cells}, 1);
}

static gboolean is_marked(MosaicPhotoFinder *finder, MosaicPhotoKey key, const guint8 *marked) {
  int photo = mosaic_photo_finder_find(finder, key, NULL);
  return photo >= 0 && marked[photo];
}

void mosaic_document_set_excluded(MosaicDocument *document, const MosaicLibrary *library, const int *photos, int count,
                                  gboolean excluded) {
  g_autofree guint8 *marked = g_new0(guint8, mosaic_library_count(library));
  for (int i = 0; i < count; i++)
    marked[photos[i]] = TRUE;
  mosaic_document_note_new_photos(document, library);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = document->excluded->len; i-- > 0;)
    if (is_marked(&finder, g_array_index(document->excluded, MosaicPhotoKey, i), marked))
      g_array_remove_index_fast(document->excluded, i);
  for (guint i = document->holds->len; excluded && i-- > 0;)
    if (is_marked(&finder, g_array_index(document->holds, MosaicHold, i).photo, marked))
      g_array_remove_index(document->holds, i);
  for (int i = 0; excluded && i < count; i++) {
    MosaicPhotoKey key = mosaic_photo_key(library, photos[i]);
    g_array_append_val(document->excluded, key);
  }
}

void mosaic_document_exclude_named(MosaicDocument *document, const char *photo) {
  MosaicPhotoKey key = mosaic_photo_key_typed(photo);
  g_array_append_val(document->excluded, key);
}

gboolean *mosaic_document_find_excluded(const MosaicDocument *document, const MosaicLibrary *library) {
  gboolean *excluded = g_new0(gboolean, mosaic_library_count(library));
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < document->excluded->len; i++) {
    int photo = mosaic_photo_finder_find(&finder, g_array_index(document->excluded, MosaicPhotoKey, i), NULL);
    if (photo >= 0)
      excluded[photo] = TRUE;
  }
  return excluded;
}
