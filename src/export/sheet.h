/* How large an export is, where the mosaic and its caption lie on it, and how it splits into panels. */
#pragma once

#include "export/export.h"
#include "image/lettering.h"

/* Lengths are millimetres. */
typedef struct {
  int columns, rows;
  double left, top; /* where the first begins: only a test sheet's is not at the corner */
  MosaicPaper size; /* trimmed; the last column and row may be smaller */
  MosaicPaper page; /* the size of every page; if not given, a page is its panel and the margin */
  double bleed;
  double margin; /* from the trimmed edge outwards: the bleed and the crop marks. 0: there are no marks */
} MosaicPanels;

typedef struct {
  int width, height;
  MosaicRect inside; /* the part that is mosaic */
  MosaicRect whole;  /* where all of the mosaic would lie, if the print did not crop it */
  MosaicLettering caption;
  MosaicRect caption_box; /* no width: there is no caption */
  int bands;
  double dpi;
  double tile_pixels; /* the width of the largest cells */
  MosaicPaper paper;
  MosaicPanels panels;
} MosaicSheet;

/* The room that crop marks take, outside the bleed. */
#define MOSAIC_MARKS_MILLIMETRES 10.0

gboolean mosaic_sheet_init(MosaicSheet *sheet, const MosaicExportOptions *options, const MosaicPicture *picture,
                           const MosaicGrid *grid, const MosaicLook *look, GError **error);

/* The same sheet in `factor` times as many pixels a side. */
MosaicSheet mosaic_sheet_scaled(const MosaicSheet *sheet, double factor);

/* Leaves one panel, which fills `page` but for its marks. It lies at the corner until the caller moves it. */
void mosaic_sheet_keep_one_page(MosaicSheet *sheet, MosaicPaper page);

/* An area of the main picture, in the sheet's pixels. */
MosaicArea mosaic_sheet_place(const MosaicSheet *sheet, const MosaicPicture *picture, MosaicArea area);

/* A trimmed panel, in millimetres from the print's top left. */
MosaicArea mosaic_sheet_panel(const MosaicSheet *sheet, int column, int row);

/* The pixels that a page prints: its panel and the bleed. */
MosaicRect mosaic_sheet_page_pixels(const MosaicSheet *sheet, int column, int row);

/* The pixels of a picture: the sheet and its bleed. */
MosaicRect mosaic_sheet_pixels(const MosaicSheet *sheet);

/* The pixels of all pages together. */
gint64 mosaic_sheet_pixel_count(const MosaicSheet *sheet);
