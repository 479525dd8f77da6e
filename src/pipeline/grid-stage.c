#include "pipeline/grid-stage.h"

#include "image/retouch.h"
#include "pipeline/choosing.h"
#include "pipeline/defaults.h"
#include "pipeline/drawing-options.h"
#include "pipeline/framing.h"
#include "pipeline/layout-choice.h"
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

/* It sets the crop. With no `main`, faces are not heeded: they move the crop, but do not change its size. */
static gboolean choose_crop(const MosaicDocument *document, const MosaicSavedPlan *saved, MosaicMainInput *main,
                            MosaicLaidGrid *laid, GError **error) {
  if (saved && saved->width == laid->main_width && saved->height == laid->main_height) {
    laid->crop = saved->crop;
    return TRUE;
  }
  MosaicSettings settings = mosaic_document_grid_settings(document);
  MosaicRect frame;
  if (!mosaic_frame_given(&settings, laid->main_width, laid->main_height, &frame, error))
    return FALSE;
  const GArray *faces = main && mosaic_frame_heeds_faces(&settings) ? mosaic_main_input_faces(main) : NULL;
  laid->crop = mosaic_frame_for_print(&settings, frame, faces);
  return TRUE;
}

static void choose_columns(MosaicSettings *settings, const MosaicDocument *document, const MosaicSavedPlan *saved,
                           const MosaicShape *shape, const MosaicKinds *kinds, MosaicRect crop, int photos) {
  if (mosaic_settings_is_given(settings, MOSAIC_SETTING_COLUMNS) ||
      mosaic_settings_is_given(settings, MOSAIC_SETTING_CELL_SIZE))
    return;
  MosaicSettings laid_for = mosaic_document_grid_settings(document);
  int columns = saved ? mosaic_settings_integer(&saved->chosen, MOSAIC_SETTING_COLUMNS) : 0;
  mosaic_settings_set_number(settings, MOSAIC_SETTING_COLUMNS,
                             columns ? columns
                                     : mosaic_choose_columns(&laid_for, shape, kinds, crop.width, crop.height, photos));
}

static MosaicGridOptions grid_options(const MosaicSettings *settings, MosaicShape *shape) {
  return (MosaicGridOptions){
      .shape = shape,
      .cell_size = mosaic_settings_number(settings, MOSAIC_SETTING_CELL_SIZE),
      .columns = mosaic_settings_integer(settings, MOSAIC_SETTING_COLUMNS),
      .aspect = mosaic_settings_number(settings, MOSAIC_SETTING_CELL_ASPECT),
      .ends_whole = mosaic_settings_show_all(settings),
      .size_steps = mosaic_settings_integer(settings, MOSAIC_SETTING_SIZE_STEPS),
      .split_bits = mosaic_settings_number(settings, MOSAIC_SETTING_SPLIT),
  };
}

static GArray *find_edited_cells(const MosaicGridStage *stage, const MosaicGridOptions *options, GError **error) {
  g_autoptr(MosaicGrid) positions = mosaic_grid_measure(stage->crop.width, stage->crop.height, options, error);
  MosaicLaidGrid laid = {positions, stage->crop, stage->main.picture->width, stage->main.picture->height};
  return positions ? mosaic_edits_find_cells(stage->basis->edits, &laid, error) : NULL;
}

/* The grid's positions over a main picture of the size that `laid` has. It sets the crop. */
static MosaicGrid *measure(const MosaicDocument *document, const MosaicSavedPlan *saved, MosaicShape *shape,
                           MosaicLaidGrid *laid, GError **error) {
  MosaicSettings settings = document->settings;
  if (!choose_crop(document, saved, NULL, laid, error))
    return NULL;
  choose_columns(&settings, document, saved, shape, NULL, laid->crop, 0);
  MosaicGridOptions options = grid_options(&settings, shape);
  options.tiling = saved ? saved->tiling : NULL;
  return mosaic_grid_measure(laid->crop.width, laid->crop.height, &options, error);
}

/* Refuses a grid of too many cells without waiting for a huge picture to be decoded. */
static gboolean check_by_header(const MosaicDocument *document, const MosaicSavedPlan *saved, MosaicShape *shape,
                                GError **error) {
  MosaicLaidGrid laid;
  if (!mosaic_main_measure(document, saved, &laid.main_width, &laid.main_height, error))
    return FALSE;
  g_autoptr(MosaicGrid) grid = measure(document, saved, shape, &laid, error);
  return grid != NULL;
}

static gboolean lacks_places(const MosaicDocument *document) {
  gboolean lacks = FALSE;
  for (guint i = 0; i < document->holds->len; i++)
    lacks |= g_array_index(document->holds, MosaicHold, i).place.width == 0;
  for (guint i = 0; i < document->edits->len; i++)
    lacks |= g_array_index(document->edits, MosaicCellEdit, i).place.width == 0;
  return lacks;
}

void mosaic_grid_stage_note_places(MosaicDocument *document) {
  const MosaicSavedPlan *saved = document->saved;
  MosaicSettings laid_for = mosaic_document_grid_settings(document);
  gboolean cannot_tell = saved ? mosaic_saved_plan_lag(saved, document) != 0
                               : mosaic_frame_heeds_faces(&laid_for) || mosaic_document_needs_tiling(document);
  if (!mosaic_document_has_subject(document) || !lacks_places(document) || cannot_tell)
    return;
  MosaicLaidGrid laid = {.main_width = saved ? saved->width : 0, .main_height = saved ? saved->height : 0};
  MosaicShapeInput input = {0};
  MosaicShape *shape;
  gboolean is_known = (saved || mosaic_main_measure(document, saved, &laid.main_width, &laid.main_height, NULL)) &&
                      mosaic_shape_input_get(&input, document, &shape, NULL);
  g_autoptr(MosaicGrid) grid = is_known ? measure(document, saved, shape, &laid, NULL) : NULL;
  mosaic_shape_input_clear(&input);
  laid.grid = grid;
  if (grid)
    mosaic_document_note_places(document, &laid);
  if (grid && saved)
    mosaic_document_note_places(saved->basis, &laid);
}

static void forget_loaded(MosaicGridStage *stage) {
  g_clear_pointer(&stage->basis, mosaic_document_free);
  g_clear_pointer(&stage->keep, mosaic_picture_unref);
  g_clear_pointer(&stage->grid, mosaic_grid_unref);
  g_clear_pointer(&stage->focus, mosaic_picture_unref);
}

static void forget_pictures(MosaicGridStage *stage) {
  g_clear_pointer(&stage->source, mosaic_picture_unref);
  g_clear_pointer(&stage->picture, mosaic_picture_unref);
  g_clear_pointer(&stage->toned, mosaic_picture_unref);
}

/* The grid goes with its picture, but not with the tone, so that a plan can be drawn in any. */
static void make_pictures(MosaicGridStage *stage, MosaicRect crop, const MosaicSettings *settings) {
  double brighten = mosaic_settings_number(settings, MOSAIC_SETTING_BRIGHTEN) / 100;
  MosaicTone tone = mosaic_settings_integer(settings, MOSAIC_SETTING_TONE);
  if (stage->source != stage->main.picture || memcmp(&crop, &stage->crop, sizeof crop) != 0 ||
      brighten != stage->brighten) {
    forget_pictures(stage);
    forget_loaded(stage);
    g_autoptr(MosaicPicture) part = cut(stage->main.picture, crop);
    stage->source = mosaic_picture_ref(stage->main.picture);
    stage->picture = mosaic_picture_brightened(part, brighten);
    stage->crop = crop;
    stage->brighten = brighten;
  }
  if (!stage->toned || tone != stage->tone) {
    g_clear_pointer(&stage->toned, mosaic_picture_unref);
    stage->toned = mosaic_picture_toned(stage->picture, tone);
    stage->tone = tone;
  }
}

static MosaicPicture *draw_letters(MosaicLettering lettering, MosaicRect crop) {
  double margin = 0.05 * MIN(crop.width, crop.height);
  return mosaic_lettering_draw(lettering, crop.width, crop.height,
                               (MosaicArea){margin, margin, crop.width - 2 * margin, crop.height - 2 * margin});
}

static gboolean load_outline(MosaicGridStage *stage, const MosaicDocument *document, MosaicShape *shape,
                             MosaicTask *task, GError **error) {
  MosaicLettering lettering = mosaic_settings_lettering(&document->settings);
  MosaicPicture *mask;
  if ((lettering.text && !mosaic_lettering_check(lettering, error)) ||
      !mosaic_mask_input_get(&stage->mask, document, stage->main.picture, &mask, task, error))
    return FALSE;
  /* Letters fill the frame, but a mask lies over the whole main picture, and is cropped with it. */
  stage->keep = lettering.text ? draw_letters(lettering, stage->crop) : NULL;
  stage->looks = mosaic_input_looks_of(document, &stage->main.file, stage->keep ? stage->keep : mask, shape);
  if (mask && !stage->keep)
    stage->keep = cut(mask, stage->crop);
  stage->basis = mosaic_document_copy(document);
  return TRUE;
}

gboolean mosaic_grid_stage_load(MosaicGridStage *stage, const MosaicDocument *document, const MosaicSavedPlan *saved,
                                MosaicTask *task, GError **error) {
  MosaicShape *shape;
  if (!mosaic_shape_input_get(&stage->shape, document, &shape, error))
    return FALSE;
  if (document->main && !mosaic_picture_input_holds(&stage->main.file, document->main) &&
      !check_by_header(document, saved, shape, error))
    return FALSE;
  MosaicPicture *main = mosaic_main_input_get(&stage->main, document, saved, task, error);
  if (!main)
    return FALSE;
  MosaicLaidGrid laid = {.main_width = main->width, .main_height = main->height};
  if (!choose_crop(document, saved, &stage->main, &laid, error))
    return FALSE;
  make_pictures(stage, laid.crop, &document->settings);
  if (stage->basis && !(mosaic_document_changes(stage->basis, document) & (MOSAIC_STAGE_PICTURE | MOSAIC_STAGE_GRID)))
    return TRUE;
  forget_loaded(stage);
  return load_outline(stage, document, shape, task, error);
}

static gboolean relay(MosaicGridStage *stage, MosaicGridOptions options, MosaicPicture *focus, MosaicTask *task,
                      GError **error) {
  if (stage->grid && stage->columns == options.columns && stage->focus == focus &&
      mosaic_tiling_equal(mosaic_grid_tiling(stage->grid), options.tiling))
    return TRUE;
  g_clear_pointer(&stage->grid, mosaic_grid_unref);
  g_clear_pointer(&stage->focus, mosaic_picture_unref);
  stage->columns = options.columns;
  stage->focus = focus ? mosaic_picture_ref(focus) : NULL;
  g_autoptr(GArray) edits = find_edited_cells(stage, &options, error);
  if (!edits)
    return FALSE;
  options.keep = stage->keep;
  options.focus = focus;
  options.edit_count = (int)edits->len;
  options.edits = (const MosaicGridEdit *)edits->data;
  stage->grid = mosaic_grid_new(stage->picture, &options, task, error);
  return stage->grid != NULL;
}

gboolean mosaic_grid_stage_lay(MosaicGridStage *stage, MosaicResult *parts, const MosaicSavedPlan *saved,
                               MosaicTask *task, GError **error) {
  const MosaicDocument *document = parts->document;
  MosaicScene *scene = &parts->scene;
  MosaicShape *shape;
  if (!mosaic_shape_input_get(&stage->shape, document, &shape, error))
    return FALSE;
  gboolean chooses_tiling = !saved && mosaic_document_needs_tiling(document);
  MosaicLayoutChoice choice = {.document = document,
                               .library = scene->library,
                               .subject = {stage->picture, stage->keep, scene->focus},
                               .frame = mosaic_result_laid_grid(parts)};
  if (chooses_tiling)
    choice.kinds = mosaic_choose_kinds(document, scene->library);
  if (scene->library)
    stage->photos = mosaic_count_chosen_photos(document, scene->library);
  parts->settings = document->settings;
  mosaic_choose_without_main(document, &parts->settings);
  choose_columns(&parts->settings, document, saved, shape, chooses_tiling ? &choice.kinds : NULL, stage->crop,
                 stage->photos);
  choice.lattice = grid_options(&parts->settings, shape);

  g_autoptr(MosaicTiling) chosen = NULL;
  if (chooses_tiling && !mosaic_choose_tiling(&choice, &chosen, error))
    return FALSE;
  choice.lattice.tiling = saved ? saved->tiling : chosen;
  return relay(stage, choice.lattice, choice.lattice.size_steps > 0 ? scene->focus : NULL, task, error);
}

void mosaic_grid_stage_clear(MosaicGridStage *stage) {
  mosaic_main_input_clear(&stage->main);
  mosaic_mask_input_clear(&stage->mask);
  mosaic_shape_input_clear(&stage->shape);
  forget_pictures(stage);
  forget_loaded(stage);
}
