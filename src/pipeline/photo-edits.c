/* A document's crops, featured photos and exclusions. */
#include "pipeline/renewal.h"

#include "mosaic/i18n.h"
#include "pipeline/choosing.h"
#include "sources/paths.h"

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

/* A folder or a pattern that holds a marked photo gives way to its other photos, one by one. */
static void break_up_groups(MosaicDocument *document, const MosaicLibrary *library, const guint8 *marked) {
  int count = mosaic_library_count(library);
  for (guint i = document->excluded->len; i-- > 0;) {
    MosaicPhotoKey key = g_array_index(document->excluded, MosaicPhotoKey, i);
    g_autofree gboolean *members = key.index < 0 ? g_new0(gboolean, count) : NULL;
    if (!members || !mosaic_mark_named_photos(library, key, members))
      continue;
    gboolean is_touched = FALSE;
    for (int photo = 0; photo < count; photo++)
      is_touched |= members[photo] && marked[photo];
    for (int photo = 0; is_touched && photo < count; photo++)
      if (members[photo] && !marked[photo])
        g_array_append_vals(document->excluded, (MosaicPhotoKey[]){mosaic_photo_key(library, photo)}, 1);
    if (is_touched)
      g_array_remove_index(document->excluded, i);
  }
}

void mosaic_document_set_excluded(MosaicDocument *document, const MosaicLibrary *library, const int *photos, int count,
                                  gboolean excluded) {
  g_autofree guint8 *marked = g_new0(guint8, mosaic_library_count(library));
  for (int i = 0; i < count; i++)
    marked[photos[i]] = TRUE;
  mosaic_document_note_new_photos(document, library);
  if (!excluded)
    break_up_groups(document, library, marked);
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

/* A folder keeps its place on the disk, so that it means the same from any working folder. */
static MosaicPhotoKey key_for(const char *text) {
  MosaicPhotoKey key = mosaic_photo_key_typed(text);
  g_autofree char *path = mosaic_absolute_path(text), *parent = g_path_get_dirname(text);
  gboolean is_pattern_in_a_folder =
      mosaic_names_many_photos(key.name) && !g_str_equal(parent, ".") && g_file_test(parent, G_FILE_TEST_IS_DIR);
  if (is_pattern_in_a_folder || g_file_test(path, G_FILE_TEST_IS_DIR) || mosaic_holds_many_photos(path))
    key.path = g_intern_string(path);
  return key;
}

void mosaic_document_exclude_named(MosaicDocument *document, const char *photo) {
  MosaicPhotoKey key = key_for(photo);
  g_array_append_val(document->excluded, key);
}

static gboolean mark_key(MosaicPhotoFinder *finder, MosaicPhotoKey key, gboolean *marked, GError **error) {
  if (mosaic_mark_named_photos(finder->library, key, marked))
    return TRUE;
  int photo = mosaic_photo_finder_find(finder, key, error);
  if (photo >= 0)
    marked[photo] = TRUE;
  return photo >= 0;
}

static gboolean *find_excluded_by_name(const MosaicDocument *document, const MosaicLibrary *library) {
  gboolean *excluded = g_new0(gboolean, mosaic_library_count(library));
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < document->excluded->len; i++)
    mark_key(&finder, g_array_index(document->excluded, MosaicPhotoKey, i), excluded, NULL);
  return excluded;
}

gboolean *mosaic_document_find_excluded(const MosaicDocument *document, const MosaicLibrary *library) {
  gboolean *excluded = find_excluded_by_name(document, library);
  mosaic_mark_unchosen_photos(library, &document->settings, excluded);
  return excluded;
}

gboolean mosaic_document_include_named(MosaicDocument *document, const MosaicLibrary *library, const char *photo) {
  g_autofree gboolean *excluded = find_excluded_by_name(document, library);
  g_autofree gboolean *named = g_new0(gboolean, mosaic_library_count(library));
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  mark_key(&finder, key_for(photo), named, NULL);
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  for (int index = 0; index < mosaic_library_count(library); index++)
    if (named[index] && excluded[index])
      g_array_append_val(photos, index);
  mosaic_document_set_excluded(document, library, (const int *)photos->data, (int)photos->len, FALSE);
  return photos->len > 0;
}

gboolean mosaic_document_check_choice(const MosaicDocument *document, const MosaicLibrary *library, MosaicTask *task,
                                      GError **error) {
  g_autofree gboolean *marked = g_new0(gboolean, mosaic_library_count(library));
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < document->excluded->len; i++) {
    MosaicPhotoKey key = g_array_index(document->excluded, MosaicPhotoKey, i);
    gboolean may_fit_none = key.path || mosaic_names_many_photos(key.name);
    if (key.index >= 0 || mark_key(&finder, key, marked, may_fit_none ? NULL : error))
      continue;
    if (!may_fit_none)
      return FALSE;
    g_autofree char *name = mosaic_printable(key.name);
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("Excluding “%s” leaves out no photo."), name);
  }
  int undated = mosaic_mark_unchosen_photos(library, &document->settings, marked);
  if (undated > 0)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                       NGETTEXT("%d photo has no date, and is left out. Add “undated” to the dates to use it.",
                                "%d photos have no date, and are left out. Add “undated” to the dates to use them.",
                                undated),
                       undated);
  return TRUE;
}
