#include "export/layout.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/limits.h"

#include <math.h>

#define DEFAULT_DPI 300
/* A strip thinner than this, in millimetres, gets no panel of its own. */
#define SLIVER 0.01

static MosaicPaper turned(MosaicPaper paper) {
  return (MosaicPaper){paper.height, paper.width, paper.named};
}

static MosaicPaper print_size(const MosaicExportOptions *options, int picture_width, int picture_height) {
  MosaicPaper print = options->print;
  return print.named && (picture_width > picture_height) != (print.width > print.height) ? turned(print) : print;
}

MosaicRect mosaic_export_crop(const MosaicExportOptions *options, int picture_width, int picture_height) {
  if (options->print.width <= 0)
    return (MosaicRect){0, 0, picture_width, picture_height};
  MosaicPaper print = print_size(options, picture_width, picture_height);
  int width = (int)CLAMP(round(picture_height * print.width / print.height), 1, picture_width);
  int height = (int)CLAMP(round(picture_width * print.height / print.width), 1, picture_height);
  return (MosaicRect){(picture_width - width) / 2, (picture_height - height) / 2, width, height};
}

static double whole_pixels(double pixels) {
  return MAX(round(pixels), 1);
}

static gboolean choose_size(MosaicLayout *layout, const MosaicExportOptions *options, const MosaicPicture *picture,
                            double cell_width, GError **error) {
  gboolean printed = options->print.width > 0;
  double scale = options->tile_pixels ? options->tile_pixels / cell_width
                 : options->width     ? (double)options->width / picture->width
                                      : 1;
  double width = whole_pixels(picture->width * scale), height = whole_pixels(picture->height * scale);
  layout->paper = (MosaicPaper){width / layout->dpi * MOSAIC_INCH, height / layout->dpi * MOSAIC_INCH, FALSE};
  if (printed) {
    layout->paper = print_size(options, picture->width, picture->height);
    width = whole_pixels(layout->paper.width / MOSAIC_INCH * layout->dpi);
    height = whole_pixels(layout->paper.height / MOSAIC_INCH * layout->dpi);
    scale = MAX(width / picture->width, height / picture->height);
  }
  double whole_width = whole_pixels(picture->width * scale), whole_height = whole_pixels(picture->height * scale);
  if (!(MAX(whole_width, whole_height) <= MOSAIC_MAX_OUTPUT_SIDE))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The mosaic would be %.0f × %.0f pixels, and the limit is %d a side. Choose a smaller size or "
                         "a lower resolution."),
                       whole_width, whole_height, MOSAIC_MAX_OUTPUT_SIDE);
  layout->whole_width = (int)whole_width;
  layout->whole_height = (int)whole_height;
  layout->shown =
      (MosaicRect){(int)(whole_width - width) / 2, (int)(whole_height - height) / 2, (int)width, (int)height};
  layout->tile_pixels = cell_width * scale;
  return TRUE;
}

static double panels_along(double length, double panel) {
  return panel > 0 ? MAX(ceil((length - SLIVER) / panel), 1) : INFINITY;
}

static double panel_count(MosaicPaper print, MosaicPaper panel) {
  return panels_along(print.width, panel.width) * panels_along(print.height, panel.height);
}

static gboolean split_into_panels(MosaicLayout *layout, const MosaicExportOptions *options, GError **error) {
  MosaicPanels *panels = &layout->panels;
  MosaicPaper print = layout->paper, size = options->panel.width > 0 ? options->panel : print;
  if (options->bleed > MOSAIC_MAX_BLEED_MILLIMETRES)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("The bleed can be at most %d mm. Most print shops ask for 3 mm."),
                       MOSAIC_MAX_BLEED_MILLIMETRES);
  panels->bleed = options->bleed;
  panels->margin = options->panel.width > 0 || options->bleed > 0 ? options->bleed + MOSAIC_MARKS_MILLIMETRES : 0;
  if (options->panel.named) {
    size = (MosaicPaper){size.width - 2 * panels->margin, size.height - 2 * panels->margin, FALSE};
    gboolean turn = panel_count(print, turned(size)) < panel_count(print, size);
    panels->sheet = turn ? turned(options->panel) : options->panel;
    size = turn ? turned(size) : size;
  }
  if (panel_count(print, size) > MOSAIC_MAX_PAGES)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The print would need more than %d pages. Choose larger panels or less bleed."),
                       MOSAIC_MAX_PAGES);
  panels->columns = (int)panels_along(print.width, size.width);
  panels->rows = (int)panels_along(print.height, size.height);
  /* Sheets share the print evenly, so that none is left with a thin strip. */
  panels->size =
      options->panel.named ? (MosaicPaper){print.width / panels->columns, print.height / panels->rows, FALSE} : size;
  return TRUE;
}

gboolean mosaic_layout_init(MosaicLayout *layout, const MosaicExportOptions *options, const MosaicPicture *picture,
                            const MosaicGrid *grid, const MosaicLook *look, GError **error) {
  *layout = (MosaicLayout){.bands = look->background[3] == 255 ? 3 : 4, .dpi = options->dpi ?: DEFAULT_DPI};
  return choose_size(layout, options, picture, mosaic_grid_step(grid, 0).cell_width, error) &&
         split_into_panels(layout, options, error);
}

MosaicArea mosaic_layout_panel(const MosaicLayout *layout, int column, int row) {
  MosaicPaper size = layout->panels.size;
  double x = column * size.width, y = row * size.height;
  return (MosaicArea){x, y, MIN(size.width, layout->paper.width - x), MIN(size.height, layout->paper.height - y)};
}

MosaicRect mosaic_layout_page_pixels(const MosaicLayout *layout, int column, int row) {
  const double rounding_error = 1e-6;
  MosaicArea panel = mosaic_layout_panel(layout, column, row);
  double across = layout->shown.width / layout->paper.width, down = layout->shown.height / layout->paper.height;
  double bleed = layout->panels.bleed;
  int left = (int)floor((panel.x - bleed) * across + rounding_error);
  int top = (int)floor((panel.y - bleed) * down + rounding_error);
  int right = (int)ceil((panel.x + panel.width + bleed) * across - rounding_error);
  int bottom = (int)ceil((panel.y + panel.height + bleed) * down - rounding_error);
  return (MosaicRect){left, top, MAX(right - left, 1), MAX(bottom - top, 1)};
}

gint64 mosaic_layout_pixel_count(const MosaicLayout *layout) {
  gint64 count = 0;
  for (int row = 0; row < layout->panels.rows; row++)
    for (int column = 0; column < layout->panels.columns; column++) {
      MosaicRect page = mosaic_layout_page_pixels(layout, column, row);
      count += (gint64)page.width * page.height;
    }
  return count;
}
