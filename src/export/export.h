/* Saves a mosaic as a picture, a PDF, a zoomable page or a video. */
#pragma once

#include "mosaic/result.h"
#include "render/render.h"

typedef enum { MOSAIC_VIDEO_WIDE, MOSAIC_VIDEO_SQUARE, MOSAIC_VIDEO_UPRIGHT } MosaicVideoShape;

/* At most one of the three sizes is given; with none, the output has the main picture's size. Lengths are
 * millimetres, and texts are borrowed. An output ignores what its format has no use for. */
typedef struct {
  MosaicExportKind kind;
  int tile_pixels;
  int width;
  MosaicPaper print;
  double slide; /* where a print of another ratio lies on the mosaic: from −1, left or top, to 1 */
  double dpi;   /* 0: 300 */
  double border;
  const char *caption, *font;

  /* Splits the print into pages with crop marks. A named size is the page that holds a panel and its marks; any other
   * is the size of a trimmed panel. */
  MosaicPaper panel;
  double bleed;        /* round each panel, or round the whole print */
  const char *profile; /* a path; NULL: sRGB */
  int quality;         /* 0: the format's usual one */
  MosaicPaper page;    /* of a test sheet or an index; no width: A4 */

  gboolean single_file;
  MosaicVideoShape video_shape;
  double video_seconds;    /* 0: 10 */
  const char *video_photo; /* the one to begin with, as mosaic_library_find takes it; NULL: one is chosen */
} MosaicExportOptions;

/* None, for an unknown suffix. */
MosaicHeeds mosaic_export_heeds(const char *path, const MosaicExportOptions *options);

/* The part of a main picture that fills the print inside its border, so that nothing is stretched; all of it without a
 * print size. */
MosaicRect mosaic_export_crop(const MosaicExportOptions *options, int picture_width, int picture_height);

/* Needs no plan, and writes nothing. It refuses an unknown suffix, a size or a transparent background that the
 * format cannot hold, a profile, font or program that is missing, and a place that cannot be written. */
gboolean mosaic_export_summarise(const char *path, const MosaicExportOptions *options, const MosaicPicture *picture,
                                 const MosaicGrid *grid, const MosaicLook *look, MosaicExportSummary *summary,
                                 GError **error);

/* The format follows the suffix of `path`. The output appears whole or not at all. */
gboolean mosaic_export(MosaicRenderer *renderer, const char *path, const MosaicExportOptions *options, MosaicTask *task,
                       GError **error);
