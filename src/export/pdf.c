/* A PDF at true size: a page a panel, each with its pixels as JPEG, its trim and bleed boxes and its crop marks. It is
 * written here because the libraries that make PDFs hold a page's pictures in memory. */
#include "export/writers.h"

#include "platform/process.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#define POINTS_A_MILLIMETRE (72 / MOSAIC_INCH)
#define MAX_PAGE_UNITS 14400  /* what readers accept; a larger page needs a larger unit */
#define MAX_OFFSET 9999999999 /* ten digits */
#define MARK_GAP 1.0          /* millimetres from the bleed */
#define MARK_LENGTH 5.0

/* Readers fail on very large pictures, so a page is put together from pieces. They overlap, so that no seam shows. */
enum { PIECE_SIDE = 16000, PIECE_OVERLAP = 32 };

enum { CATALOGUE = 1, PAGE_TREE, PROFILE, FIRST_FREE_OBJECT };

typedef struct {
  const MosaicExportJob *job;
  GArray *offsets; /* of each object, by its number */
  GError *error;   /* the first; nothing is written after it */
} Pdf;

/* In millimetres from the page's bottom left. */
typedef struct {
  int column, row;
  MosaicPaper size;
  MosaicArea trim;
  double units; /* the page's own, in a millimetre */
  GString *drawing, *pictures;
} Page;

G_GNUC_PRINTF(2, 3) static void append(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mosaic_append_unlocalised(text, format, arguments);
  va_end(arguments);
}

static void put_bytes(Pdf *pdf, const void *bytes, gsize length) {
  if (!pdf->error)
    mosaic_output_file_write(pdf->job->file, bytes, length, &pdf->error);
}

G_GNUC_PRINTF(2, 3) static void put(Pdf *pdf, const char *format, ...) {
  g_autoptr(GString) text = g_string_new(NULL);
  va_list arguments;
  va_start(arguments, format);
  mosaic_append_unlocalised(text, format, arguments);
  va_end(arguments);
  put_bytes(pdf, text->str, text->len);
}

static long long position(const Pdf *pdf) {
  return lseek(mosaic_output_file_descriptor(pdf->job->file), 0, SEEK_CUR);
}

static int new_object(Pdf *pdf) {
  return (int)g_array_set_size(pdf->offsets, pdf->offsets->len + 1)->len - 1;
}

static int begin_object(Pdf *pdf, int number) {
  g_array_index(pdf->offsets, long long, number) = position(pdf);
  put(pdf, "%d 0 obj\n", number);
  return number;
}

static void put_stream(Pdf *pdf, const char *entries, const void *bytes, gsize length) {
  put(pdf, "<< %s/Length %zu >>\nstream\n", entries, length);
  put_bytes(pdf, bytes, length);
  put(pdf, "\nendstream\nendobj\n");
}

static gboolean is_cmyk(const Pdf *pdf) {
  return mosaic_profile_is_cmyk(pdf->job->profile);
}

static int put_picture(Pdf *pdf, MosaicRect pixels) {
  int picture = begin_object(pdf, new_object(pdf)), length_object = new_object(pdf);
  put(pdf,
      "<< /Type /XObject /Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace [/ICCBased %d 0 R] "
      "%s/Filter /DCTDecode /Length %d 0 R >>\nstream\n",
      pixels.width, pixels.height, PROFILE, is_cmyk(pdf) ? "/Decode [1 0 1 0 1 0 1 0] " : "", length_object);
  long long start = position(pdf);
  if (!pdf->error)
    mosaic_append_jpeg(pdf->job, pixels, NULL, &pdf->error);
  long long length = position(pdf) - start;
  put(pdf, "\nendstream\nendobj\n");
  begin_object(pdf, length_object);
  put(pdf, "%lld\nendobj\n", length);
  return picture;
}

static MosaicArea grown(MosaicArea area, double amount) {
  return (MosaicArea){area.x - amount, area.y - amount, area.width + 2 * amount, area.height + 2 * amount};
}

static void draw_piece(Pdf *pdf, Page *page, MosaicRect piece) {
  const MosaicSheet *sheet = &pdf->job->drawing.sheet;
  MosaicArea panel = mosaic_sheet_panel(sheet, page->column, page->row);
  double across = sheet->paper.width / sheet->width, down = sheet->paper.height / sheet->height;
  double left = page->trim.x + piece.x * across - panel.x;
  double bottom = page->trim.y + panel.y + panel.height - (piece.y + piece.height) * down;
  int picture = put_picture(pdf, piece);
  append(page->pictures, "/P%d %d 0 R ", picture, picture);
  append(page->drawing, "q %.4f 0 0 %.4f %.4f %.4f cm /P%d Do Q\n", piece.width * across, piece.height * down, left,
         bottom, picture);
}

static void draw_mosaic(Pdf *pdf, Page *page) {
  const MosaicSheet *sheet = &pdf->job->drawing.sheet;
  MosaicRect all = mosaic_sheet_page_pixels(sheet, page->column, page->row);
  MosaicArea bleed = grown(page->trim, sheet->panels.bleed);
  append(page->drawing, "q %.4f %.4f %.4f %.4f re W n\n", bleed.x, bleed.y, bleed.width, bleed.height);
  for (int y = 0; y < all.height; y += PIECE_SIDE)
    for (int x = 0; x < all.width; x += PIECE_SIDE)
      draw_piece(pdf, page,
                 (MosaicRect){all.x + x, all.y + y, MIN(PIECE_SIDE + PIECE_OVERLAP, all.width - x),
                              MIN(PIECE_SIDE + PIECE_OVERLAP, all.height - y)});
  append(page->drawing, "Q\n");
}

static void draw_crop_marks(Page *page, double bleed) {
  MosaicArea trim = page->trim;
  double near = bleed + MARK_GAP, far = near + MARK_LENGTH;
  append(page->drawing, "0.1 w\n");
  for (int corner = 0; corner < 4; corner++) {
    int right = corner % 2, top = corner / 2, out_x = right ? 1 : -1, out_y = top ? 1 : -1;
    double x = trim.x + right * trim.width, y = trim.y + top * trim.height;
    append(page->drawing, "%.4f %.4f m %.4f %.4f l S\n", x + out_x * near, y, x + out_x * far, y);
    append(page->drawing, "%.4f %.4f m %.4f %.4f l S\n", x, y + out_y * near, x, y + out_y * far);
  }
}

/* A small plan of the panels with this one filled in. It needs no font and no language. */
static void draw_locator(Page *page, const MosaicPanels *panels) {
  double side = MIN(MARK_LENGTH / panels->rows, page->trim.width / 2 / panels->columns);
  double left = page->trim.x + (page->trim.width - side * panels->columns) / 2;
  double top = page->trim.y - panels->bleed - MARK_GAP;
  append(page->drawing, "q %.4f 0 0 %.4f %.4f %.4f cm 0.06 w\n", side, -side, left, top);
  for (int column = 0; column < panels->columns; column++)
    append(page->drawing, "%d 0 1 %d re\n", column, panels->rows);
  for (int row = 0; row < panels->rows; row++)
    append(page->drawing, "0 %d %d 1 re\n", row, panels->columns);
  append(page->drawing, "S %d %d 1 1 re f Q\n", page->column, page->row);
}

/* Shows whether the page was printed at true size: a centimetre a step. */
static void draw_ruler(Page *page) {
  enum { STEPS = 10, STEP = 10 };
  double left = (page->size.width - STEPS * STEP) / 2, bottom = page->trim.y - MARK_GAP - MARK_LENGTH;
  append(page->drawing, "q 1 0 0 1 %.4f %.4f cm 0.15 w 0 0 %d 2 re S\n", left, bottom, STEPS * STEP);
  for (int step = 0; step < STEPS; step += 2)
    append(page->drawing, "%d 0 %d 2 re f\n", step * STEP, STEP);
  append(page->drawing, "BT /Ruler 3 Tf %d 0 Td (%d cm) Tj ET Q\n", STEPS * STEP + 2, STEPS);
}

static gboolean has_ruler(const Pdf *pdf) {
  return pdf->job->options->kind == MOSAIC_EXPORT_TEST_SHEET;
}

static void put_box(Pdf *pdf, const char *name, MosaicArea box, double units) {
  put(pdf, "/%s [%.4f %.4f %.4f %.4f]\n", name, box.x * units, box.y * units, (box.x + box.width) * units,
      (box.y + box.height) * units);
}

static int put_page_object(Pdf *pdf, const Page *page) {
  const char *font = has_ruler(pdf) ? "/Font << /Ruler << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> " : "";
  int contents = begin_object(pdf, new_object(pdf));
  put_stream(pdf, "", page->drawing->str, page->drawing->len);
  int number = begin_object(pdf, new_object(pdf));
  put(pdf, "<< /Type /Page /Parent %d 0 R /Contents %d 0 R /Resources << /XObject << %s>> %s>> /UserUnit %.0f\n",
      PAGE_TREE, contents, page->pictures->str, font, POINTS_A_MILLIMETRE / page->units);
  put_box(pdf, "MediaBox", (MosaicArea){0, 0, page->size.width, page->size.height}, page->units);
  put_box(pdf, "BleedBox", grown(page->trim, pdf->job->drawing.sheet.panels.bleed), page->units);
  put_box(pdf, "TrimBox", page->trim, page->units);
  put(pdf, ">>\nendobj\n");
  return number;
}

static int put_page(Pdf *pdf, int column, int row) {
  const MosaicPanels *panels = &pdf->job->drawing.sheet.panels;
  MosaicArea panel = mosaic_sheet_panel(&pdf->job->drawing.sheet, column, row), marked = grown(panel, panels->margin);
  MosaicPaper size = panels->page.width > 0 ? panels->page : (MosaicPaper){marked.width, marked.height, FALSE};
  g_autoptr(GString) drawing = g_string_new(NULL);
  g_autoptr(GString) pictures = g_string_new(NULL);
  Page page = {
      .column = column,
      .row = row,
      .size = size,
      .trim = {(size.width - panel.width) / 2, (size.height - panel.height) / 2, panel.width, panel.height},
      .units = POINTS_A_MILLIMETRE / ceil(MAX(size.width, size.height) * POINTS_A_MILLIMETRE / MAX_PAGE_UNITS),
      .drawing = drawing,
      .pictures = pictures,
  };
  append(drawing, "%.9f 0 0 %.9f 0 0 cm\n", page.units, page.units);
  draw_mosaic(pdf, &page);
  if (panels->margin > 0)
    draw_crop_marks(&page, panels->bleed);
  if (panels->columns * panels->rows > 1)
    draw_locator(&page, panels);
  if (has_ruler(pdf))
    draw_ruler(&page);
  return put_page_object(pdf, &page);
}

static void put_pages(Pdf *pdf) {
  const MosaicPanels *panels = &pdf->job->drawing.sheet.panels;
  int count = panels->columns * panels->rows;
  g_autoptr(GString) pages = g_string_new(NULL);
  for (int i = 0; i < count && !pdf->error; i++)
    append(pages, "%d 0 R\n", put_page(pdf, i % panels->columns, i / panels->columns));
  begin_object(pdf, PAGE_TREE);
  put(pdf, "<< /Type /Pages /Count %d /Kids [\n%s] >>\nendobj\n", count, pages->str);
}

static void put_index(Pdf *pdf) {
  long long start = position(pdf);
  if (start > MAX_OFFSET && !pdf->error)
    mosaic_fail_to_write(pdf->job->path, EFBIG, &pdf->error);
  put(pdf, "xref\n0 %u\n0000000000 65535 f \n", pdf->offsets->len);
  for (guint number = 1; number < pdf->offsets->len; number++)
    put(pdf, "%010lld 00000 n \n", g_array_index(pdf->offsets, long long, number));
  put(pdf, "trailer\n<< /Size %u /Root %d 0 R >>\nstartxref\n%lld\n%%%%EOF\n", pdf->offsets->len, CATALOGUE, start);
}

gboolean mosaic_write_pdf(MosaicExportJob *job, GError **error) {
  g_autoptr(GArray) offsets = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(long long)), FIRST_FREE_OBJECT);
  Pdf pdf = {job, offsets, NULL};
  put(&pdf, "%%PDF-1.6\n%%\xFF\xFF\xFF\xFF\n");
  begin_object(&pdf, CATALOGUE);
  put(&pdf, "<< /Type /Catalog /Pages %d 0 R /ViewerPreferences << /PrintScaling /None >> >>\nendobj\n", PAGE_TREE);
  begin_object(&pdf, PROFILE);
  GBytes *profile = mosaic_profile_bytes(job->profile);
  put_stream(&pdf, is_cmyk(&pdf) ? "/N 4 " : "/N 3 ", g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
  put_pages(&pdf);
  put_index(&pdf);
  if (pdf.error)
    g_propagate_error(error, pdf.error);
  return !pdf.error;
}
