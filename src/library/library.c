#include "library/library-private.h"

#include "base/limits.h"
#include "library/parts.h"
#include "mosaic/i18n.h"

MosaicLibrary *mosaic_library_new(MosaicLibraryOptions options) {
  MosaicLibrary *library = g_atomic_rc_box_new0(MosaicLibrary);
  library->records = mosaic_records_new();
  library->skips = mosaic_skips_new();
  library->options = options;
  if (options.side == 0)
    library->options.side = MOSAIC_DEFAULT_SIDE;
  return library;
}

MosaicLibrary *mosaic_library_copy(const MosaicLibrary *library) {
  MosaicLibrary *copy = mosaic_library_new(library->options);
  g_array_set_size(copy->records, library->records->len);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    *mosaic_library_record(copy, photo) = mosaic_record_copy(mosaic_library_record(library, photo));
  for (guint i = 0; i < library->skips->len; i++) {
    const MosaicSkip *skip = &g_array_index(library->skips, MosaicSkip, i);
    mosaic_skips_add(copy->skips, skip->path, skip->cause);
  }
  copy->scratch = library->scratch ? mosaic_store_ref(library->scratch) : NULL;
  return copy;
}

MosaicLibrary *mosaic_library_ref(MosaicLibrary *library) {
  return g_atomic_rc_box_acquire(library);
}

static void clear_library(gpointer data) {
  MosaicLibrary *library = data;
  g_array_unref(library->records);
  g_array_unref(library->skips);
  g_clear_pointer(&library->scratch, mosaic_store_unref);
}

void mosaic_library_unref(MosaicLibrary *library) {
  g_atomic_rc_box_release_full(library, clear_library);
}

GHashTable *mosaic_library_ids(const MosaicLibrary *library) {
  GHashTable *ids = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    g_hash_table_add(ids, g_memdup2(&mosaic_library_photo(library, photo)->id, sizeof(guint64)));
  return ids;
}

gboolean mosaic_library_need_scratch(MosaicLibrary *library, GError **error) {
  if (!library->scratch)
    library->scratch = mosaic_store_new_scratch(error);
  return library->scratch != NULL;
}

gboolean mosaic_check_photo_count(guint64 count, const char *path, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  return count <= MOSAIC_MAX_PHOTOS ||
         mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("“%s” brings more than the limit of %d photos. Use fewer."), name,
                     MOSAIC_MAX_PHOTOS);
}

gboolean mosaic_fail_as_photoless(const char *const *paths, GError **error) {
  g_autofree char *joined = g_strjoinv("”, “", (char **)paths);
  g_autofree char *names = mosaic_printable(joined);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("There are no photos in “%s”. Choose a folder of photos or a .mil library."), names);
}

int mosaic_library_count(const MosaicLibrary *library) {
  return (int)library->records->len;
}

const MosaicPhoto *mosaic_library_photo(const MosaicLibrary *library, int photo) {
  return &mosaic_library_record(library, photo)->photo;
}

MosaicLibraryOptions mosaic_library_options(const MosaicLibrary *library) {
  return library->options;
}

gboolean mosaic_library_depends_on_quickness(const MosaicLibrary *library) {
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (mosaic_library_record(library, photo)->depends_on_quickness)
      return TRUE;
  return FALSE;
}

const GArray *mosaic_library_skipped(const MosaicLibrary *library) {
  return library->skips;
}

GPtrArray *mosaic_library_groups(const MosaicLibrary *library) {
  int count = mosaic_library_count(library);
  g_autofree GArray **led_by = g_new0(GArray *, count);
  for (int photo = 0; photo < count; photo++) {
    int leader = mosaic_library_photo(library, photo)->group;
    if (leader == photo)
      continue;
    if (!led_by[leader])
      led_by[leader] = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(int)), leader);
    g_array_append_val(led_by[leader], photo);
  }
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (int photo = 0; photo < count; photo++)
    if (led_by[photo])
      g_ptr_array_add(groups, led_by[photo]);
  return groups;
}

/* 0 if `text` does not mean this photo; else the higher, the more surely. */
static int likeness(const MosaicPhoto *photo, const char *text, const char *path) {
  if (strcmp(photo->name, text) == 0)
    return 3;
  if (photo->path && strcmp(photo->path, path) == 0)
    return 2;
  return strcmp(mosaic_file_name_of(photo->name), text) == 0;
}

int mosaic_library_find(const MosaicLibrary *library, const char *text, GError **error) {
  guint64 index;
  if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &index, NULL) && index < library->records->len)
    return (int)index;
  g_autofree char *path = mosaic_absolute_path(text), *typed = mosaic_use_slashes(g_strdup(text));
  int best = 1, found = -1, count = 0;
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    int score = likeness(mosaic_library_photo(library, photo), typed, path);
    if (score >= best) {
      count = score > best ? 1 : count + 1;
      best = score;
      found = photo;
    }
  }
  if (count == 1)
    return found;
  g_autofree char *name = mosaic_printable(text);
  mosaic_fail(error, MOSAIC_ERROR_INPUT,
              count ? _("More than one photo is named “%s”. Give its number, which “mosaic library list” shows.")
                    : _("The library has no photo “%s”. Give a number or a name that “mosaic library list” shows."),
              name);
  return -1;
}

MosaicPicture *mosaic_library_stored(MosaicLibrary *library, int photo, GError **error) {
  return mosaic_part_picture(mosaic_library_record(library, photo), MOSAIC_PART_SQUARE, 1, NULL, error);
}

MosaicPicture *mosaic_library_preview(MosaicLibrary *library, int photo, GError **error) {
  return mosaic_part_picture(mosaic_library_record(library, photo), MOSAIC_PART_PREVIEW, 1, NULL, error);
}

MosaicPicture *mosaic_library_overview(MosaicLibrary *library, int photo, GError **error) {
  return mosaic_part_picture(mosaic_library_record(library, photo), MOSAIC_PART_OVERVIEW, 1, NULL, error);
}

void mosaic_library_drop(MosaicLibrary *library, const gboolean *dropped) {
  g_autoptr(GArray) all = library->records;
  library->records = mosaic_records_new();
  for (guint photo = 0; photo < all->len; photo++)
    if (!dropped[photo]) {
      MosaicRecord record = mosaic_record_copy(&g_array_index(all, MosaicRecord, photo));
      g_array_append_val(library->records, record);
    }
  mosaic_records_group(library->records);
}
