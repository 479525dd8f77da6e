#include "pipeline/photo-key.h"

#include "base/error.h"
#include "base/i18n.h"

enum { NOT_FOUND = -1, AMBIGUOUS = -2 };

MosaicPhotoKey mosaic_photo_key(const MosaicLibrary *library, int photo) {
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  return (MosaicPhotoKey){photo, g_intern_string(facts->name), g_intern_string(facts->path)};
}

MosaicPhotoKey mosaic_photo_key_typed(const char *text) {
  return (MosaicPhotoKey){-1, g_intern_string(text), NULL};
}

gboolean mosaic_photo_key_equal(MosaicPhotoKey key, MosaicPhotoKey other) {
  return key.name == other.name && key.path == other.path && (key.path || key.index == other.index);
}

static int look_up(GHashTable *table, gconstpointer key) {
  return key ? GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1 : NOT_FOUND;
}

static void enter(GHashTable *table, gconstpointer key, int photo) {
  g_hash_table_insert(table, (gpointer)key, GINT_TO_POINTER(photo + 1));
}

static void make_tables(MosaicPhotoFinder *finder) {
  if (finder->names)
    return;
  finder->paths = g_hash_table_new(g_str_hash, g_str_equal);
  finder->names = g_hash_table_new(g_str_hash, g_str_equal);
  finder->ids = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (int photo = mosaic_library_count(finder->library) - 1; photo >= 0; photo--) {
    const MosaicPhoto *facts = mosaic_library_photo(finder->library, photo);
    if (facts->path)
      enter(finder->paths, facts->path, photo);
    enter(finder->names, facts->name, g_hash_table_contains(finder->names, facts->name) ? AMBIGUOUS : photo);
    enter(finder->ids, &facts->id, photo);
  }
}

static int find_saved(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  const MosaicPhoto *old =
      key.index < mosaic_library_count(finder->library) ? mosaic_library_photo(finder->library, key.index) : NULL;
  gboolean has_its_name = old && g_str_equal(old->name, key.name);
  if (has_its_name && (!key.path || g_strcmp0(old->path, key.path) == 0))
    return key.index;
  make_tables(finder);
  int photo = look_up(finder->paths, key.path);
  return photo >= 0 ? photo : has_its_name ? key.index : look_up(finder->names, key.name);
}

static int found_or_fail(int photo, MosaicPhotoKey key, GError **error) {
  if (photo >= 0)
    return photo;
  g_autofree char *name = mosaic_printable(key.name);
  mosaic_fail(error, MOSAIC_ERROR_INPUT, _("The photo “%s” is no longer in the library."), name);
  return NOT_FOUND;
}

int mosaic_photo_finder_find(MosaicPhotoFinder *finder, MosaicPhotoKey key, GError **error) {
  return key.index < 0 ? mosaic_library_find(finder->library, key.name, error)
                       : found_or_fail(find_saved(finder, key), key, error);
}

int mosaic_photo_finder_find_content(MosaicPhotoFinder *finder, MosaicPhotoKey key, guint64 id, GError **error) {
  int named = find_saved(finder, key);
  if (named >= 0 && mosaic_library_photo(finder->library, named)->id == id)
    return named;
  make_tables(finder);
  int same = look_up(finder->ids, &id);
  return found_or_fail(same >= 0 ? same : named, key, error);
}

void mosaic_photo_finder_clear(MosaicPhotoFinder *finder) {
  g_clear_pointer(&finder->paths, g_hash_table_unref);
  g_clear_pointer(&finder->names, g_hash_table_unref);
  g_clear_pointer(&finder->ids, g_hash_table_unref);
}
