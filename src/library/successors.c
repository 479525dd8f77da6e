/* A photo that is edited and brought in again takes the place of its earlier self, and keeps its crop by hand. */
#include "library/library-private.h"

#include "mosaic/i18n.h"
#include "sources/original.h"

static gboolean is_the_file_at_its_path(const MosaicPhoto *photo) {
  guint64 id;
  return mosaic_hash_file(photo->path, NULL, &id) && id == photo->id;
}

static gboolean inherit_crop(MosaicLibrary *library, int photo, const MosaicPhoto *earlier, MosaicTask *task,
                             GError **error) {
  return !earlier->cropped_by_hand || mosaic_library_photo(library, photo)->cropped_by_hand ||
         mosaic_library_set_crop(library, photo, &earlier->crop, task, error);
}

/* Of two different photos with one path, leaves the path to the one that is there now. If the other is its earlier
 * self, the current one moves to the first place and the second is `superseded`. Another picture stays, as the library
 * may hold all that is left of it. */
static gboolean settle_pair(MosaicLibrary *library, int first, int second, gboolean *superseded, MosaicTask *task,
                            GError **error) {
  MosaicRecord *one = mosaic_library_record(library, first), *other = mosaic_library_record(library, second);
  gboolean first_is_current = is_the_file_at_its_path(&one->photo);
  *superseded = mosaic_fingerprints_same_photo(&one->photo.fingerprint, &other->photo.fingerprint);
  if (!*superseded) {
    MosaicRecord *gone = first_is_current ? other : one;
    mosaic_record_name(gone, gone->photo.name, NULL);
    return TRUE;
  }
  if (!first_is_current) {
    MosaicRecord earlier = *one;
    *one = *other;
    *other = earlier;
    mosaic_record_name(one, other->photo.name, other->photo.path);
  }
  return inherit_crop(library, first, &other->photo, task, error);
}

gboolean mosaic_library_settle_paths(MosaicLibrary *library, MosaicTask *task, GError **error) {
  g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *superseded = g_new0(gboolean, mosaic_library_count(library));
  int replaced = 0;
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    int first = photo->path ? GPOINTER_TO_INT(g_hash_table_lookup(by_path, photo->path)) - 1 : -1;
    if (first >= 0 && mosaic_library_photo(library, first)->id != photo->id &&
        !settle_pair(library, first, index, &superseded[index], task, error))
      return FALSE;
    replaced += superseded[index];
    if (photo->path && (first < 0 || !mosaic_library_photo(library, first)->path))
      g_hash_table_insert(by_path, g_strdup(photo->path), GINT_TO_POINTER(index + 1));
  }
  if (replaced == 0)
    return TRUE;
  mosaic_library_drop(library, superseded);
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                     NGETTEXT("%d edited photo took the place of its earlier version.",
                              "%d edited photos took the places of their earlier versions.", replaced),
                     replaced);
  return TRUE;
}

static gboolean have_one_file_name(const MosaicPhoto *photo, const MosaicPhoto *other) {
  return strcmp(mosaic_file_name_of(photo->name), mosaic_file_name_of(other->name)) == 0;
}

/* The same file, or else the most alike of those that have its name and its look; −1 if there is none. */
static int find_successor(const MosaicLibrary *library, const MosaicPhoto *earlier) {
  int found = -1, nearest = MOSAIC_SAME_PHOTO_DISTANCE + 1;
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    int distance = G_MAXINT;
    if (photo->id == earlier->id)
      distance = strcmp(photo->name, earlier->name) == 0 ? -2 : -1;
    else if (have_one_file_name(photo, earlier))
      distance = mosaic_fingerprints_distance(&photo->fingerprint, &earlier->fingerprint);
    if (distance < nearest) {
      nearest = distance;
      found = index;
    }
  }
  return found;
}

MosaicLibrary *mosaic_library_with_crops_of(const MosaicLibrary *library, const MosaicLibrary *earlier,
                                            MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) cropped = mosaic_library_copy(library);
  for (int index = 0; index < mosaic_library_count(earlier); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(earlier, index);
    int successor = photo->cropped_by_hand ? find_successor(library, photo) : -1;
    if (successor >= 0 && !inherit_crop(cropped, successor, photo, task, error))
      return NULL;
  }
  return g_steal_pointer(&cropped);
}
