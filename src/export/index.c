/* An index to print: the mosaic under a grid of letters and numbers, then each photo with the squares that hold it. */
#include "export/writers.h"

#include "base/parallel.h"
#include "export/shown.h"
#include "formats/jpeg-codec.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <cairo-pdf.h>
#include <errno.h>
#include <math.h>
#include <pango/pangocairo.h>

/* Lengths are points. */
#define MARGIN 40.0
#define LABEL_ROOM 16.0
#define THUMBNAIL 50.0
#define SPACING 6.0

enum { LETTERS = 26, CELLS_A_SQUARE = 5, ENTRIES_ACROSS = 3, PLACES_LISTED = 15, QUALITY = 85 };
enum { MAP_SIDE = 2400, THUMBNAIL_PIXELS = 200 * 150 };

typedef struct {
  GBytes *jpeg;
  int width, height;
} Image;

typedef struct {
  int photo;
  char *name, *order;
  GArray *squares; /* int, column by column */
  gboolean has_whole_cell;
  Image thumbnail;
} Entry;

typedef struct {
  const MosaicExportJob *job;
  int columns, rows;
  GArray *entries;
  double width, height; /* of a page */
  cairo_t *cairo;
  GError *error; /* of writing */
} Index;

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_free(entry->name);
  g_free(entry->order);
  g_array_unref(entry->squares);
  g_clear_pointer(&entry->thumbnail.jpeg, g_bytes_unref);
}

static int compare_entries(gconstpointer first, gconstpointer second) {
  const Entry *a = first, *b = second;
  return strcmp(a->order, b->order) ?: a->photo - b->photo;
}

static int compare_squares(gconstpointer first, gconstpointer second) {
  return *(const int *)first - *(const int *)second;
}

static void choose_squares(Index *index) {
  const MosaicSheet *sheet = &index->job->drawing.sheet;
  double side =
      MAX(CELLS_A_SQUARE * sheet->tile_pixels, (double)MAX(sheet->inside.width, sheet->inside.height) / LETTERS);
  index->columns = (int)CLAMP(lround(sheet->inside.width / side), 1, LETTERS);
  index->rows = (int)CLAMP(lround(sheet->inside.height / side), 1, LETTERS);
}

static int square_of(const Index *index, MosaicArea box) {
  MosaicRect inside = index->job->drawing.sheet.inside;
  int column = (int)((box.x + box.width / 2 - inside.x) / inside.width * index->columns);
  int row = (int)((box.y + box.height / 2 - inside.y) / inside.height * index->rows);
  return CLAMP(column, 0, index->columns - 1) * index->rows + CLAMP(row, 0, index->rows - 1);
}

/* Cells that are cut off are listed only for a photo that has no other. */
static void list_entries(Index *index) {
  const MosaicDrawing *drawing = &index->job->drawing;
  const MosaicLibrary *library = mosaic_renderer_scene(drawing->renderer)->library;
  g_autoptr(GArray) cells = mosaic_shown_cells(drawing);
  g_autofree guint *numbers = g_new0(guint, mosaic_library_count(library));
  for (guint i = 0; i < cells->len; i++) {
    const MosaicShownCell *cell = &g_array_index(cells, MosaicShownCell, i);
    int photo = cell->placement->photo, square = square_of(index, cell->box);
    if (!numbers[photo]) {
      char *name = mosaic_printable(mosaic_shown_name(mosaic_library_photo(library, photo)));
      Entry fresh = {photo, name, g_utf8_casefold(name, -1), .squares = g_array_new(FALSE, FALSE, sizeof(int))};
      numbers[photo] = g_array_append_val(index->entries, fresh)->len;
    }
    Entry *entry = &g_array_index(index->entries, Entry, numbers[photo] - 1);
    gboolean is_whole = mosaic_shown_cell_is_whole(drawing, cell);
    if (is_whole && !entry->has_whole_cell)
      g_array_set_size(entry->squares, 0);
    entry->has_whole_cell |= is_whole;
    if (is_whole || !entry->has_whole_cell)
      g_array_append_val(entry->squares, square);
  }
  g_array_sort(index->entries, compare_entries);
}

static Image image_of(const MosaicPicture *picture) {
  return (Image){mosaic_jpeg_encode(picture, QUALITY), picture->width, picture->height};
}

static gboolean make_thumbnail(gint64 number, int worker, gpointer data, GError **error) {
  const Index *index = data;
  Entry *entry = &g_array_index(index->entries, Entry, number);
  MosaicLibrary *library = mosaic_renderer_scene(index->job->drawing.renderer)->library;
  g_autoptr(MosaicPicture) picture = mosaic_shown_photo(library, entry->photo, THUMBNAIL_PIXELS, error);
  if (picture)
    entry->thumbnail = image_of(picture);
  mosaic_task_advance(index->job->task, 1);
  return picture != NULL;
}

/* As large as it fits in the middle of `box`. Returns where that is. The PDF takes the JPEG as it is. */
static MosaicArea draw_image(cairo_t *cairo, Image image, MosaicArea box) {
  double scale = MIN(box.width / image.width, box.height / image.height);
  MosaicArea drawn = {box.x + (box.width - image.width * scale) / 2, box.y + (box.height - image.height * scale) / 2,
                      image.width * scale, image.height * scale};
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, image.width, image.height);
  cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(image.jpeg, NULL),
                              g_bytes_get_size(image.jpeg), (cairo_destroy_func_t)g_bytes_unref,
                              g_bytes_ref(image.jpeg));
  cairo_save(cairo);
  cairo_translate(cairo, drawn.x, drawn.y);
  cairo_scale(cairo, scale, scale);
  cairo_set_source_surface(cairo, surface, 0, 0);
  cairo_paint(cairo);
  cairo_restore(cairo);
  cairo_surface_destroy(surface);
  return drawn;
}

/* What does not fit in the box is left out. A label is centred in it. */
static void draw_text(cairo_t *cairo, const char *text, const char *font_name, MosaicArea box, gboolean is_label) {
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cairo);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(font_name);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, pango_units_from_double(box.width));
  pango_layout_set_height(layout, pango_units_from_double(box.height));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_alignment(layout, is_label ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
  pango_layout_set_text(layout, text, -1);
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  cairo_move_to(cairo, box.x, is_label ? box.y + (box.height - height) / 2 : box.y);
  pango_cairo_show_layout(cairo, layout);
}

static void draw_squares(const Index *index, MosaicArea map) {
  const char *font = "Sans Bold 9px";
  cairo_t *cairo = index->cairo;
  double across = map.width / index->columns, down = map.height / index->rows;
  for (int column = 0; column < index->columns; column++) {
    const char letter[] = {(char)('A' + column), 0};
    draw_text(cairo, letter, font, (MosaicArea){map.x + column * across, map.y - LABEL_ROOM, across, LABEL_ROOM}, TRUE);
    draw_text(cairo, letter, font, (MosaicArea){map.x + column * across, map.y + map.height, across, LABEL_ROOM}, TRUE);
  }
  for (int row = 0; row < index->rows; row++) {
    g_autofree char *number = g_strdup_printf("%d", row + 1);
    draw_text(cairo, number, font, (MosaicArea){map.x - LABEL_ROOM, map.y + row * down, LABEL_ROOM, down}, TRUE);
    draw_text(cairo, number, font, (MosaicArea){map.x + map.width, map.y + row * down, LABEL_ROOM, down}, TRUE);
  }
  for (int column = 0; column < index->columns; column++)
    cairo_rectangle(cairo, map.x + column * across, map.y, across, map.height);
  for (int row = 0; row < index->rows; row++)
    cairo_rectangle(cairo, map.x, map.y + row * down, map.width, down);
  /* A dark line on a light one shows on any photo. */
  cairo_set_source_rgb(cairo, 1, 1, 1);
  cairo_set_line_width(cairo, 1.2);
  cairo_stroke_preserve(cairo);
  cairo_set_source_rgb(cairo, 0, 0, 0);
  cairo_set_line_width(cairo, 0.4);
  cairo_stroke(cairo);
}

static gboolean draw_map(const Index *index, GError **error) {
  const double heading = 28;
  const MosaicExportJob *job = index->job;
  MosaicRect inside = job->drawing.sheet.inside;
  g_auto(MosaicDrawing) small =
      mosaic_drawing_scaled(&job->drawing, (double)MAP_SIDE / MAX(inside.width, inside.height));
  inside = small.sheet.inside;
  g_autoptr(MosaicPicture) picture =
      mosaic_drawing_flatten(&small, (MosaicRect){inside.x, inside.y, MAX(inside.width, 1), MAX(inside.height, 1)},
                             (const guint8[]){255, 255, 255}, job->task, error);
  if (!picture)
    return FALSE;
  draw_text(index->cairo, job->options->caption ?: _("Where each photo is"), "Sans Bold 16px",
            (MosaicArea){MARGIN, MARGIN, index->width - 2 * MARGIN, heading}, TRUE);
  double edge = MARGIN + LABEL_ROOM;
  Image image = image_of(picture);
  draw_squares(index, draw_image(index->cairo, image,
                                 (MosaicArea){edge, edge + heading, index->width - 2 * edge,
                                              index->height - 2 * edge - heading}));
  g_bytes_unref(image.jpeg);
  cairo_show_page(index->cairo);
  return TRUE;
}

static char *list_squares(const Index *index, GArray *squares) {
  g_array_sort(squares, compare_squares);
  GString *list = g_string_new(NULL);
  int count = 0;
  for (guint i = 0; i < squares->len; i++) {
    int square = g_array_index(squares, int, i);
    if ((i == 0 || square != g_array_index(squares, int, i - 1)) && count++ < PLACES_LISTED)
      g_string_append_printf(list, "%s%c%d", i ? ", " : "", 'A' + square / index->rows, square % index->rows + 1);
  }
  if (count > PLACES_LISTED)
    g_string_append_printf(list, " +%d", count - PLACES_LISTED);
  return g_string_free(list, FALSE);
}

static void draw_entry(const Index *index, const Entry *entry, MosaicArea box) {
  const double line = 10;
  g_autofree char *squares = list_squares(index, entry->squares);
  double left = box.x + THUMBNAIL + SPACING, width = box.width - THUMBNAIL - 2 * SPACING;
  draw_image(index->cairo, entry->thumbnail, (MosaicArea){box.x, box.y, THUMBNAIL, THUMBNAIL});
  draw_text(index->cairo, entry->name, "Sans Bold 7px", (MosaicArea){left, box.y + SPACING, width, line}, FALSE);
  draw_text(index->cairo, squares, "Sans 7px", (MosaicArea){left, box.y + SPACING + line, width, THUMBNAIL - line},
            FALSE);
}

static gboolean draw_entries(const Index *index, GError **error) {
  double width = (index->width - 2 * MARGIN) / ENTRIES_ACROSS, height = THUMBNAIL + SPACING;
  guint rows = (guint)((index->height - 2 * MARGIN) / height), each_page = rows * ENTRIES_ACROSS;
  for (guint i = 0; i < index->entries->len; i++) {
    guint column = i % each_page / rows, row = i % rows;
    draw_entry(index, &g_array_index(index->entries, Entry, i),
               (MosaicArea){MARGIN + column * width, MARGIN + row * height, width, height});
    if ((i + 1) % each_page == 0 || i + 1 == index->entries->len)
      cairo_show_page(index->cairo);
    if (!mosaic_task_continues(index->job->task, error))
      return FALSE;
  }
  return TRUE;
}

static cairo_status_t write_bytes(void *data, const unsigned char *bytes, unsigned int length) {
  Index *index = data;
  return !index->error && mosaic_output_file_write(index->job->file, bytes, length, &index->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

gboolean mosaic_write_index(MosaicExportJob *job, GError **error) {
  const double points = 72 / MOSAIC_INCH;
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(entries, clear_entry);
  Index index = {job, .entries = entries, .width = job->options->page.width * points,
                 .height = job->options->page.height * points};
  choose_squares(&index);
  list_entries(&index);
  mosaic_task_begin(job->task, _("Drawing the photos"), entries->len);
  if (!mosaic_parallel_for(job->task, entries->len, make_thumbnail, &index, error))
    return FALSE;

  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(write_bytes, &index, index.width, index.height);
  /* So that the same mosaic gives the same bytes. */
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  index.cairo = cairo_create(surface);
  gboolean ok = draw_map(&index, error) && draw_entries(&index, error);
  cairo_status_t status = cairo_status(index.cairo);
  cairo_destroy(index.cairo);
  cairo_surface_finish(surface);
  status = status ?: cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (ok && index.error) {
    g_propagate_error(error, index.error);
    return FALSE;
  }
  g_clear_error(&index.error);
  return ok && (status == CAIRO_STATUS_SUCCESS || mosaic_fail_to_write(job->path, ENOMEM, error));
}
