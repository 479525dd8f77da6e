/* How large an export is, which part of the mosaic it shows, and how it splits into panels. */
#pragma once

#include "export/export.h"

/* Lengths are millimetres. */
typedef struct {
  int columns, rows;
  MosaicPaper size;  /* trimmed; the last column and row may be smaller */
  MosaicPaper sheet; /* the size of every page; if not given, a page is its panel and the margin */
  double bleed;
  double margin; /* from the trimmed edge outwards: the bleed and the crop marks. 0: there are no marks */
} MosaicPanels;

typedef struct {
  MosaicRect shown;              /* the output, within… */
  int whole_width, whole_height; /* …the whole mosaic at this scale */
  int bands;
  double dpi;
  double tile_pixels; /* the width of the largest cells */
  MosaicPaper paper;
  MosaicPanels panels;
} MosaicLayout;

/* The room that crop marks take, outside the bleed. */
#define MOSAIC_MARKS_MILLIMETRES 10.0

gboolean mosaic_layout_init(MosaicLayout *layout, const MosaicExportOptions *options, const MosaicPicture *picture,
                            const MosaicGrid *grid, const MosaicLook *look, GError **error);

/* A trimmed panel, in millimetres from the print's top left. */
MosaicArea mosaic_layout_panel(const MosaicLayout *layout, int column, int row);

/* The pixels that a page prints: its panel and the bleed. */
MosaicRect mosaic_layout_page_pixels(const MosaicLayout *layout, int column, int row);

/* The pixels of all pages together. */
gint64 mosaic_layout_pixel_count(const MosaicLayout *layout);
