#include "model/edits.h"

#include "model/export.h"
#include "model/focus.h"

#include <math.h>

#define USUAL_PRINT_WIDTH 90 /* cm */

static MosaicDocument *draft(AppSession *session) {
  return mosaic_document_copy(app_session_document(session));
}

static const MosaicResult *result_of(AppSession *session) {
  return app_session_state(session)->result;
}

static gboolean lies_on_its_side(const MosaicSettings *settings) {
  return mosaic_turn_swaps_sides(mosaic_settings_number(settings, MOSAIC_SETTING_TURN));
}

/* `settings` are the document's, with that one changed. */
static void set(AppSession *session, MosaicSettingId id, const MosaicSettings *settings, int gesture) {
  MosaicDocument *document = draft(session);
  if (id == MOSAIC_SETTING_TURN && lies_on_its_side(settings) != lies_on_its_side(app_session_settings(session))) {
    mosaic_document_set(document, MOSAIC_SETTING_FRAME, (MosaicValue){0});
    app_drop_focus_boxes(document);
  }
  if (mosaic_setting(id)->group == MOSAIC_GROUP_OUTPUT)
    mosaic_document_set_output(document, settings);
  else
    mosaic_document_set(document, id, settings->given[id]);
  app_session_change(session, document, gesture);
}

void app_set_number(AppSession *session, MosaicSettingId id, double number) {
  MosaicSettings settings = *app_session_settings(session);
  mosaic_settings_set_number(&settings, id, number);
  MosaicSettingType type = mosaic_setting(id)->type;
  gboolean slides = type == MOSAIC_TYPE_INTEGER || type == MOSAIC_TYPE_NUMBER || type == MOSAIC_TYPE_LENGTH;
  set(session, id, &settings, slides ? (int)id : APP_NO_GESTURE);
}

gboolean app_set_text(AppSession *session, MosaicSettingId id, const char *text, GError **error) {
  MosaicSettings settings = *app_session_settings(session);
  if (!text || !*text)
    mosaic_settings_reset(&settings, id);
  else if (!mosaic_settings_parse(&settings, id, text, error))
    return FALSE;
  MosaicSettingType type = mosaic_setting(id)->type;
  gboolean is_typed = text && (type == MOSAIC_TYPE_RATIO || type == MOSAIC_TYPE_PAPER || type == MOSAIC_TYPE_BOX ||
                               id == MOSAIC_SETTING_TEXT || id == MOSAIC_SETTING_CAPTION);
  set(session, id, &settings, is_typed ? (int)id : APP_NO_GESTURE);
  return TRUE;
}

gboolean app_set_paper(AppSession *session, const char *text, GError **error) {
  MosaicSettings settings = *app_session_settings(session);
  MosaicPaper before = mosaic_settings_paper(&settings, MOSAIC_SETTING_PRINT);
  mosaic_settings_reset(&settings, MOSAIC_SETTING_PRINT);
  if (text && *text && !mosaic_settings_parse(&settings, MOSAIC_SETTING_PRINT, text, error))
    return FALSE;
  MosaicPaper after = mosaic_settings_paper(&settings, MOSAIC_SETTING_PRINT);
  MosaicDocument *document = draft(session);
  if (app_session_is_draft(session)) {
    double border = mosaic_settings_number(&settings, MOSAIC_SETTING_BORDER);
    if (border > 0 && before.width > 0 && after.width > 0)
      mosaic_settings_set_number(&settings, MOSAIC_SETTING_BORDER,
                                 border * MIN(after.width, after.height) / MIN(before.width, before.height));
    mosaic_document_set_output(document, &settings);
  } else {
    /* A frame has the shape of the paper that it was chosen for. */
    if (after.width > 0 &&
        !(before.width > 0 && fabs(after.width * before.height / (after.height * before.width) - 1) < 0.01))
      mosaic_document_set(document, MOSAIC_SETTING_FRAME, (MosaicValue){0});
    mosaic_document_set(document, MOSAIC_SETTING_PRINT, settings.given[MOSAIC_SETTING_PRINT]);
  }
  app_session_change(session, document, MOSAIC_SETTING_PRINT);
  return TRUE;
}

void app_export_measure_by(AppSession *session, MosaicSettingId measure) {
  if (measure == app_export_measure(session))
    return;
  const MosaicPicture *picture = mosaic_result_picture(app_session_state(session)->result);
  if (measure == MOSAIC_SETTING_PRINT) {
    /* The picture's own proportions, so that next to nothing is cropped away. */
    int height = MAX(lround((double)USUAL_PRINT_WIDTH * picture->height / picture->width), 1);
    g_autofree char *size = g_strdup_printf("%dx%dcm", USUAL_PRINT_WIDTH, height);
    app_set_text(session, measure, size, NULL);
  } else {
    app_set_number(session, measure, app_export_size(session, measure));
  }
}

void app_match_again(AppSession *session) {
  MosaicDocument *document = draft(session);
  mosaic_document_forget_plan(document);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_set_shape(AppSession *session, MosaicShape *shape, int gesture) {
  MosaicDocument *document = draft(session);
  mosaic_document_set_edited_shape(document, shape);
  app_session_change(session, document, gesture);
}

MosaicValue app_setting_value(AppSession *session, MosaicSettingId id) {
  const MosaicSettings *settings = app_session_settings(session);
  const MosaicResult *result = app_session_state(session)->result;
  if (result && id == MOSAIC_SETTING_TILE_PIXELS && !mosaic_settings_is_given(settings, id))
    return (MosaicValue){.present = TRUE, .number = app_export_size(session, id)};
  if (id == MOSAIC_SETTING_QUALITY && !mosaic_settings_is_given(settings, id))
    return (MosaicValue){.present = TRUE, .number = MOSAIC_USUAL_JPEG_QUALITY};
  gboolean was_reset = result && mosaic_settings_is_given(mosaic_document_settings(mosaic_result_document(result)), id);
  if (!result || mosaic_settings_is_given(settings, id) || (was_reset && mosaic_settings_get(settings, id).present))
    return mosaic_settings_get(settings, id);
  if (id == MOSAIC_SETTING_COLUMNS || id == MOSAIC_SETTING_CELL_SIZE) {
    double cell_width = mosaic_result_cell_width(result);
    double size = id == MOSAIC_SETTING_COLUMNS ? mosaic_result_picture(result)->width / cell_width : cell_width;
    if (!mosaic_settings_is_given(mosaic_result_settings(result), id))
      return (MosaicValue){.present = TRUE, .number = round(size)};
  }
  return mosaic_settings_get(
      mosaic_settings_is_given(mosaic_result_settings(result), id) ? mosaic_result_settings(result) : settings, id);
}

static void hold(AppSession *session, MosaicHoldKind kind, int cell, MosaicPlacement placement) {
  MosaicDocument *document = draft(session);
  mosaic_document_hold_cell(document, result_of(session), kind, cell, placement);
  app_session_change(session, document, APP_NO_GESTURE);
}

gboolean app_is_large(AppSession *session, int cell) {
  return mosaic_result_cell_is_featured(result_of(session), cell);
}

void app_set_large(AppSession *session, int cell, gboolean large) {
  const MosaicResult *result = result_of(session);
  int photo = mosaic_result_placement(result, cell).photo;
  if (photo == MOSAIC_NO_PHOTO)
    return;
  MosaicDocument *document = draft(session);
  mosaic_document_hold_cell(document, result, MOSAIC_HOLD_PIN, cell, (MosaicPlacement){.photo = photo, .variant = -1});
  mosaic_document_feature(document, mosaic_result_library(result), photo, large ? MOSAIC_USUAL_FEATURE_CELLS : 0);
  app_session_change(session, document, APP_NO_GESTURE);
}

gboolean app_is_pinned(AppSession *session, int cell) {
  return mosaic_document_pins_cell(app_session_document(session), result_of(session), cell);
}

const char *app_selected_gone_photo(AppSession *session) {
  int cell = app_session_selected(session);
  return cell < 0 ? NULL : mosaic_result_gone_name(result_of(session), cell);
}

int app_selected_photo(AppSession *session) {
  int cell = app_session_selected(session);
  return cell < 0 ? MOSAIC_NO_PHOTO : mosaic_result_placement(result_of(session), cell).photo;
}

int app_count_uses(AppSession *session, int photo) {
  const MosaicResult *result = result_of(session);
  int uses = 0;
  for (int cell = 0; cell < mosaic_result_cell_count(result); cell++)
    uses += mosaic_result_placement(result, cell).photo == photo;
  return uses;
}

void app_swap(AppSession *session, int cell, MosaicPlacement placement) {
  hold(session, app_is_pinned(session, cell) ? MOSAIC_HOLD_PIN : MOSAIC_HOLD_SWAP, cell, placement);
}

void app_pin(AppSession *session, int cell, int photo) {
  MosaicPlacement present = mosaic_result_placement(result_of(session), cell);
  hold(session, MOSAIC_HOLD_PIN, cell,
       present.photo == photo ? present : (MosaicPlacement){.photo = photo, .variant = -1});
}

void app_set_pinned(AppSession *session, int cell, gboolean pinned) {
  MosaicPlacement placement = mosaic_result_placement(result_of(session), cell);
  if (!pinned) {
    MosaicDocument *document = draft(session);
    mosaic_document_release_cell(document, result_of(session), cell);
    app_session_change(session, document, APP_NO_GESTURE);
  } else if (placement.photo != MOSAIC_NO_PHOTO) {
    hold(session, MOSAIC_HOLD_PIN, cell, placement);
  }
}

void app_set_excluded(AppSession *session, MosaicLibrary *library, const int *photos, int count, gboolean excluded) {
  MosaicDocument *document = draft(session);
  mosaic_document_set_excluded(document, library, photos, count, excluded);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_toggle_cells(AppSession *session, int step, AppPoint from, AppPoint to) {
  MosaicDocument *document = draft(session);
  mosaic_document_toggle_cells(document, result_of(session), step, from.x, from.y, to.x, to.y);
  app_session_change(session, document, APP_NO_GESTURE);
}

void app_restore_cells(AppSession *session) {
  MosaicDocument *document = draft(session);
  mosaic_document_restore_cells(document);
  app_session_change(session, document, APP_NO_GESTURE);
}
