/* Saves a mosaic as a picture, a PDF or a zoomable page. */
#pragma once

#include "base/paper.h"
#include "render/render.h"

/* At most one of the three sizes is given; with none, the output has the main picture's size. */
typedef struct {
  int tile_pixels;
  int width;
  MosaicPaper print;
  double dpi; /* 0: 300 */
  /* PDF only: splits the print into pages with crop marks. A named size is the sheet that holds a panel and its marks;
   * any other is the size of a trimmed panel. */
  MosaicPaper panel;
  double bleed; /* PDF only: millimetres round each panel, or round the whole print */
} MosaicExportOptions;

/* What an export will make. */
typedef struct {
  int width, height; /* pixels */
  MosaicPaper paper;
  double tile_millimetres;
  int pages;
  guint64 bytes; /* a rough guess */
} MosaicExportSummary;

/* The part of a main picture that fills the print, so that nothing is stretched; all of it without a print size. */
MosaicRect mosaic_export_crop(const MosaicExportOptions *options, int picture_width, int picture_height);

/* Whether the format of `path` can have panels and a bleed. */
gboolean mosaic_export_has_pages(const char *path);

/* Needs no plan, and writes nothing. It refuses an unknown suffix, a size or a transparent background that the
 * format cannot hold, and a place that cannot be written. */
gboolean mosaic_export_summarise(const char *path, const MosaicExportOptions *options, const MosaicPicture *picture,
                                 const MosaicGrid *grid, const MosaicLook *look, MosaicExportSummary *summary,
                                 GError **error);

/* The format follows the suffix of `path`. The output appears whole or not at all. */
gboolean mosaic_export(MosaicRenderer *renderer, const char *path, const MosaicExportOptions *options, MosaicTask *task,
                       GError **error);
