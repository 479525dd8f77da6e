#include "pipeline/overwriting.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/output-file.h"

#include <sys/stat.h>

/* With links resolved, for a file that need not exist yet. */
static char *real_location(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *real_folder = realpath(folder, NULL);
  return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

gboolean mosaic_same_file(const char *path, const char *other) {
  struct stat status, other_status;
  if (stat(path, &status) == 0)
    return stat(other, &other_status) == 0 && status.st_dev == other_status.st_dev &&
           status.st_ino == other_status.st_ino;
  g_autofree char *location = real_location(path), *other_location = real_location(other);
  return g_str_equal(location, other_location);
}

GStrv mosaic_document_inputs(const MosaicDocument *document, const char *project) {
  const char *singles[] = {project, document->main, mosaic_settings_text(&document->settings, MOSAIC_SETTING_MASK),
                           mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE)};
  g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
  for (gsize i = 0; i < G_N_ELEMENTS(singles); i++)
    if (singles[i])
      g_strv_builder_add(inputs, singles[i]);
  g_strv_builder_addv(inputs, (const char **)document->libraries->pdata);
  return g_strv_builder_end(inputs);
}

gboolean mosaic_check_output(const char *output, const char *const *inputs, GError **error) {
  for (; *inputs; inputs++)
    if (g_file_test(output, G_FILE_TEST_EXISTS) && mosaic_same_file(output, *inputs)) {
      g_autofree char *name = mosaic_printable(output);
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("“%s” is also an input, and would be overwritten. Choose another name for the output."),
                         name);
    }
  return mosaic_check_writable(output, error);
}

gboolean mosaic_is_among_photos(const char *output, const MosaicDocument *document) {
  g_autofree char *location = real_location(output);
  for (guint i = 0; i < document->libraries->len; i++) {
    g_autofree char *library = realpath(document->libraries->pdata[i], NULL);
    g_autofree char *inside = library ? g_build_filename(library, "/", NULL) : NULL;
    if (inside && g_str_has_prefix(location, inside))
      return TRUE;
  }
  return FALSE;
}

gboolean mosaic_check_photos_spared(const char *output, const MosaicLibrary *library, GError **error) {
  struct stat status, original;
  if (stat(output, &status) != 0)
    return TRUE;
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const char *source = mosaic_library_photo(library, photo)->path;
    if (source && stat(source, &original) == 0 && original.st_ino == status.st_ino &&
        original.st_dev == status.st_dev) {
      g_autofree char *name = mosaic_printable(output);
      return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                         _("“%s” is also an input: it is one of the library’s photos. Save the output outside the "
                           "library’s folders."),
                         name);
    }
  }
  return TRUE;
}
