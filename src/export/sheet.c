#include "export/sheet.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

#define DEFAULT_DPI 300
/* A strip thinner than this, in millimetres, gets no panel of its own. */
#define SLIVER 0.01
/* The height that a caption needs, as a share of the short side. */
#define CAPTION_ROOM 0.07

static MosaicPaper turned(MosaicPaper paper) {
  return (MosaicPaper){paper.height, paper.width, paper.named};
}

static MosaicPaper print_size(const MosaicExportOptions *options, int picture_width, int picture_height) {
  MosaicPaper print = options->print;
  return print.named && (picture_width > picture_height) != (print.width > print.height) ? turned(print) : print;
}

/* Below the mosaic: the border, or more if the caption needs it. All three lengths have one unit. */
static double foot_of(const MosaicExportOptions *options, double border, double short_side) {
  return options->caption ? MAX(border, CAPTION_ROOM * short_side) : border;
}

static int slid(int spare, double slide) {
  return (int)CLAMP(floor(spare * (1 + slide) / 2 + 1e-6), 0, spare);
}

MosaicRect mosaic_export_crop(const MosaicExportOptions *options, int picture_width, int picture_height) {
  MosaicPaper print = print_size(options, picture_width, picture_height);
  double across = print.width - 2 * options->border;
  double down = print.height - options->border - foot_of(options, options->border, MIN(print.width, print.height));
  if (across <= 0 || down <= 0)
    return (MosaicRect){0, 0, picture_width, picture_height};
  int width = (int)CLAMP(round(picture_height * across / down), 1, picture_width);
  int height = (int)CLAMP(round(picture_width * down / across), 1, picture_height);
  return (MosaicRect){slid(picture_width - width, options->slide), slid(picture_height - height, options->slide), width,
                      height};
}

static double whole_pixels(double pixels) {
  return MAX(round(pixels), 1);
}

/* In pixels, of which there may be too many for an int. */
typedef struct {
  double border, foot;
  double width, height; /* inside those */
  double scale;
} Measures;

static Measures measure_print(const MosaicExportOptions *options, MosaicPaper print, double dpi,
                              const MosaicPicture *picture) {
  double width = whole_pixels(print.width / MOSAIC_INCH * dpi), height = whole_pixels(print.height / MOSAIC_INCH * dpi);
  double border = round(options->border / MOSAIC_INCH * dpi),
         foot = round(foot_of(options, border, MIN(width, height)));
  width -= 2 * border;
  height -= border + foot;
  return (Measures){border, foot, width, height, MAX(width / picture->width, height / picture->height)};
}

static Measures measure_picture(const MosaicExportOptions *options, double dpi, const MosaicPicture *picture,
                                double cell_width) {
  double border = round(options->border / MOSAIC_INCH * dpi);
  double scale = options->tile_pixels ? options->tile_pixels / cell_width
                                      : ((options->width ?: picture->width) - 2 * border) / picture->width;
  if (scale <= 0)
    return (Measures){0};
  double width = whole_pixels(picture->width * scale), height = whole_pixels(picture->height * scale);
  return (Measures){border, round(foot_of(options, border, MIN(width, height))), width, height, scale};
}

static MosaicRect caption_box(const MosaicSheet *sheet) {
  MosaicRect inside = sheet->inside;
  int top = inside.y + inside.height, foot = sheet->height - top, side = inside.width / 20;
  int height = (int)MIN(foot, CAPTION_ROOM * MIN(sheet->width, sheet->height)) * 3 / 5;
  return height > 0 ? (MosaicRect){inside.x + side, top + (foot - height) / 2, inside.width - 2 * side, height}
                    : (MosaicRect){0};
}

static gboolean choose_size(MosaicSheet *sheet, const MosaicExportOptions *options, const MosaicPicture *picture,
                            double cell_width, GError **error) {
  MosaicPaper print = print_size(options, picture->width, picture->height);
  Measures measures = print.width > 0 ? measure_print(options, print, sheet->dpi, picture)
                                      : measure_picture(options, sheet->dpi, picture, cell_width);
  if (measures.width < 1 || measures.height < 1)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("The border leaves no room for the mosaic. Choose a narrower one, or a larger size."));
  double whole_width = whole_pixels(picture->width * measures.scale);
  double whole_height = whole_pixels(picture->height * measures.scale);
  double across = whole_width + 2 * measures.border, down = whole_height + measures.border + measures.foot;
  if (!(MAX(across, down) <= MOSAIC_MAX_OUTPUT_SIDE))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The mosaic would be %.0f × %.0f pixels, and the limit is %d a side. Choose a smaller size or "
                         "a lower resolution."),
                       across, down, MOSAIC_MAX_OUTPUT_SIDE);

  int border = (int)measures.border;
  sheet->inside = (MosaicRect){border, border, (int)measures.width, (int)measures.height};
  sheet->whole = (MosaicRect){border - slid((int)(whole_width - measures.width), options->slide),
                              border - slid((int)(whole_height - measures.height), options->slide), (int)whole_width,
                              (int)whole_height};
  sheet->width = sheet->inside.width + 2 * border;
  sheet->height = sheet->inside.height + border + (int)measures.foot;
  sheet->tile_pixels = cell_width * measures.scale;
  sheet->paper = print.width > 0 ? print
                                 : (MosaicPaper){sheet->width / sheet->dpi * MOSAIC_INCH,
                                                 sheet->height / sheet->dpi * MOSAIC_INCH, FALSE};
  if (options->caption)
    sheet->caption_box = caption_box(sheet);
  return TRUE;
}

static double panels_along(double length, double panel) {
  return panel > 0 ? MAX(ceil((length - SLIVER) / panel), 1) : INFINITY;
}

static double panel_count(MosaicPaper print, MosaicPaper panel) {
  return panels_along(print.width, panel.width) * panels_along(print.height, panel.height);
}

static gboolean split_into_panels(MosaicSheet *sheet, const MosaicExportOptions *options, GError **error) {
  MosaicPanels *panels = &sheet->panels;
  MosaicPaper print = sheet->paper, size = options->panel.width > 0 ? options->panel : print;
  if (options->bleed > MOSAIC_MAX_BLEED_MILLIMETRES)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("The bleed can be at most %d mm. Most print shops ask for 3 mm."),
                       MOSAIC_MAX_BLEED_MILLIMETRES);
  panels->bleed = options->bleed;
  panels->margin = options->panel.width > 0 || options->bleed > 0 ? options->bleed + MOSAIC_MARKS_MILLIMETRES : 0;
  if (options->panel.named) {
    size = (MosaicPaper){size.width - 2 * panels->margin, size.height - 2 * panels->margin, FALSE};
    gboolean turn = panel_count(print, turned(size)) < panel_count(print, size);
    panels->page = turn ? turned(options->panel) : options->panel;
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

gboolean mosaic_sheet_init(MosaicSheet *sheet, const MosaicExportOptions *options, const MosaicPicture *picture,
                           const MosaicGrid *grid, const MosaicLook *look, GError **error) {
  *sheet = (MosaicSheet){.bands = look->background[3] == 255 ? 3 : 4,
                         .dpi = options->dpi ?: DEFAULT_DPI,
                         .caption = {options->caption, options->font, FALSE}};
  return (!options->caption || mosaic_lettering_check(sheet->caption, error)) &&
         choose_size(sheet, options, picture, mosaic_grid_tile_width(grid), error) &&
         split_into_panels(sheet, options, error);
}

static MosaicRect scaled_rect(MosaicRect rect, double factor) {
  int left = (int)lround(rect.x * factor), top = (int)lround(rect.y * factor);
  return (MosaicRect){left, top, (int)lround((rect.x + rect.width) * factor) - left,
                      (int)lround((rect.y + rect.height) * factor) - top};
}

MosaicSheet mosaic_sheet_scaled(const MosaicSheet *sheet, double factor) {
  MosaicSheet scaled = *sheet;
  scaled.width = (int)whole_pixels(sheet->width * factor);
  scaled.height = (int)whole_pixels(sheet->height * factor);
  scaled.inside = scaled_rect(sheet->inside, factor);
  scaled.whole = scaled_rect(sheet->whole, factor);
  scaled.caption_box = scaled_rect(sheet->caption_box, factor);
  scaled.dpi *= factor;
  scaled.tile_pixels *= factor;
  return scaled;
}

void mosaic_sheet_keep_one_page(MosaicSheet *sheet, MosaicPaper page) {
  const double margin = MOSAIC_MARKS_MILLIMETRES + 5; /* home printers do not reach the edge */
  if (sheet->paper.width > sheet->paper.height)
    page = turned(page);
  sheet->panels = (MosaicPanels){.columns = 1,
                                 .rows = 1,
                                 .size = {MIN(page.width - 2 * margin, sheet->paper.width),
                                          MIN(page.height - 2 * margin, sheet->paper.height), FALSE},
                                 .page = page,
                                 .margin = margin};
}

MosaicArea mosaic_sheet_place(const MosaicSheet *sheet, const MosaicPicture *picture, MosaicArea area) {
  double across = (double)sheet->whole.width / picture->width, down = (double)sheet->whole.height / picture->height;
  return (MosaicArea){area.x * across + sheet->whole.x, area.y * down + sheet->whole.y, area.width * across,
                      area.height * down};
}

MosaicArea mosaic_sheet_panel(const MosaicSheet *sheet, int column, int row) {
  MosaicPaper size = sheet->panels.size;
  double x = sheet->panels.left + column * size.width, y = sheet->panels.top + row * size.height;
  return (MosaicArea){x, y, MIN(size.width, sheet->paper.width - x), MIN(size.height, sheet->paper.height - y)};
}

MosaicRect mosaic_sheet_page_pixels(const MosaicSheet *sheet, int column, int row) {
  const double rounding_error = 1e-6;
  MosaicArea panel = mosaic_sheet_panel(sheet, column, row);
  double across = sheet->width / sheet->paper.width, down = sheet->height / sheet->paper.height;
  double bleed = sheet->panels.bleed;
  int left = (int)floor((panel.x - bleed) * across + rounding_error);
  int top = (int)floor((panel.y - bleed) * down + rounding_error);
  int right = (int)ceil((panel.x + panel.width + bleed) * across - rounding_error);
  int bottom = (int)ceil((panel.y + panel.height + bleed) * down - rounding_error);
  return (MosaicRect){left, top, MAX(right - left, 1), MAX(bottom - top, 1)};
}

MosaicRect mosaic_sheet_pixels(const MosaicSheet *sheet) {
  int bleed = (int)lround(sheet->panels.bleed / MOSAIC_INCH * sheet->dpi);
  return (MosaicRect){-bleed, -bleed, sheet->width + 2 * bleed, sheet->height + 2 * bleed};
}

gint64 mosaic_sheet_pixel_count(const MosaicSheet *sheet) {
  gint64 count = 0;
  for (int row = 0; row < sheet->panels.rows; row++)
    for (int column = 0; column < sheet->panels.columns; column++) {
      MosaicRect page = mosaic_sheet_page_pixels(sheet, column, row);
      count += (gint64)page.width * page.height;
    }
  return count;
}
