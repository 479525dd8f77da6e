#include "pipeline/side-files.h"

#include "base/limits.h"
#include "formats/binary.h"
#include "pipeline/project-format.h"

#include <glib/gstdio.h>

#define OWN_ENDING "\\.[0-9a-f]{8}\\.mil$"
enum { OWN_ENDING_LENGTH = sizeof ".01234567.mil" - 1 };

static gboolean matches(const char *pattern, const char *path) {
  return path && g_regex_match_simple(pattern, path, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0);
}

static gboolean has_side_library(const MosaicDocument *document) {
  for (guint i = 0; i < document->libraries->len; i++)
    if (matches("\\.mosaic(\\.mil$|" OWN_ENDING ")", document->libraries->pdata[i]))
      return TRUE;
  return FALSE;
}

void mosaic_side_files_read(MosaicDocument *document, gboolean merges, MosaicTask *task) {
  const char *shape = mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE);
  if (!document->shape && matches("\\.mosaic\\.mcs$", shape))
    document->shape = mosaic_shape_open(shape, NULL);
  MosaicLibraryOptions options = mosaic_settings_library_options(&document->settings);
  if (!document->library && (merges || document->libraries->len == 1) && has_side_library(document))
    document->library = mosaic_library_open((const char *const *)document->libraries->pdata, &options, task, NULL);
}

static void add_text(GByteArray *bytes, const char *text) {
  mosaic_write_blob(bytes, text ? text : "", text ? strlen(text) : 0);
}

static guint32 checksum_of(const MosaicLibrary *library) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  mosaic_write_u32(bytes, mosaic_library_options(library).side);
  mosaic_write_u32(bytes, mosaic_library_options(library).crop);
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    mosaic_write_u64(bytes, photo->id);
    add_text(bytes, photo->name);
    add_text(bytes, photo->path);
    mosaic_write_u8(bytes, photo->cropped_by_hand);
    mosaic_write_double(bytes, photo->crop.x);
    mosaic_write_double(bytes, photo->crop.y);
    mosaic_write_double(bytes, photo->crop.width);
  }
  return mosaic_checksum(bytes->data, bytes->len);
}

static char *real_name(const char *project) {
  g_autofree char *real = mosaic_real_path_or_same(project);
  return g_path_get_basename(real);
}

char *mosaic_side_library_path(const MosaicLibrary *library, const char *project) {
  g_autofree char *folder = mosaic_project_folder(project), *owner = real_name(project);
  g_autofree char *name = g_strdup_printf("%s.%08x.mil", owner, checksum_of(library));
  return g_build_path("/", folder, name, NULL);
}

gboolean mosaic_side_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) there = mosaic_library_open_file(path, NULL, NULL);
  return (there && checksum_of(there) == checksum_of(library)) || mosaic_library_save(library, path, task, error);
}

/* A project that this version cannot read may need any file that its text names. */
static void spare_those_of(const char *path, GHashTable *stale) {
  MosaicStatus status;
  g_autofree char *text = NULL;
  gsize length;
  if (!mosaic_status_of(path, &status) || status.type != MOSAIC_ENTRY_FILE ||
      status.stamp.size > MOSAIC_MAX_PROJECT_BYTES)
    return;
  if (!g_file_get_contents(path, &text, &length, NULL)) {
    g_hash_table_remove_all(stale);
    return;
  }
  g_autoptr(MosaicDocument) document = mosaic_project_parse(text, length, path, NULL);
  for (guint i = 0; document && i < document->libraries->len; i++)
    g_hash_table_remove(stale, document->libraries->pdata[i]);
  GHashTableIter each;
  g_hash_table_iter_init(&each, stale);
  for (gpointer file; !document && g_hash_table_iter_next(&each, &file, NULL);)
    if (strstr(text, (char *)file + strlen(file) - OWN_ENDING_LENGTH))
      g_hash_table_iter_remove(&each);
}

void mosaic_side_libraries_tidy(const char *project, const char *former) {
  g_autofree char *folder = mosaic_project_folder(project), *owner = real_name(project);
  g_autoptr(GHashTable) stale = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) projects = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) entries = mosaic_list_folder(folder);
  for (char **entry = entries; entries && *entry; entry++) {
    const char *name = *entry;
    g_autofree char *lower = g_ascii_strdown(name, -1), *path = g_build_path("/", folder, name, NULL);
    if (!strstr(lower, MOSAIC_PROJECT_SUFFIX))
      continue;
    gboolean is_own = g_str_has_prefix(name, owner) && matches("^" OWN_ENDING, name + strlen(owner));
    if (is_own || (g_strcmp0(path, former) == 0 && matches("\\.mosaic" OWN_ENDING, name)))
      g_hash_table_add(stale, g_steal_pointer(&path));
    else if (!g_str_has_suffix(lower, ".mil"))
      g_ptr_array_add(projects, g_steal_pointer(&path)); /* a backup such as NAME.mosaic~ counts too */
  }
  g_autofree char *own = g_build_path("/", folder, owner, NULL);
  if (g_hash_table_size(stale) > 0)
    spare_those_of(own, stale);
  for (guint i = 0; i < projects->len && g_hash_table_size(stale) > 0; i++)
    if (!g_str_equal(projects->pdata[i], own))
      spare_those_of(projects->pdata[i], stale);
  GHashTableIter each;
  g_hash_table_iter_init(&each, stale);
  for (gpointer file; g_hash_table_iter_next(&each, &file, NULL);)
    g_unlink(file);
}
