#include "pipeline/grid-stage.h"

#include "library/decode.h"
#include "pipeline/defaults.h"
#include "pipeline/saved-plan.h"

static MosaicPicture *cut(MosaicPicture *picture, MosaicRect part) {
  if (part.width == picture->width && part.height == picture->height)
    return mosaic_picture_ref(picture);
  MosaicPicture *piece = mosaic_picture_new(part.width, part.height, picture->bands);
  for (int y = 0; y < part.height; y++)
    memcpy(mosaic_picture_at(piece, 0, y), mosaic_picture_at(picture, part.x, part.y + y),
           (gsize)part.width * picture->bands);
  return piece;
}

/* A mask lies over the whole main picture, so it is cropped with it. */
static MosaicPicture *cut_mask(MosaicPicture *mask, const MosaicPicture *main, MosaicRect crop) {
  g_autoptr(MosaicPicture) fitted = mosaic_grid_fit_mask(mask, main->width, main->height);
  return cut(fitted, crop);
}

static MosaicRect choose_crop(const MosaicSettings *settings, const MosaicSavedPlan *saved, int width, int height) {
  if (saved && saved->width == width && saved->height == height)
    return saved->crop;
  MosaicExportOptions options = mosaic_settings_export_options(settings);
  return mosaic_export_crop(&options, width, height);
}

static void choose_columns(MosaicSettings *settings, const MosaicSavedPlan *saved, const MosaicShape *shape,
                           MosaicRect crop, int photos) {
  if (mosaic_settings_is_given(settings, MOSAIC_SETTING_COLUMNS) ||
      mosaic_settings_is_given(settings, MOSAIC_SETTING_CELL_SIZE))
    return;
  int columns = saved ? mosaic_settings_integer(&saved->chosen, MOSAIC_SETTING_COLUMNS) : 0;
  mosaic_settings_set_number(settings, MOSAIC_SETTING_COLUMNS,
                             columns ? columns
                                     : mosaic_choose_columns(settings, shape, crop.width, crop.height, photos));
}

static MosaicGridOptions grid_options(const MosaicDocument *document, const MosaicSettings *settings,
                                      MosaicShape *shape) {
  return (MosaicGridOptions){
      .shape = shape,
      .cell_size = mosaic_settings_number(settings, MOSAIC_SETTING_CELL_SIZE),
      .columns = mosaic_settings_integer(settings, MOSAIC_SETTING_COLUMNS),
      .aspect = mosaic_settings_number(settings, MOSAIC_SETTING_CELL_ASPECT),
      .ends_whole = mosaic_settings_show_all(settings),
      .size_steps = mosaic_settings_integer(settings, MOSAIC_SETTING_SIZE_STEPS),
      .split_bits = mosaic_settings_number(settings, MOSAIC_SETTING_SPLIT),
      .edit_count = (int)document->edits->len,
      .edits = (const MosaicGridEdit *)document->edits->data,
  };
}

static MosaicGrid *lay_grid(MosaicGridStage *stage, MosaicShape *shape, MosaicTask *task, GError **error) {
  const char *mask_path = mosaic_settings_text(&stage->basis->settings, MOSAIC_SETTING_MASK);
  MosaicPicture *mask = mask_path ? mosaic_picture_input_get(&stage->mask, mask_path, task, error) : NULL;
  if (mask_path && !mask)
    return NULL;
  g_autoptr(MosaicPicture) keep = mask ? cut_mask(mask, stage->main.picture, stage->crop) : NULL;
  MosaicGridOptions options = grid_options(stage->basis, &stage->basis->settings, shape);
  options.keep = keep;
  return mosaic_grid_new(stage->picture, &options, task, error);
}

/* Refuses a grid of too many cells without waiting for a huge picture to be decoded. */
static gboolean check_by_header(const MosaicDocument *document, const MosaicSavedPlan *saved, MosaicShape *shape,
                                GError **error) {
  MosaicSettings settings = document->settings;
  int width, height;
  if (!mosaic_picture_measure(document->main, &width, &height, error))
    return FALSE;
  MosaicRect crop = choose_crop(&settings, saved, width, height);
  choose_columns(&settings, saved, shape, crop, 0);
  MosaicGridOptions options = grid_options(document, &settings, shape);
  return mosaic_grid_check(crop.width, crop.height, &options, error);
}

gboolean mosaic_grid_stage_run(MosaicGridStage *stage, const MosaicDocument *document, const MosaicSavedPlan *saved,
                               MosaicSettings *settings, MosaicTask *task, GError **error) {
  MosaicShape *shape;
  if (!mosaic_shape_input_get(&stage->shape, document, &shape, error))
    return FALSE;
  if (!mosaic_picture_input_holds(&stage->main, document->main) && !check_by_header(document, saved, shape, error))
    return FALSE;
  MosaicPicture *main = mosaic_picture_input_get(&stage->main, document->main, task, error);
  if (!main)
    return FALSE;
  MosaicRect crop = choose_crop(settings, saved, main->width, main->height);
  choose_columns(settings, saved, shape, crop, stage->photos);
  MosaicDocument wanted = *document;
  wanted.settings = *settings;

  MosaicStage changes = stage->basis ? mosaic_document_changes(stage->basis, &wanted) : MOSAIC_STAGE_PICTURE;
  gboolean is_new_picture = changes & MOSAIC_STAGE_PICTURE || memcmp(&crop, &stage->crop, sizeof crop) != 0;
  if (stage->grid && !is_new_picture && !(changes & MOSAIC_STAGE_GRID))
    return TRUE;
  if (is_new_picture) {
    g_clear_pointer(&stage->picture, mosaic_picture_unref);
    stage->picture = cut(main, crop);
    stage->crop = crop;
  }
  g_clear_pointer(&stage->basis, mosaic_document_free);
  g_clear_pointer(&stage->grid, mosaic_grid_unref);
  stage->basis = mosaic_document_copy(&wanted);
  stage->grid = lay_grid(stage, shape, task, error);
  return stage->grid != NULL;
}

void mosaic_grid_stage_clear(MosaicGridStage *stage) {
  mosaic_picture_input_clear(&stage->main);
  mosaic_picture_input_clear(&stage->mask);
  mosaic_shape_input_clear(&stage->shape);
  g_clear_pointer(&stage->picture, mosaic_picture_unref);
  g_clear_pointer(&stage->grid, mosaic_grid_unref);
  g_clear_pointer(&stage->basis, mosaic_document_free);
}
