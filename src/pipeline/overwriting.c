#include "pipeline/document.h"

#include "base/output-file.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/file-kinds.h"
#include "platform/files.h"
#include "sources/store.h"

/* With links resolved, for a file that need not exist yet. */
static char *real_location(const char *path) {
  char *real = mosaic_real_path(path);
  if (real)
    return real;
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *real_folder = mosaic_real_path_or_same(folder);
  return g_build_path("/", real_folder, name, NULL);
}

static gboolean leads_to(const char *path, const MosaicStatus *file) {
  MosaicStatus status;
  return mosaic_status_of(path, &status) && mosaic_status_is_same(&status, file);
}

gboolean mosaic_same_file(const char *path, const char *other) {
  MosaicStatus status;
  if (mosaic_status_of(path, &status))
    return leads_to(other, &status);
  g_autofree char *location = real_location(path), *other_location = real_location(other);
  return g_str_equal(location, other_location);
}

GStrv mosaic_document_inputs(const MosaicDocument *document) {
  const char *singles[] = {document->main, mosaic_settings_text(&document->settings, MOSAIC_SETTING_MASK),
                           mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE),
                           mosaic_settings_text(&document->settings, MOSAIC_SETTING_PROFILE)};
  g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
  for (gsize i = 0; i < G_N_ELEMENTS(singles); i++)
    if (singles[i])
      g_strv_builder_add(inputs, singles[i]);
  g_strv_builder_addv(inputs, (const char **)document->libraries->pdata);
  return g_strv_builder_end(inputs);
}

static gboolean has_contents(const char *path, MosaicStatus *status) {
  return mosaic_status_of(path, status) && status->type == MOSAIC_ENTRY_FILE && status->stamp.size > 0;
}

static gboolean check_kind(const char *output, const char *kind, GError **error) {
  MosaicStatus status;
  if (!has_contents(output, &status) || mosaic_file_is_of_kind(output, kind))
    return TRUE;
  g_autofree char *name = mosaic_printable(output);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("“%s” is another kind of file, and would be overwritten. Choose another name for the output."),
                     name);
}

gboolean mosaic_check_output(const char *output, const char *kind, const char *const *inputs, GError **error) {
  for (; *inputs; inputs++)
    if (g_file_test(output, G_FILE_TEST_EXISTS) && mosaic_same_file(output, *inputs)) {
      g_autofree char *name = mosaic_printable(output);
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("“%s” is also an input, and would be overwritten. Choose another name for the output."),
                         name);
    }
  return mosaic_check_writable(output, error) && check_kind(output, kind ? kind : strrchr(output, '.'), error);
}

gboolean mosaic_is_among_photos(const char *output, const MosaicDocument *document) {
  g_autofree char *location = real_location(output);
  for (guint i = 0; i < document->libraries->len; i++) {
    g_autofree char *library = mosaic_real_path(document->libraries->pdata[i]);
    g_autofree char *inside = library ? g_build_path("/", library, "/", NULL) : NULL;
    if (inside && g_str_has_prefix(location, inside))
      return TRUE;
  }
  return FALSE;
}

/* Links can bring these in from anywhere. */
static gboolean was_found(const MosaicStatus *file, const MosaicLibrary *library) {
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const char *original = mosaic_library_photo(library, photo)->path;
    if (original && leads_to(original, file))
      return TRUE;
  }
  const GArray *skipped = mosaic_library_skipped(library);
  for (guint i = 0; i < skipped->len; i++)
    if (leads_to(g_array_index(skipped, MosaicSkip, i).path, file))
      return TRUE;
  return FALSE;
}

/* A photo's name is its path within the folder that it was found in. */
static gboolean is_among_originals(const char *output, const MosaicLibrary *library) {
  g_autofree char *location = real_location(output);
  for (int i = 0; i < mosaic_library_count(library); i++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, i);
    if (photo->path && g_str_has_suffix(photo->path, photo->name) &&
        strncmp(location, photo->path, strlen(photo->path) - strlen(photo->name)) == 0)
      return TRUE;
  }
  return FALSE;
}

/* A .mil does not list the copies that it left out. */
static gboolean is_copy(const char *output, const MosaicLibrary *library) {
  g_autoptr(MosaicStore) file = is_among_originals(output, library) ? mosaic_store_open(output) : NULL;
  guint64 id;
  if (!file || !mosaic_store_hash(file, 0, file->length, NULL, &id))
    return FALSE;
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (mosaic_library_photo(library, photo)->id == id)
      return TRUE;
  return FALSE;
}

gboolean mosaic_check_photos_spared(const char *output, const MosaicDocument *document, const MosaicLibrary *library,
                                    GError **error) {
  MosaicStatus status;
  if (!mosaic_kind_is_picture(strrchr(output, '.')) || !has_contents(output, &status))
    return TRUE;
  if (!mosaic_is_among_photos(output, document) && !was_found(&status, library) && !is_copy(output, library))
    return TRUE;
  g_autofree char *name = mosaic_printable(output);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("“%s” is also an input: it is one of the library’s photos. Save the output outside the "
                       "library’s folders."),
                     name);
}
