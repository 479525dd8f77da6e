#include "pipeline/result.h"

#include "export/sheet.h"
#include "mosaic/i18n.h"
#include "pipeline/defaults.h"
#include "settings/paper.h"

#define SMALLEST_TILE_MILLIMETRES 8
#define FEWEST_CELLS_ACROSS_A_FACE 8

double mosaic_result_tile_millimetres(const MosaicResult *result) {
  const char *print = mosaic_settings_text(&result->settings, MOSAIC_SETTING_PRINT);
  MosaicSheet sheet;
  gboolean is_on_paper = print && !mosaic_paper_is_in_pixels(print) && mosaic_result_lay_sheet(result, &sheet, NULL);
  return is_on_paper ? sheet.tile_pixels / sheet.dpi * MOSAIC_INCH : 0;
}

int mosaic_result_tile_pixels(const MosaicResult *result) {
  const MosaicScene *scene = &result->scene;
  MosaicExportOptions options = mosaic_choose_export_options(&result->settings, scene->picture, scene->grid);
  MosaicSheet sheet;
  return mosaic_sheet_init(&sheet, &options, scene->picture, scene->grid, &scene->look, NULL) ? (int)sheet.tile_pixels
                                                                                              : 0;
}

static GString *next_sentence(GString *text) {
  return text->len ? g_string_append_c(text, ' ') : text;
}

/* Those far smaller than the largest are bystanders. */
static void advise_on_faces(GString *text, const MosaicResult *result) {
  MosaicRect shown = mosaic_result_shown_part(result);
  int largest = 0, smallest = G_MAXINT, lost = 0;
  for (guint i = 0; i < result->faces->len; i++)
    largest = MAX(largest, g_array_index(result->faces, MosaicRect, i).width);
  for (guint i = 0; i < result->faces->len; i++) {
    MosaicRect face = g_array_index(result->faces, MosaicRect, i);
    int x = face.x - result->crop.x - shown.x, y = face.y - result->crop.y - shown.y;
    if (2 * face.width < largest)
      continue;
    if (x >= 0 && y >= 0 && x + face.width <= shown.width && y + face.height <= shown.height)
      smallest = MIN(smallest, face.width);
    else
      lost++;
  }
  if (lost > 0 && !mosaic_settings_is_given(&result->settings, MOSAIC_SETTING_FRAME))
    g_string_append_printf(next_sentence(text),
                           NGETTEXT("%d face does not fit on this print: turn the paper, or choose another shape.",
                                    "%d faces do not fit on this print: turn the paper, or choose another shape.",
                                    lost),
                           lost);
  const MosaicGrid *grid = result->scene.grid;
  double cells = smallest / mosaic_grid_tile_width(grid) * (1 << (mosaic_grid_step_count(grid) - 1));
  if (smallest < G_MAXINT && cells < FEWEST_CELLS_ACROSS_A_FACE)
    g_string_append_printf(
        next_sentence(text),
        NGETTEXT("A face is only %d cell wide, and may not be recognised: frame it closer, or put more photos across.",
                 "A face is only %d cells wide, and may not be recognised: frame it closer, or put more photos across.",
                 (int)MAX(cells, 1)),
        (int)MAX(cells, 1));
}

char *mosaic_result_advise(const MosaicResult *result) {
  g_autoptr(GError) refusal = NULL;
  if (!mosaic_result_lay_sheet(result, &(MosaicSheet){0}, &refusal))
    return g_strdup(refusal->message);
  GString *text = g_string_new(NULL);
  double tile = mosaic_result_tile_millimetres(result);
  if (tile > 0 && tile < SMALLEST_TILE_MILLIMETRES)
    g_string_append(
        text, _("Photos under about a centimetre are hard to make out: choose larger paper, or put fewer across."));
  if (result->faces)
    advise_on_faces(text, result);
  return g_string_free(text, text->len == 0);
}
