/* Everything that decides a mosaic, as one value. Copy it for undo or for another thread; compare it to see changes.
 * Its file is the project, `.mosaic`. What a call returns stays the document's, unless it is said to be new. */
#pragma once

#include "mosaic/result.h"

MosaicDocument *mosaic_document_new(void);
MosaicDocument *mosaic_document_copy(const MosaicDocument *document);
void mosaic_document_free(MosaicDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicDocument, mosaic_document_free)

/* The stages that read something in which the two differ; 0 if they are equal. */
MosaicStage mosaic_document_changes(const MosaicDocument *document, const MosaicDocument *other);

/* The inputs. */

/* The main picture's path, or NULL. */
const char *mosaic_document_main(const MosaicDocument *document);
void mosaic_document_set_main(MosaicDocument *document, const char *path);
/* Whether the document has a main picture, or a text that can do without. */
gboolean mosaic_document_has_subject(const MosaicDocument *document);

/* The paths of folders, photos and `.mil` files, ending in NULL. Setting them drops an edited library. */
const char *const *mosaic_document_libraries(const MosaicDocument *document);
void mosaic_document_set_libraries(MosaicDocument *document, const char *const *paths);
/* It passes over those that are there already. */
void mosaic_document_add_libraries(MosaicDocument *document, const char *const *paths);
gboolean mosaic_document_has_photos(const MosaicDocument *document);

/* Values that were edited in memory, or NULL. They stand in for the libraries' paths and the shape setting. */
MosaicLibrary *mosaic_document_edited_library(const MosaicDocument *document);
MosaicShape *mosaic_document_edited_shape(const MosaicDocument *document);
/* `before` is the library that was edited, or NULL. The pins and swaps of photos that it has lost go. */
void mosaic_document_set_edited_library(MosaicDocument *document, const MosaicLibrary *before, MosaicLibrary *after);
void mosaic_document_set_edited_shape(MosaicDocument *document, MosaicShape *shape);
/* Its crops by hand become the document's own. */
void mosaic_document_drop_edited_library(MosaicDocument *document);

/* A new list of the paths that a document reads. */
GStrv mosaic_document_inputs(const MosaicDocument *document);

/* Whether `output` lies in one of the folders that a document takes its photos from. */
gboolean mosaic_is_among_photos(const char *output, const MosaicDocument *document);

/* Fails if `output` would replace a picture of the document's library, be it used, excluded or skipped. */
gboolean mosaic_check_photos_spared(const char *output, const MosaicDocument *document, const MosaicLibrary *library,
                                    GError **error);

/* The settings. */

const MosaicSettings *mosaic_document_settings(const MosaicDocument *document);

/* As mosaic_settings_set, or with no value mosaic_settings_reset. What stood in for the setting goes. */
void mosaic_document_set(MosaicDocument *document, MosaicSettingId id, MosaicValue value);
/* Takes the size and the pages of `settings`, and leaves the mosaic as it is. */
void mosaic_document_set_output(MosaicDocument *document, const MosaicSettings *settings);
/* Gives the new place of its mask, which is read as it was. */
void mosaic_document_move_mask(MosaicDocument *document, const char *path);

/* Changes to photos, which are indices into `library`. They follow their photos when the library changes. */

/* With no area, the photo goes back to the library's crop mode. */
void mosaic_document_crop(MosaicDocument *document, const MosaicLibrary *library, int photo, const MosaicArea *area);
enum { MOSAIC_USUAL_FEATURE_CELLS = 3, MOSAIC_FEWEST_FEATURE_CELLS = 2 };
/* Shows a photo this many cells wide: at its last pin, or else where it suits the picture. 0 undoes that. */
void mosaic_document_feature(MosaicDocument *document, const MosaicLibrary *library, int photo, int cells);
/* An excluded photo also leaves the cells in which it was held. */
void mosaic_document_set_excluded(MosaicDocument *document, const MosaicLibrary *library, const int *photos, int count,
                                  gboolean excluded);
/* A new array, by photo, of those that it keeps out by name or by its settings. Free it with g_free. */
gboolean *mosaic_document_find_excluded(const MosaicDocument *document, const MosaicLibrary *library);
gboolean mosaic_document_excludes_the_same(const MosaicDocument *document, const MosaicDocument *other);

/* Changes to cells, which are indices into `result`. They keep their places in the main picture in any grid. */

typedef enum {
  MOSAIC_HOLD_PIN,  /* matching works round it, so the rules of variety still hold */
  MOSAIC_HOLD_SWAP, /* put in after matching, so no other cell changes */
} MosaicHoldKind;

/* With a variant of −1, the photo keeps its heads. One that is pinned in a featured cell is featured in its turn. */
void mosaic_document_hold_cell(MosaicDocument *document, const MosaicResult *result, MosaicHoldKind kind, int cell,
                               MosaicPlacement placement);
void mosaic_document_release_cell(MosaicDocument *document, const MosaicResult *result, int cell);
gboolean mosaic_document_pins_cell(const MosaicDocument *document, const MosaicResult *result, int cell);

/* Turns a size step's cells between two points of the result's picture off; or on, if the first point has none. */
void mosaic_document_toggle_cells(MosaicDocument *document, const MosaicResult *result, int step, double from_x,
                                  double from_y, double to_x, double to_y);
gboolean mosaic_document_has_turned_cells(const MosaicDocument *document);
void mosaic_document_restore_cells(MosaicDocument *document);

/* The same changes by names as people type them, which a pipeline looks up. */

/* `cell` may end in a variant. FALSE if it is not a name. */
gboolean mosaic_document_hold_named(MosaicDocument *document, MosaicHoldKind kind, const char *cell, const char *photo);
/* Both are FALSE if nothing is held there. */
gboolean mosaic_document_holds_named(const MosaicDocument *document, const char *cell);
gboolean mosaic_document_release_named(MosaicDocument *document, const char *cell);
/* These two also take a folder or a pattern. The second is FALSE if the document has excluded none of those by name. */
void mosaic_document_exclude_named(MosaicDocument *document, const char *photo);
gboolean mosaic_document_include_named(MosaicDocument *document, const MosaicLibrary *library, const char *photo);
/* Fails if a name that it excludes is not the library's, and tells of other surprises in its choice of photos. */
gboolean mosaic_document_check_choice(const MosaicDocument *document, const MosaicLibrary *library, MosaicTask *task,
                                      GError **error);
/* `cells` may have ranges, as in 0..9,2..4. The error holds only advice. */
gboolean mosaic_document_turn_named(MosaicDocument *document, const char *cells, gboolean on, GError **error);
/* Whether that took effect in a result, or had done already in the document `before`. */
gboolean mosaic_result_has_turned(const MosaicResult *result, const MosaicDocument *before, const char *cells,
                                  gboolean on);

/* A named pin with no variant, of the photo that the saved plan or an earlier hold shows in its cell, gets the
 * variant and the crop that the photo has there. */
void mosaic_document_keep_standing_crops(MosaicDocument *document, const MosaicLibrary *library);

/* The plan that a project held. A pipeline uses it in place of matching for as long as it suits the document. */

gboolean mosaic_document_has_plan(const MosaicDocument *document);

/* Drops the saved plan, so that a pipeline matches afresh. */
void mosaic_document_forget_plan(MosaicDocument *document);

/* If the document's saved plan is behind it, a new document that the plan was made from, with that plan. Else NULL. */
MosaicDocument *mosaic_document_of_plan(const MosaicDocument *document);

/* Whether the saved plan is so far behind that it must not be drawn. One of version 1 always could be. */
gboolean mosaic_document_plan_is_behind(const MosaicDocument *document);

/* Projects. */

#define MOSAIC_PROJECT_SUFFIX ".mosaic"

/* It reads what was saved with the project into memory, so that the document outlasts later saves. The other inputs
 * are opened by a pipeline. */
MosaicDocument *mosaic_project_open(const char *path, GError **error);

/* The project is replaced whole or not at all, with a library that was edited in memory, which goes beside it.
 * `result` may be NULL, or be behind the document: it is then kept as the last mosaic that there was. */
gboolean mosaic_project_save(const MosaicDocument *document, const MosaicResult *result, const char *path,
                             MosaicTask *task, GError **error);

/* The same, but unless `*edition` is 0, a file of any other edition is left alone, with MOSAIC_ERROR_NEWER. `*edition`
 * becomes that of the new file. */
gboolean mosaic_project_replace(const MosaicDocument *document, const MosaicResult *result, const char *path,
                                guint32 *edition, MosaicTask *task, GError **error);

/* An edition is a checksum of a project's file, or 0 for none: of the one that was read, and of the one there now. */
guint32 mosaic_document_edition(const MosaicDocument *document);
guint32 mosaic_project_edition(const char *path);
