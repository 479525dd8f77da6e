/* What a window needs to show a result on its paper, and to frame it. */
#include "pipeline/result.h"

#include "export/drawing.h"
#include "image/retouch.h"

#include <math.h>

gboolean mosaic_result_lay_sheet(const MosaicResult *result, MosaicSheet *sheet, GError **error) {
  MosaicExportOptions options = mosaic_result_export_options(result, MOSAIC_EXPORT_MOSAIC);
  options.panel = (MosaicPaper){0};
  return mosaic_sheet_init(sheet, &options, result->scene.picture, result->scene.grid, &result->scene.look, error);
}

static MosaicArea in_picture(const MosaicSheet *sheet, const MosaicPicture *picture, MosaicRect rect) {
  MosaicRect whole = sheet->whole;
  return (MosaicArea){(double)(rect.x - whole.x) * picture->width / whole.width,
                      (double)(rect.y - whole.y) * picture->height / whole.height,
                      (double)rect.width * picture->width / whole.width,
                      (double)rect.height * picture->height / whole.height};
}

MosaicSheetAreas mosaic_result_sheet(const MosaicResult *result) {
  const MosaicPicture *picture = result->scene.picture;
  MosaicArea all = {0, 0, picture->width, picture->height};
  MosaicSheet sheet;
  if (!mosaic_result_lay_sheet(result, &sheet, NULL))
    return (MosaicSheetAreas){.paper = all, .mosaic = all};
  return (MosaicSheetAreas){in_picture(&sheet, picture, (MosaicRect){0, 0, sheet.width, sheet.height}),
                            in_picture(&sheet, picture, sheet.inside), in_picture(&sheet, picture, sheet.caption_box)};
}

MosaicPicture *mosaic_result_draw_caption(const MosaicResult *result, int width, int height) {
  MosaicLettering caption = {mosaic_settings_text(&result->settings, MOSAIC_SETTING_CAPTION),
                             mosaic_settings_text(&result->settings, MOSAIC_SETTING_FONT), FALSE};
  g_autoptr(MosaicPicture) ink = mosaic_lettering_draw(caption, width, height, (MosaicArea){0, 0, width, height});
  const guint8 *colour = mosaic_caption_colour(result->scene.look.background);
  MosaicPicture *picture = mosaic_picture_new(width, height, 4);
  for (gsize i = 0; i < mosaic_picture_bytes(ink); i++)
    memcpy(picture->pixels + 4 * i, (guint8[]){colour[0], colour[1], colour[2], ink->pixels[i]}, 4);
  return picture;
}

MosaicPicture *mosaic_result_main_picture(const MosaicResult *result) {
  return result->main;
}

MosaicPicture *mosaic_result_draw_uncropped(const MosaicResult *result, int side) {
  const MosaicPicture *main = result->main;
  double scale = MIN(1, (double)side / MAX(main->width, main->height));
  g_autoptr(MosaicPicture) small =
      mosaic_picture_new((int)ceil(main->width * scale), (int)ceil(main->height * scale), main->bands);
  mosaic_picture_average(main, (MosaicArea){0, 0, main->width, main->height}, small);
  return mosaic_picture_brightened(small, mosaic_settings_number(&result->settings, MOSAIC_SETTING_BRIGHTEN) / 100);
}
