/* A mosaic that a pipeline has made, or is making. What a call returns stays the result's, unless it is text or is said
 * to be new. */
#pragma once

#include "mosaic/settings.h"
#include "mosaic/shape.h"

typedef struct MosaicDocument MosaicDocument;

/* Counted, never changed, and safe to use from any thread. */
typedef struct MosaicResult MosaicResult;

MosaicResult *mosaic_result_ref(MosaicResult *result);
void mosaic_result_unref(MosaicResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicResult, mosaic_result_unref)

/* A new result: the same plan with the look and the output size of `settings`, as `mosaic render` would draw it. It is
 * quick, so it keeps the focus. */
MosaicResult *mosaic_result_restyle(const MosaicResult *result, const MosaicSettings *settings);

/* FALSE: some cells have no photo yet, or still show an earlier plan's. */
gboolean mosaic_result_is_finished(const MosaicResult *result);
/* FALSE if it is of a saved plan. */
gboolean mosaic_result_was_matched(const MosaicResult *result);
/* Spent in loading and matching. */
double mosaic_result_seconds(const MosaicResult *result);

/* What it was made from. */
const MosaicDocument *mosaic_result_document(const MosaicResult *result);
MosaicLibrary *mosaic_result_library(const MosaicResult *result);
/* The document's, with the values that the pipeline chose for it. */
const MosaicSettings *mosaic_result_settings(const MosaicResult *result);

/* The part of the main picture that the cells lie on, where that is, and all of the main picture. */
MosaicPicture *mosaic_result_picture(const MosaicResult *result);
MosaicRect mosaic_result_crop(const MosaicResult *result);
MosaicRect mosaic_result_uncropped(const MosaicResult *result);

/* The part of its picture that is in the output: a saved plan is cropped once more for a print of another
 * ratio. */
MosaicRect mosaic_result_shown_part(const MosaicResult *result);
/* MosaicRect, in the uncropped main picture; NULL if they were not looked for. */
GArray *mosaic_result_faces(const MosaicResult *result);

/* Cells are numbered from 0. Boxes and points are in the pixels of the result's picture. */

int mosaic_result_cell_count(const MosaicResult *result);
MosaicArea mosaic_result_cell_box(const MosaicResult *result, int cell);
gboolean mosaic_result_cell_is_featured(const MosaicResult *result, int cell);
/* As people type it. */
char *mosaic_result_cell_name(const MosaicResult *result, int cell);
/* Both are −1 if there is no such cell. */
int mosaic_result_find_cell(const MosaicResult *result, const char *name);
int mosaic_result_cell_at(const MosaicResult *result, double x, double y);

int mosaic_result_step_count(const MosaicResult *result);
/* The width of a usual cell of the largest step, and the shorter side of one of the smallest. */
double mosaic_result_cell_width(const MosaicResult *result);
double mosaic_result_smallest_cell(const MosaicResult *result);

/* Quick, and FALSE if in doubt. */
gboolean mosaic_result_has_same_cells(const MosaicResult *result, const MosaicResult *other);
gboolean mosaic_result_has_same_plan(const MosaicResult *result, const MosaicResult *other);

/* The photos in the cells. */

MosaicPlacement mosaic_result_placement(const MosaicResult *result, int cell);

/* Gives each MosaicPlacement for a cell another variant if its own cuts a head. */
void mosaic_result_spare_heads(const MosaicResult *result, int cell, GArray *placements);

/* A photo counts as used only in a cell that lies whole in the output. A new array, by photo: free it with g_free. */
int *mosaic_result_count_whole_uses(const MosaicResult *result);
/* Translated: "N of M photos used", and why any are left out. */
char *mosaic_result_describe_usage(const MosaicResult *result);

/* The cells of a saved plan whose photos are gone, in order. */
int mosaic_result_gone_count(const MosaicResult *result);
int mosaic_result_gone_cell(const MosaicResult *result, int index);
/* The name of the photo that a cell should show, if that is gone; else NULL. */
const char *mosaic_result_gone_name(const MosaicResult *result, int cell);
/* Translated: which photos are gone, and from how many cells. NULL if none are. */
char *mosaic_result_describe_gone(const MosaicResult *result);

/* Each draws `region`, as it is when the result's picture is `width` × `height` pixels, on the calling thread. */

/* Three bands if the background is opaque, else four. A cell with no photo yet shows the main picture. */
MosaicPicture *mosaic_result_draw(const MosaicResult *result, int width, int height, MosaicRect region,
                                  MosaicTask *task, GError **error);
/* One band: 255 on the cells' edges. */
MosaicPicture *mosaic_result_draw_outlines(const MosaicResult *result, int width, int height, MosaicRect region);

/* On its paper. */

/* In the pixels of the result's picture, which they may reach beyond. */
typedef struct {
  MosaicArea paper, mosaic;
  MosaicArea caption; /* no width: there is none */
} MosaicSheetAreas;

MosaicSheetAreas mosaic_result_sheet(const MosaicResult *result);
/* For a sheet that has one: a new picture of four bands, to fill that area. */
MosaicPicture *mosaic_result_draw_caption(const MosaicResult *result, int width, int height);

/* All of the main picture, straightened; and a new picture of it, brightened too, of at most `side` pixels a side. */
MosaicPicture *mosaic_result_main_picture(const MosaicResult *result);
MosaicPicture *mosaic_result_draw_uncropped(const MosaicResult *result, int side);

/* Exporting. */

typedef enum {
  MOSAIC_EXPORT_MOSAIC,
  MOSAIC_EXPORT_TEST_SHEET, /* a PDF: one page of the most important part, at true size */
  MOSAIC_EXPORT_INDEX,      /* a PDF: each photo, and where it is */
} MosaicExportKind;

#define MOSAIC_USUAL_JPEG_QUALITY 92

/* What an export will make. */
typedef struct {
  int width, height; /* pixels, with any bleed of a picture */
  MosaicPaper paper;
  double tile_millimetres;
  int pages;
  double seconds; /* of a video; else 0 */
  guint64 bytes;  /* a rough guess; 0 if there is none */
} MosaicExportSummary;

/* What the format of `path` makes use of; nothing, for an unknown suffix. */
MosaicHeeds mosaic_format_heeds(const char *path, MosaicExportKind kind, const MosaicSettings *settings);
/* Whether a library could take a file with this suffix for a photo. */
gboolean mosaic_kind_is_picture(const char *kind);
/* Refuses a profile or a caption that `given` has and that cannot be used. The font is that of `settings`. */
gboolean mosaic_check_print_settings(const MosaicSettings *given, const MosaicSettings *settings, GError **error);

/* The width of its largest tiles on the print, in millimetres; 0 unless it has a size on paper. */
double mosaic_result_tile_millimetres(const MosaicResult *result);

/* The width of its largest tiles in the output, in pixels; 0 if that is past the limits. */
int mosaic_result_tile_pixels(const MosaicResult *result);

/* Translated sentences about tiles or faces that are too small, faces that are cut off, and a sheet that cannot be
 * made; NULL if all is well. It needs no plan. */
char *mosaic_result_advise(const MosaicResult *result);

/* Both take the size from the result's settings. Only exporting needs a finished result, and fails if
 * a photo is gone. */
gboolean mosaic_result_summarise(const MosaicResult *result, const char *path, MosaicExportKind kind,
                                 MosaicExportSummary *summary, GError **error);
gboolean mosaic_result_export(const MosaicResult *result, const char *path, MosaicExportKind kind, MosaicTask *task,
                              GError **error);

gboolean mosaic_map_save(const MosaicResult *result, const char *path, MosaicTask *task, GError **error);

typedef struct {
  int threads;
  double render_seconds, total_seconds;
} MosaicRunFacts;

gboolean mosaic_stats_save(const MosaicResult *result, MosaicRunFacts facts, const char *path, GError **error);

/* Tab-separated text with a header. The first two are lines of the map. */

/* A cell's photo, and then up to `most` others from a ranking of MosaicPlacement. */
char *mosaic_result_tabulate_cell(const MosaicResult *result, int cell, const GArray *ranking, int most);
/* The cells that show a photo, which is named as for mosaic_library_find and may be gone. */
char *mosaic_result_tabulate_photo(const MosaicResult *result, const char *photo, GError **error);
char *mosaic_result_tabulate_uses(const MosaicResult *result);
