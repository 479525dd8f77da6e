/* Opening and saving: a project with its side files, as one whole. */
#include "base/limits.h"
#include "base/output-file.h"
#include "formats/binary.h"
#include "mosaic/i18n.h"
#include "pipeline/grid-stage.h"
#include "pipeline/main-input.h"
#include "pipeline/project-format.h"
#include "pipeline/renewal.h"
#include "pipeline/saved-plan.h"
#include "pipeline/side-files.h"
#include "platform/files.h"
#include "sources/store.h"

static guint32 edition_of(const char *bytes, gsize length) {
  guint32 checksum = mosaic_checksum(bytes, length);
  return MAX(checksum, 1);
}

static char *read_file(const char *path, gsize *length, GError **error) {
  MosaicStatus status;
  g_autofree char *too_large =
      g_strdup_printf(_("it is larger than the limit of %d MiB"), MOSAIC_MAX_PROJECT_BYTES >> 20);
  char *bytes = NULL;
  if (!mosaic_status_of_readable(path, &status))
    mosaic_fail_to_read(path, errno, error);
  else if (status.type != MOSAIC_ENTRY_FILE)
    mosaic_project_fail_to_open(path, MOSAIC_ERROR_INPUT, _("it is not a file"), error);
  else if (status.stamp.size > MOSAIC_MAX_PROJECT_BYTES)
    mosaic_project_fail_to_open(path, MOSAIC_ERROR_LIMIT, too_large, error);
  else if (!g_file_get_contents(path, &bytes, length, NULL))
    mosaic_fail_to_read(path, EIO, error);
  return bytes;
}

guint32 mosaic_project_edition(const char *path) {
  gsize length;
  g_autofree char *bytes = read_file(path, &length, NULL);
  return bytes ? edition_of(bytes, length) : 0;
}

static gboolean have_one_shape_setting(const MosaicDocument *document, const MosaicDocument *other) {
  return mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE) ==
         mosaic_settings_text(&other->settings, MOSAIC_SETTING_SHAPE);
}

MosaicDocument *mosaic_project_open(const char *path, GError **error) {
  gsize length;
  g_autofree char *bytes = read_file(path, &length, error);
  MosaicDocument *document = bytes ? mosaic_project_parse(bytes, length, path, error) : NULL;
  if (!document)
    return NULL;
  document->edition = edition_of(bytes, length);
  gboolean had_shape = document->shape != NULL;
  mosaic_side_files_read(document, FALSE, NULL);
  MosaicDocument *basis = document->saved ? document->saved->basis : NULL;
  if (basis && document->library)
    basis->library = mosaic_library_ref(document->library);
  if (basis && document->shape && !had_shape && !basis->shape && have_one_shape_setting(document, basis))
    basis->shape = mosaic_shape_ref(document->shape);
  mosaic_grid_stage_note_places(document);
  return document;
}

MosaicDocument *mosaic_document_of_plan(const MosaicDocument *document) {
  MosaicSavedPlan *saved = document->saved;
  if (!saved || mosaic_saved_plan_suits(saved, document))
    return NULL;
  MosaicDocument *earlier = mosaic_document_copy(saved->basis);
  earlier->saved = mosaic_saved_plan_ref(saved);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_RUN)
      earlier->settings.given[id] = document->settings.given[id];
  return earlier;
}

gboolean mosaic_document_plan_is_behind(const MosaicDocument *document) {
  const MosaicSavedPlan *saved = document->saved;
  return saved && !mosaic_saved_plan_suits(saved, document) &&
         (saved->looks.known || mosaic_saved_plan_lag(saved, document));
}

/* The result's, unless it is behind and the document's own is not. */
static MosaicSavedPlan *plan_to_save(const MosaicDocument *document, const MosaicResult *result) {
  if (!mosaic_document_has_subject(document) || !mosaic_document_has_photos(document))
    return NULL;
  g_autoptr(MosaicSavedPlan) made = result && result->finished ? mosaic_saved_plan_of(result) : NULL;
  gboolean own_suits = document->saved && mosaic_saved_plan_suits(document->saved, document);
  if (made && (mosaic_saved_plan_suits(made, document) || !own_suits))
    return g_steal_pointer(&made);
  return document->saved ? mosaic_saved_plan_ref(document->saved) : NULL;
}

static gboolean check_edition(const char *path, guint32 edition, GError **error) {
  guint32 present = edition ? mosaic_project_edition(path) : 0;
  if (!present || present == edition)
    return TRUE;
  g_autofree char *name = mosaic_printable(path);
  return mosaic_fail(error, MOSAIC_ERROR_NEWER,
                     _("“%s” has been saved from elsewhere since it was opened. Save this one under another name."),
                     name);
}

/* The library comes first, so that the project never names a file that is not there. */
static gboolean write_files(MosaicDocument *stored, MosaicProjectPlan plan, const char *path, guint32 *edition,
                            MosaicTask *task, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  if (!file || !check_edition(path, *edition, error))
    return FALSE;
  g_autofree char *library = stored->library ? mosaic_side_library_path(stored->library, path) : NULL;
  if (library) {
    g_ptr_array_set_size(stored->libraries, 0);
    g_ptr_array_add(stored->libraries, g_strdup(library));
  }
  g_autofree char *folder = mosaic_project_folder(path), *text = mosaic_project_format(stored, plan, folder);
  gsize length = strlen(text);
  if (length > MOSAIC_MAX_PROJECT_BYTES)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The project would be larger than the limit of %d MiB. Use fewer cells or photos."),
                       MOSAIC_MAX_PROJECT_BYTES >> 20);
  if (!mosaic_output_file_write(file, text, length, error) ||
      (library && !mosaic_side_library_save(stored->library, library, task, error)) ||
      !mosaic_task_continues(task, error) || !check_edition(path, *edition, error) ||
      !mosaic_output_file_commit(file, error))
    return FALSE;
  *edition = edition_of(text, length);
  return TRUE;
}

gboolean mosaic_project_replace(const MosaicDocument *document, const MosaicResult *result, const char *path,
                                guint32 *edition, MosaicTask *task, GError **error) {
  g_autoptr(MosaicDocument) stored = mosaic_document_copy(document);
  if (result)
    mosaic_document_renew(stored, result);
  mosaic_document_forget_plan(stored);
  stored->saved = plan_to_save(document, result);
  if (result)
    mosaic_document_note_photos(stored, result->scene.library);
  MosaicStage lag = stored->saved ? mosaic_saved_plan_lag(stored->saved, document) : 0;
  MosaicProjectPlan plan = {.has_own_basis = lag != 0,
                            .outdated = stored->saved && (stored->saved->outdated || lag & MOSAIC_STAGE_LIBRARY)};
  mosaic_side_files_read(stored, TRUE, task);

  /* A project that was renamed has a side file under its old name. */
  const char *former = *edition && document->libraries->len > 0 ? document->libraries->pdata[0] : NULL;
  gboolean saved = write_files(stored, plan, path, edition, task, error);
  mosaic_side_libraries_tidy(path, saved ? former : NULL);
  return saved;
}

gboolean mosaic_project_save(const MosaicDocument *document, const MosaicResult *result, const char *path,
                             MosaicTask *task, GError **error) {
  return mosaic_project_replace(document, result, path, &(guint32){0}, task, error);
}
