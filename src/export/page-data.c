#include "export/page.h"

#include "export/shown.h"
#include "library/variants.h"
#include "mosaic/base.h"

#include <math.h>

/* Boxes are whole numbers of a fraction of a pixel, and crops of a fraction of a photo. */
enum { BOX_UNIT = 16, CROP_UNIT = 2000, OUTLINE_MAX_SIDE = 192 };

typedef struct {
  const MosaicExportJob *job;
  const MosaicScene *scene;
  GString *cells, *names, *outlines, *crops;
  int *name_numbers; /* by photo, from 1; 0: not yet named */
  GArray *photos;
  GHashTable *outline_numbers;
  MosaicPicture *last_stencil; /* most cells have the outline of the one before */
  int last_outline;
} Data;

static void append_quoted(GString *script, const char *name) {
  g_autofree char *text = mosaic_printable(name);
  g_string_append_c(script, '"');
  for (const char *next = text; *next; next++) {
    /* In a page of one file, a “<” could end the script. */
    if (strchr("\"\\<", *next))
      g_string_append_printf(script, "\\x%02X", *next);
    else
      g_string_append_c(script, *next);
  }
  g_string_append(script, "\",\n");
}

/* Only the photos that show are named, and never their folders: the page may be published. */
static int name_number(Data *data, int photo) {
  if (!data->name_numbers[photo]) {
    append_quoted(data->names, mosaic_shown_name(mosaic_library_photo(data->scene->library, photo)));
    data->name_numbers[photo] = (int)g_array_append_val(data->photos, photo)->len;
  }
  return data->name_numbers[photo] - 1;
}

/* Its width and height, then the lengths of its runs, off and on in turn, in reading order. */
static char *outline_of(const MosaicPicture *stencil) {
  GString *outline = g_string_new(NULL);
  g_string_printf(outline, "%d,%d", stencil->width, stencil->height);
  gsize count = mosaic_picture_bytes(stencil);
  for (gsize start = 0, on = 0; start < count; on = !on) {
    const guint8 *change = memchr(stencil->pixels + start, !on, count - start);
    gsize end = change ? (gsize)(change - stencil->pixels) : count;
    g_string_append_printf(outline, ",%zu", end - start);
    start = end;
  }
  return g_string_free(outline, FALSE);
}

static gboolean same_stencil(const MosaicPicture *a, const MosaicPicture *b) {
  return b && a->width == b->width && a->height == b->height &&
         memcmp(a->pixels, b->pixels, mosaic_picture_bytes(a)) == 0;
}

static int outline_number(Data *data, int cell, MosaicArea box) {
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new((int)CLAMP(round(box.width), 1, OUTLINE_MAX_SIDE),
                                                        (int)CLAMP(round(box.height), 1, OUTLINE_MAX_SIDE), 1);
  mosaic_grid_stencil(data->scene->grid, cell, stencil);
  if (same_stencil(stencil, data->last_stencil))
    return data->last_outline;
  g_autofree char *outline = outline_of(stencil);
  gpointer number;
  if (!g_hash_table_lookup_extended(data->outline_numbers, outline, NULL, &number)) {
    number = GUINT_TO_POINTER(g_hash_table_size(data->outline_numbers));
    g_string_append_printf(data->outlines, "[%s],\n", outline);
    g_hash_table_insert(data->outline_numbers, g_steal_pointer(&outline), number);
  }
  g_clear_pointer(&data->last_stencil, mosaic_picture_unref);
  data->last_stencil = g_steal_pointer(&stencil);
  data->last_outline = GPOINTER_TO_INT(number);
  return data->last_outline;
}

/* Within the photo as the page has it. A mirrored crop runs from right to left. */
static void add_crop(Data *data, const MosaicPlacement *placement) {
  MosaicArea shown = mosaic_shown_area(mosaic_library_photo(data->scene->library, placement->photo)),
             crop = placement->crop;
  double across = CROP_UNIT / shown.width, down = CROP_UNIT / shown.height;
  long left = lround((crop.x - shown.x) * across), width = MAX(lround(crop.width * across), 1);
  gboolean mirrored = mosaic_variant_is_mirrored(placement->variant);
  g_string_append_printf(data->crops, "%ld,%ld,%ld,%ld,\n", mirrored ? left + width : left,
                         lround((crop.y - shown.y) * down), mirrored ? -width : width,
                         MAX(lround(crop.height * down), 1));
}

static void add_cell(Data *data, const MosaicShownCell *cell) {
  MosaicArea box = cell->box;
  long left = lround(box.x * BOX_UNIT), top = lround(box.y * BOX_UNIT);
  g_string_append_printf(data->cells, "%ld,%ld,%ld,%ld,%d,%d,\n", left, top,
                         lround((box.x + box.width) * BOX_UNIT) - left, lround((box.y + box.height) * BOX_UNIT) - top,
                         outline_number(data, cell->index, box), name_number(data, cell->placement->photo));
  if (!data->job->folder)
    add_crop(data, cell->placement);
}

/* In the order of drawing, so that the last cell at a point is the one that shows. */
static gboolean add_cells(Data *data, GError **error) {
  g_autoptr(GArray) cells = mosaic_shown_cells(&data->job->drawing);
  for (guint i = 0; i < cells->len; i++) {
    if (!mosaic_task_continues(data->job->task, error))
      return FALSE;
    add_cell(data, &g_array_index(cells, MosaicShownCell, i));
  }
  return TRUE;
}

/* The colour of each level of grey. */
static void append_tone(GString *script, MosaicTone tone) {
  g_string_append(script, "tone: [");
  for (int level = 0; level < 256; level++) {
    guint8 colour[] = {level, level, level};
    mosaic_tone_apply(tone, colour, 1, 3);
    g_string_append_printf(script, "%d,%d,%d,", colour[0], colour[1], colour[2]);
  }
  g_string_append(script, "],\n");
}

/* What a page in one file needs to paint the cells itself. */
static void append_look(GString *script, const Data *data) {
  const MosaicDrawing *drawing = &data->job->drawing;
  MosaicRect inside = drawing->sheet.inside;
  const guint8 *colour = data->scene->look.background;
  double gap = mosaic_renderer_gap(drawing->renderer) * drawing->sheet.whole.width / data->scene->picture->width;
  g_string_append_printf(script,
                         "inside: [%d, %d, %d, %d],\ngap: %ld,\nbackground: \"#%02x%02x%02x%02x\",\n"
                         "cropUnit: %d,\ncrops: [\n%s],\n",
                         inside.x, inside.y, inside.width, inside.height, lround(gap), colour[0], colour[1], colour[2],
                         colour[3], CROP_UNIT, data->crops->str);
  if (data->scene->look.correction.tone != MOSAIC_TONE_COLOUR)
    append_tone(script, data->scene->look.correction.tone);
}

GString *mosaic_page_data(const MosaicExportJob *job, GArray *photos, GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(job->drawing.renderer);
  g_autoptr(GString) cells = g_string_new(NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  g_autoptr(GString) outlines = g_string_new(NULL);
  g_autoptr(GString) crops = g_string_new(NULL);
  g_autofree int *name_numbers = g_new0(int, mosaic_library_count(scene->library));
  g_autoptr(GHashTable) outline_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Data data = {job, scene, cells, names, outlines, crops, name_numbers, photos, .outline_numbers = outline_numbers};
  gboolean ok = add_cells(&data, error);
  g_clear_pointer(&data.last_stencil, mosaic_picture_unref);
  if (!ok)
    return NULL;

  GString *script = g_string_new(NULL);
  g_string_printf(script, "const MOSAIC = {\nwidth: %d,\nheight: %d,\n", job->drawing.sheet.width,
                  job->drawing.sheet.height);
  if (job->folder)
    g_string_append_printf(script, "pyramid: {folder: \"%s_files\", suffix: \"%s\", side: %d, overlap: %d},\n",
                           MOSAIC_DEEP_ZOOM_NAME, mosaic_deep_zoom_suffix(job), MOSAIC_DEEP_ZOOM_SIDE,
                           MOSAIC_DEEP_ZOOM_OVERLAP);
  else
    append_look(script, &data);
  g_string_append_printf(script,
                         "names: [\n%s],\noutlines: [\n%s],\nboxUnit: %d,\n"
                         "// left, top, width, height, outline, name\ncells: [\n%s],\n};\n",
                         names->str, outlines->str, BOX_UNIT, cells->str);
  return script;
}
