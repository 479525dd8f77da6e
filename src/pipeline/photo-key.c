#include "pipeline/photo-key.h"

#include "base/error.h"
#include "base/i18n.h"

enum { NOT_FOUND = -1, AMBIGUOUS = -2 };

MosaicPhotoKey mosaic_photo_key(const MosaicLibrary *library, int photo) {
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  return (MosaicPhotoKey){photo, g_intern_string(facts->name), g_intern_string(facts->path), facts->id};
}

MosaicPhotoKey mosaic_photo_key_typed(const char *text) {
  return (MosaicPhotoKey){-1, g_intern_string(text), NULL, 0};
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

static int find_by_name(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  const MosaicPhoto *old =
      key.index < mosaic_library_count(finder->library) ? mosaic_library_photo(finder->library, key.index) : NULL;
  gboolean has_its_name = old && g_str_equal(old->name, key.name);
  if (has_its_name && (!key.path || g_strcmp0(old->path, key.path) == 0))
    return key.index;
  make_tables(finder);
  int photo = look_up(finder->paths, key.path);
  return photo >= 0 ? photo : has_its_name ? key.index : look_up(finder->names, key.name);
}

/* Content comes first, since names can change hands. A photo that was retouched still has its name. */
static int find_saved(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  int named = find_by_name(finder, key);
  if (!key.id || (named >= 0 && mosaic_library_photo(finder->library, named)->id == key.id))
    return named;
  make_tables(finder);
  int same = look_up(finder->ids, &key.id);
  return same >= 0 ? same : named;
}

int mosaic_photo_finder_find(MosaicPhotoFinder *finder, MosaicPhotoKey key, GError **error) {
  if (key.index < 0)
    return mosaic_library_find(finder->library, key.name, error);
  int photo = find_saved(finder, key);
  if (photo >= 0)
    return photo;
  g_autofree char *name = mosaic_printable(key.name);
  mosaic_fail(error, MOSAIC_ERROR_INPUT, _("The photo “%s” is no longer in the library."), name);
  return NOT_FOUND;
}

void mosaic_photo_finder_clear(MosaicPhotoFinder *finder) {
  g_clear_pointer(&finder->paths, g_hash_table_unref);
  g_clear_pointer(&finder->names, g_hash_table_unref);
  g_clear_pointer(&finder->ids, g_hash_table_unref);
}
