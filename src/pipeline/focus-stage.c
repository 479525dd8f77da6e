#include "pipeline/focus-stage.h"

#include "image/focus.h"
#include "match/match.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/framing.h"
#include "pipeline/saved-plan.h"
#include "settings/focus-text.h"

static gboolean check_boxes(const GArray *boxes, const MosaicPicture *main, GError **error) {
  for (guint i = 0; i < boxes->len; i++) {
    MosaicRect box = g_array_index(boxes, MosaicRect, i);
    if (box.x + box.width > main->width || box.y + box.height > main->height)
      return mosaic_fail(
          error, MOSAIC_ERROR_USAGE,
          _("--focus %d,%d,%d,%d reaches outside the main picture, which is %d × %d pixels. Give X,Y,W,H "
            "inside it."),
          box.x, box.y, box.width, box.height, main->width, main->height);
  }
  return TRUE;
}

/* Moves the boxes into the cropped picture, and drops those that it does not show. */
static void crop_boxes(GArray *boxes, MosaicRect crop) {
  for (guint i = boxes->len; i-- > 0;) {
    MosaicRect *box = &g_array_index(boxes, MosaicRect, i);
    box->x -= crop.x;
    box->y -= crop.y;
    if (box->x >= crop.width || box->y >= crop.height || box->x + box->width <= 0 || box->y + box->height <= 0)
      g_array_remove_index(boxes, i);
  }
}

static void set_faces(MosaicFocusStage *stage, GArray *faces) {
  g_clear_pointer(&stage->faces, g_array_unref);
  stage->faces = faces;
  stage->setting = NULL;
}

gboolean mosaic_focus_stage_run(MosaicFocusStage *stage, MosaicGridStage *grid, const MosaicSettings *settings,
                                const MosaicSavedPlan *saved, GError **error) {
  const char *setting = mosaic_settings_text(settings, MOSAIC_SETTING_FOCUS);
  MosaicPicture *main = grid->main.picture;
  g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  gboolean on_faces;
  mosaic_focus_parse(setting, &on_faces, boxes);
  if (!check_boxes(boxes, main, error))
    return FALSE;

  if (stage->main != main) {
    mosaic_focus_stage_clear(stage);
    stage->main = mosaic_picture_ref(main);
  }
  if (saved && saved->faces && saved->faces != stage->faces)
    set_faces(stage, g_array_ref(saved->faces));
  if ((on_faces || mosaic_frame_heeds_faces(settings)) && !stage->faces)
    set_faces(stage, g_array_ref(mosaic_main_input_faces(&grid->main)));
  if (stage->setting == setting && stage->picture == grid->picture)
    return TRUE;

  if (on_faces)
    g_array_append_vals(boxes, stage->faces->data, stage->faces->len);
  crop_boxes(boxes, grid->crop);
  g_clear_pointer(&stage->focus, mosaic_picture_unref);
  if (boxes->len > 0)
    stage->focus =
        mosaic_focus_on_boxes(grid->crop.width, grid->crop.height, (MosaicRect *)boxes->data, (int)boxes->len);
  else if (on_faces)
    stage->focus = mosaic_focus_on_detail(grid->picture);
  g_clear_pointer(&stage->picture, mosaic_picture_unref);
  stage->picture = mosaic_picture_ref(grid->picture);
  stage->setting = setting;
  return TRUE;
}

void mosaic_focus_stage_clear(MosaicFocusStage *stage) {
  set_faces(stage, NULL);
  g_clear_pointer(&stage->focus, mosaic_picture_unref);
  g_clear_pointer(&stage->main, mosaic_picture_unref);
  g_clear_pointer(&stage->picture, mosaic_picture_unref);
}

guint8 *mosaic_focus_weigh_cells(const MosaicScene *scene) {
  if (!scene->focus)
    return NULL;
  guint8 *weights = g_new(guint8, mosaic_grid_cell_count(scene->grid));
  for (int cell = 0; cell < mosaic_grid_cell_count(scene->grid); cell++) {
    MosaicArea box = mosaic_grid_cell(scene->grid, cell)->box;
    float focus = mosaic_focus_at(scene->focus, (box.x + box.width / 2) / scene->picture->width,
                                  (box.y + box.height / 2) / scene->picture->height);
    weights[cell] = (guint8)(1.5f + focus * (MOSAIC_MAX_CELL_WEIGHT - 1));
  }
  return weights;
}
