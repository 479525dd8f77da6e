#include "export/page.h"

#include "base/error.h"

#include <math.h>

/* Boxes are whole numbers of this fraction of a pixel. */
enum { BOX_UNIT = 16, OUTLINE_MAX_SIDE = 192 };

typedef struct {
  const MosaicExportJob *job;
  const MosaicScene *scene;
  GString *cells, *names, *outlines;
  int *name_numbers; /* by photo, from 1; 0: not yet named */
  int name_count;
  GHashTable *outline_numbers;
  MosaicPicture *last_stencil; /* most cells have the outline of the one before */
  int last_outline;
} Data;

static void append_quoted(GString *script, const char *name) {
  g_autofree char *text = mosaic_printable(name);
  g_string_append_c(script, '"');
  for (const char *next = text; *next; next++) {
    if (*next == '"' || *next == '\\')
      g_string_append_c(script, '\\');
    g_string_append_c(script, *next);
  }
  g_string_append(script, "\",\n");
}

/* A library may come from any system, so both kinds of slash end a folder's name. */
static const char *without_folders(const char *name) {
  const char *start = name + strlen(name);
  while (start > name && start[-1] != '/' && start[-1] != '\\')
    start--;
  return start;
}

/* Only the photos that show are named, and never their folders: the page may be published. */
static int name_number(Data *data, int photo) {
  if (!data->name_numbers[photo]) {
    append_quoted(data->names, without_folders(mosaic_library_photo(data->scene->library, photo)->name));
    data->name_numbers[photo] = ++data->name_count;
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

static MosaicArea box_in_output(const Data *data, int cell) {
  const MosaicLayout *layout = &data->job->layout;
  MosaicArea box = mosaic_grid_box(data->scene->grid, mosaic_grid_cells(data->scene->grid)[cell]);
  double across = (double)layout->whole_width / data->scene->picture->width;
  double down = (double)layout->whole_height / data->scene->picture->height;
  return (MosaicArea){box.x * across - layout->shown.x, box.y * down - layout->shown.y, box.width * across,
                      box.height * down};
}

static void add_cell(Data *data, int cell) {
  MosaicRect shown = data->job->layout.shown;
  MosaicArea box = box_in_output(data, cell);
  int photo = data->scene->plan->placements[cell].photo;
  if (photo == MOSAIC_NO_PHOTO || box.x >= shown.width || box.y >= shown.height || box.x + box.width <= 0 ||
      box.y + box.height <= 0)
    return;
  long left = lround(box.x * BOX_UNIT), top = lround(box.y * BOX_UNIT);
  g_string_append_printf(data->cells, "%ld,%ld,%ld,%ld,%d,%d,\n", left, top,
                         lround((box.x + box.width) * BOX_UNIT) - left, lround((box.y + box.height) * BOX_UNIT) - top,
                         outline_number(data, cell, box), name_number(data, photo));
}

/* In the order of drawing, so that the last cell at a point is the one that shows. */
static gboolean add_cells(Data *data, GError **error) {
  for (int number = mosaic_grid_step_count(data->scene->grid) - 1; number >= 0; number--) {
    MosaicGridStep step = mosaic_grid_step(data->scene->grid, number);
    for (int cell = step.first; cell < step.first + step.count; cell++) {
      if (!mosaic_task_continues(data->job->task, error))
        return FALSE;
      add_cell(data, cell);
    }
  }
  return TRUE;
}

GString *mosaic_page_data(const MosaicExportJob *job, GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(job->renderer);
  g_autoptr(GString) cells = g_string_new(NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  g_autoptr(GString) outlines = g_string_new(NULL);
  g_autofree int *name_numbers = g_new0(int, mosaic_library_count(scene->library));
  g_autoptr(GHashTable) outline_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Data data = {job, scene, cells, names, outlines, name_numbers, .outline_numbers = outline_numbers};
  gboolean ok = add_cells(&data, error);
  g_clear_pointer(&data.last_stencil, mosaic_picture_unref);
  if (!ok)
    return NULL;
  GString *script = g_string_new(NULL);
  g_string_printf(script,
                  "const MOSAIC = {\nwidth: %d,\nheight: %d,\n"
                  "pyramid: {folder: \"%s_files\", suffix: \"%s\", side: %d, overlap: %d},\n"
                  "names: [\n%s],\noutlines: [\n%s],\nboxUnit: %d,\n"
                  "// left, top, width, height, outline, name\ncells: [\n%s],\n};\n",
                  job->layout.shown.width, job->layout.shown.height, MOSAIC_DEEP_ZOOM_NAME,
                  mosaic_deep_zoom_suffix(job), MOSAIC_DEEP_ZOOM_SIDE, MOSAIC_DEEP_ZOOM_OVERLAP, names->str,
                  outlines->str, BOX_UNIT, cells->str);
  return script;
}
