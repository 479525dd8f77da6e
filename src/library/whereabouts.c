#include "library/whereabouts.h"

#include "library/library-private.h"
#include "sources/archive.h"
#include "sources/sniff.h"
#include "sources/state.h"

/* In a coded path, a folder is so many digits of its name's hash, and this comes before those that the photo's name
 * starts with. */
enum { CODE_DIGITS = 8 };
#define NAME_MARK "."

static char *real_path(const char *path) {
  g_autofree char *resolved = mosaic_real_path_or_same(path);
  return mosaic_absolute_path(resolved);
}

static char *real_folder(const char *path) {
  g_autofree char *real = real_path(path);
  return g_path_get_dirname(real);
}

static char *with_final_slash(const char *folder) {
  return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
}

static char *code_of(const char *name) {
  char *code = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  code[CODE_DIGITS] = '\0';
  return code;
}

static char *coded_path(const char *relative, const char *name) {
  g_auto(GStrv) parts = g_strsplit(relative, "/", -1), name_parts = g_strsplit(name, "/", -1);
  int count = (int)g_strv_length(parts), name_start = MAX(count - (int)g_strv_length(name_parts), 0);
  GString *coded = g_string_new(NULL);
  for (int i = 0; i < count; i++) {
    g_autofree char *code = i < count - 1 ? code_of(parts[i]) : NULL;
    g_string_append_printf(coded, "%s%s%s", i == name_start ? NAME_MARK "/" : "", code ? code : parts[i],
                           code ? "/" : "");
  }
  return g_string_free(coded, FALSE);
}

void mosaic_whereabouts_conceal(MosaicLibrary *library, const char *path) {
  g_autofree char *folder = real_folder(path), *prefix = with_final_slash(folder);
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    MosaicRecord *record = mosaic_library_record(library, photo);
    const char *original = record->photo.path;
    gboolean is_inside = original && g_str_has_prefix(original, prefix);
    g_autofree char *coded = is_inside ? coded_path(original + strlen(prefix), record->photo.name) : NULL;
    mosaic_record_name(record, mosaic_file_name_of(record->photo.name), coded);
  }
}

static void add_folders_in_archive(GHashTable *names, const char *folder) {
  g_auto(MosaicLocation) location = {0};
  if (!mosaic_path_resolve(folder, &location) || !location.inside || !mosaic_is_archive_name(location.file))
    return;
  g_autoptr(MosaicListing) listing = mosaic_archive_open(location.file, location.status.stamp, FALSE, NULL);
  g_autofree char *last = NULL;
  for (guint i = 0; i < listing->members->len; i++) {
    const char *member = mosaic_listing_member(listing, (int)i)->name;
    const char *start = g_str_has_prefix(member, location.inside) ? member + strlen(location.inside) : "";
    const char *end = strchr(start, '/');
    if (!end || (last && strlen(last) == (gsize)(end - start) && g_str_has_prefix(start, last)))
      continue;
    g_free(last);
    last = g_strndup(start, end - start);
    g_hash_table_insert(names, code_of(last), g_strdup(last));
  }
}

/* `listings` holds, for each folder that was looked into, the names in it by their codes. */
static const char *name_with_code(GHashTable *listings, const char *folder, const char *code) {
  GHashTable *names = g_hash_table_lookup(listings, folder);
  if (!names) {
    names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(listings, g_strdup(folder), names);
    g_auto(GStrv) listing = mosaic_list_folder(folder);
    for (char **name = listing; listing && *name; name++)
      g_hash_table_insert(names, code_of(*name), g_strdup(*name));
    if (!listing)
      add_folders_in_archive(names, folder);
  }
  return g_hash_table_lookup(names, code);
}

/* A photo whose folder is not there is left with no path. */
static void decode_path(MosaicRecord *record, const char *library_folder, GHashTable *listings) {
  g_auto(GStrv) parts = g_strsplit(record->photo.path, "/", -1);
  g_autoptr(GString) path = g_string_new(library_folder);
  gsize name_start = 0;
  char **part = parts;
  for (; part[1]; part++) {
    if (strcmp(*part, NAME_MARK) == 0) {
      name_start = path->len;
      continue;
    }
    const char *name = name_with_code(listings, path->str, *part);
    if (!name) {
      mosaic_record_name(record, record->photo.name, NULL);
      return;
    }
    g_string_append_printf(path, "%s/", name);
  }
  g_autofree char *name = g_strconcat(name_start ? path->str + name_start : "", record->photo.name, NULL);
  mosaic_record_name(record, name, g_string_append(path, *part)->str);
}

static void decode_paths(MosaicLibrary *library, const char *path) {
  g_autofree char *folder = real_folder(path), *prefix = with_final_slash(folder);
  g_autoptr(GHashTable) listings =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (mosaic_library_photo(library, photo)->path)
      decode_path(mosaic_library_record(library, photo), prefix, listings);
}

/* The state file has the library's folder, and then these texts for each photo. Most are as for the photo before. */
enum { NAME_FOLDER, PATH_FOLDER, OTHER_FILE_NAME, TEXT_COUNT };

typedef struct {
  const char *start;
  gsize length;
} Text;

static Text folder_of(const char *text) {
  return (Text){text, mosaic_file_name_of(text) - text};
}

static void write_if_changed(GByteArray *bytes, Text text, Text *last) {
  gboolean changed = text.length != last->length || memcmp(text.start, last->start, text.length) != 0;
  mosaic_write_u8(bytes, changed);
  if (changed)
    mosaic_write_blob(bytes, text.start, text.length);
  *last = text;
}

/* Libraries with the same content can have different originals, so each place has its own file. */
static char *state_file(const char *path, const char *edition) {
  g_autofree char *real = real_path(path), *code = code_of(real);
  return mosaic_state_path("libraries", edition, code, NULL);
}

gboolean mosaic_whereabouts_remember(const MosaicLibrary *library, const char *path, const char *edition,
                                     GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  g_autofree char *folder = real_folder(path), *file = state_file(path, edition);
  mosaic_write_blob(bytes, folder, strlen(folder));
  Text last[TEXT_COUNT] = {{"", 0}, {"", 0}, {"", 0}};
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    const char *original = photo->path ? photo->path : "", *file_name = mosaic_file_name_of(original);
    gboolean is_renamed = strcmp(file_name, mosaic_file_name_of(photo->name)) != 0;
    write_if_changed(bytes, folder_of(photo->name), &last[NAME_FOLDER]);
    write_if_changed(bytes, folder_of(original), &last[PATH_FOLDER]);
    write_if_changed(bytes, (Text){file_name, is_renamed ? strlen(file_name) : 0}, &last[OTHER_FILE_NAME]);
  }
  return mosaic_state_write(file, bytes, error);
}

/* The file for this very place. Else the library was moved or copied, most likely from where it was last saved. */
static char *best_state_file(const char *path, const char *edition) {
  char *best = state_file(path, edition);
  if (g_file_test(best, G_FILE_TEST_EXISTS))
    return best;
  g_autofree char *folder = g_path_get_dirname(best);
  g_auto(GStrv) listing = mosaic_list_folder(folder);
  guint64 latest = 0;
  for (char **name = listing; listing && *name; name++) {
    g_autofree char *file = g_build_path("/", folder, *name, NULL);
    MosaicStatus status;
    if (strlen(*name) == CODE_DIGITS && mosaic_status_of(file, &status) && status.stamp.modified > latest) {
      latest = status.stamp.modified;
      g_free(best);
      best = g_steal_pointer(&file);
    }
  }
  return best;
}

static void read_text(MosaicReader *reader, GString *text) {
  gsize length;
  const guint8 *bytes = mosaic_read_blob(reader, &length);
  g_string_truncate(text, 0);
  if (bytes)
    g_string_append_len(text, (const char *)bytes, (gssize)length);
}

void mosaic_whereabouts_recall(MosaicLibrary *library, const char *path, const char *edition) {
  g_autofree char *file = best_state_file(path, edition);
  g_autoptr(GBytes) bytes = mosaic_state_read(file);
  if (!bytes) {
    decode_paths(library, path);
    return;
  }
  MosaicReader reader = mosaic_reader_of(bytes);
  g_autoptr(GString) old_folder = g_string_new(NULL), name_folder = g_string_new(NULL);
  g_autoptr(GString) path_folder = g_string_new(NULL), other_name = g_string_new(NULL);
  GString *const texts[TEXT_COUNT] = {name_folder, path_folder, other_name};
  read_text(&reader, old_folder);
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    for (int text = 0; text < TEXT_COUNT; text++)
      if (mosaic_read_u8(&reader))
        read_text(&reader, texts[text]);
    MosaicRecord *record = mosaic_library_record(library, photo);
    g_autofree char *name = g_strconcat(name_folder->str, record->photo.name, NULL);
    g_autofree char *original =
        g_strconcat(path_folder->str, other_name->len ? other_name->str : record->photo.name, NULL);
    mosaic_record_name(record, name, path_folder->len ? original : NULL);
  }
  mosaic_whereabouts_follow_move(library, old_folder->str, path);
}

/* Where `path` is now, if it has moved along with a folder. All three are absolute. */
static char *moved_along(const char *path, const char *old_folder, const char *new_folder) {
  g_autofree char *from = with_final_slash(old_folder);
  gsize common = 0;
  for (gsize i = 0; from[i] && from[i] == path[i]; i++)
    if (from[i] == '/')
      common = i + 1;
  g_autoptr(GString) relative = g_string_new(NULL);
  for (const char *rest = from + common; *rest; rest++)
    if (*rest == '/')
      g_string_append(relative, "../");
  return mosaic_canonical_path(g_string_append(relative, path + common)->str, new_folder);
}

/* It may have moved with its photos or without. One photo that is found answers for the rest of its folder. */
void mosaic_whereabouts_follow_move(MosaicLibrary *library, const char *old_folder, const char *path) {
  g_autofree char *new_folder = real_folder(path);
  if (strcmp(old_folder, new_folder) == 0)
    return;
  g_autofree char *settled_folder = NULL;
  gboolean came_along = FALSE;
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    MosaicRecord *record = mosaic_library_record(library, photo);
    if (!record->photo.path)
      continue;
    g_autofree char *folder = g_path_get_dirname(record->photo.path);
    g_autofree char *moved = moved_along(record->photo.path, old_folder, new_folder);
    if (g_strcmp0(folder, settled_folder) != 0) {
      came_along = mosaic_original_exists(moved);
      g_free(settled_folder);
      settled_folder = came_along || mosaic_original_exists(record->photo.path) ? g_steal_pointer(&folder) : NULL;
    }
    if (came_along)
      mosaic_record_name(record, record->photo.name, moved);
  }
}
