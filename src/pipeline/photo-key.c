#include "pipeline/photo-key.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "mosaic/system.h"

enum { NOT_FOUND = -1 };

MosaicPhotoKey mosaic_photo_key(const MosaicLibrary *library, int photo) {
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  return (MosaicPhotoKey){photo, g_intern_string(facts->name), g_intern_string(facts->path), facts->id};
}

MosaicPhotoKey mosaic_photo_key_typed(const char *text) {
  g_autofree char *name = mosaic_use_slashes(g_strdup(text));
  return (MosaicPhotoKey){-1, g_intern_string(name), NULL, 0};
}

gboolean mosaic_photo_key_equal(MosaicPhotoKey key, MosaicPhotoKey other) {
  return key.id == other.id && key.name == other.name && key.path == other.path &&
         (key.path || key.index == other.index);
}

static int look_up(GHashTable *table, gconstpointer key) {
  return key ? GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1 : NOT_FOUND;
}

static void enter(GHashTable *table, gconstpointer key, int photo) {
  g_hash_table_insert(table, (gpointer)key, GINT_TO_POINTER(photo + 1));
}

static void make_tables(MosaicPhotoFinder *finder) {
  if (finder->ids)
    return;
  finder->paths = g_hash_table_new(g_str_hash, g_str_equal);
  finder->ids = g_hash_table_new(g_int64_hash, g_int64_equal);
  finder->next_copy = g_new(int, mosaic_library_count(finder->library));
  for (int photo = mosaic_library_count(finder->library) - 1; photo >= 0; photo--) {
    const MosaicPhoto *facts = mosaic_library_photo(finder->library, photo);
    if (facts->path)
      enter(finder->paths, facts->path, photo);
    finder->next_copy[photo] = look_up(finder->ids, &facts->id);
    enter(finder->ids, &facts->id, photo);
  }
}

static gboolean is_where_it_was(const MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  if (key.index >= mosaic_library_count(finder->library))
    return FALSE;
  const MosaicPhoto *photo = mosaic_library_photo(finder->library, key.index);
  return (photo->id == key.id || !key.id) && g_str_equal(photo->name, key.name) &&
         (!key.path || g_strcmp0(photo->path, key.path) == 0);
}

/* Of exact copies: the one at its path, else one with its name, else the first. */
static int find_by_content(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  int at_path = look_up(finder->paths, key.path), first = look_up(finder->ids, &key.id);
  if (at_path >= 0 && mosaic_library_photo(finder->library, at_path)->id == key.id)
    return at_path;
  for (int copy = first; copy >= 0; copy = finder->next_copy[copy])
    if (g_str_equal(mosaic_library_photo(finder->library, copy)->name, key.name))
      return copy;
  return first;
}

static int find_by_look(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  if (!finder->successors)
    finder->successors = mosaic_roster_find_successors(finder->roster, finder->library);
  return look_up(finder->successors, &key.id);
}

static int find_by_path(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  int photo = look_up(finder->paths, key.path);
  if (photo >= 0 && key.id && mosaic_roster_find(finder->roster, mosaic_library_photo(finder->library, photo)->id))
    return NOT_FOUND;
  return photo;
}

static int find_saved(MosaicPhotoFinder *finder, MosaicPhotoKey key) {
  if (is_where_it_was(finder, key))
    return key.index;
  make_tables(finder);
  int same = find_by_content(finder, key);
  if (same >= 0)
    return same;
  const MosaicKnownPhoto *known = mosaic_roster_find(finder->roster, key.id);
  return known && known->has_look ? find_by_look(finder, key) : find_by_path(finder, key);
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
  g_clear_pointer(&finder->ids, g_hash_table_unref);
  g_clear_pointer(&finder->successors, g_hash_table_unref);
  g_clear_pointer(&finder->next_copy, g_free);
}
