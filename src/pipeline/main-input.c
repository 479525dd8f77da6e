#include "pipeline/main-input.h"

#include "base/limits.h"
#include "image/heads.h"
#include "image/retouch.h"
#include "library/decode.h"

#include <math.h>

enum { MADE_UP_SIDE = 3000 };

/* There is no likeness to serve, so the photos keep their own colours. */
void mosaic_choose_without_main(const MosaicDocument *document, MosaicSettings *settings) {
  if (document->main)
    return;
  if (!mosaic_settings_is_given(settings, MOSAIC_SETTING_RELIGHT))
    mosaic_settings_set_number(settings, MOSAIC_SETTING_RELIGHT, 0);
  if (!mosaic_settings_is_given(settings, MOSAIC_SETTING_FOCUS))
    mosaic_settings_parse(settings, MOSAIC_SETTING_FOCUS, "none", NULL);
}

MosaicLettering mosaic_settings_lettering(const MosaicSettings *settings) {
  return (MosaicLettering){mosaic_settings_text(settings, MOSAIC_SETTING_TEXT),
                           mosaic_settings_text(settings, MOSAIC_SETTING_FONT), TRUE};
}

/* For a print it is nearly square, so that there are pixels enough for paper of any shape. */
static gboolean measure_made_up(const MosaicDocument *document, int *width, int *height, GError **error) {
  MosaicSettings settings = mosaic_document_grid_settings(document);
  MosaicLettering lettering = mosaic_settings_lettering(&settings);
  if (!mosaic_lettering_check(lettering, error))
    return FALSE;
  double aspect = mosaic_lettering_aspect(lettering),
         most = mosaic_settings_is_given(&settings, MOSAIC_SETTING_PRINT) ? 1.01 : 3;
  aspect = CLAMP(aspect, 1 / most, most);
  *width = (int)lround(MADE_UP_SIDE * MIN(aspect, 1));
  *height = (int)lround(MADE_UP_SIDE / MAX(aspect, 1));
  return TRUE;
}

gboolean mosaic_main_measure(const MosaicDocument *document, const MosaicSavedPlan *saved, int *width, int *height,
                             GError **error) {
  if (document->main && mosaic_turn_swaps_sides(mosaic_settings_number(&document->settings, MOSAIC_SETTING_TURN)))
    return mosaic_picture_measure(document->main, height, width, error);
  if (document->main)
    return mosaic_picture_measure(document->main, width, height, error);
  if (!saved)
    return measure_made_up(document, width, height, error);
  *width = MIN(saved->width, MADE_UP_SIDE);
  *height = MIN(saved->height, MADE_UP_SIDE);
  return TRUE;
}

/* Soft colours from left to right, by which the photos sort themselves. */
static MosaicPicture *make_up(int width, int height) {
  static const guint8 stops[][3] = {{170, 85, 80}, {185, 135, 70}, {110, 140, 75}, {75, 125, 165}, {125, 95, 150}};
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (int x = 0; x < width; x++) {
    int place = x * ((int)G_N_ELEMENTS(stops) - 1), stop = place / width, share = place % width;
    for (int band = 0; band < 3; band++)
      picture->pixels[3 * x + band] = (stops[stop][band] * (width - share) + stops[stop + 1][band] * share) / width;
  }
  for (int y = 1; y < height; y++)
    memcpy(mosaic_picture_at(picture, 0, y), picture->pixels, (gsize)width * 3);
  return picture;
}

static void forget_picture(MosaicMainInput *input) {
  g_clear_pointer(&input->picture, mosaic_picture_unref);
  g_clear_pointer(&input->faces, g_array_unref);
}

static MosaicPicture *get_made_up(MosaicMainInput *input, const MosaicDocument *document, const MosaicSavedPlan *saved,
                                  GError **error) {
  int width, height;
  if (!mosaic_main_measure(document, saved, &width, &height, error))
    return NULL;
  if (input->file.path || !input->picture || input->picture->width != width || input->picture->height != height) {
    mosaic_main_input_clear(input);
    input->picture = make_up(width, height);
  }
  return input->picture;
}

MosaicPicture *mosaic_main_input_get(MosaicMainInput *input, const MosaicDocument *document,
                                     const MosaicSavedPlan *saved, MosaicTask *task, GError **error) {
  if (!document->main)
    return get_made_up(input, document, saved, error);
  double turn = mosaic_settings_number(&document->settings, MOSAIC_SETTING_TURN);
  if (!mosaic_picture_input_holds(&input->file, document->main) || turn != input->turn)
    forget_picture(input);
  MosaicPicture *file = mosaic_picture_input_get(&input->file, document->main, task, error);
  if (file && !input->picture)
    input->picture = mosaic_picture_turned(file, turn);
  input->turn = turn;
  return input->picture;
}

static GArray *find_faces(const MosaicPicture *main) {
  g_autoptr(GArray) found = mosaic_find_faces(main);
  GArray *faces = g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  for (guint i = 0; i < MIN(found->len, MOSAIC_MAX_FACES); i++) {
    MosaicArea face = g_array_index(found, MosaicArea, i);
    int left = (int)MAX(face.x * main->width, 0), right = (int)ceil(MIN(face.x + face.width, 1) * main->width);
    int top = (int)MAX(face.y * main->height, 0), bottom = (int)ceil(MIN(face.y + face.height, 1) * main->height);
    if (left < right && top < bottom)
      g_array_append_vals(faces, &(MosaicRect){left, top, right - left, bottom - top}, 1);
  }
  return faces;
}

GArray *mosaic_main_input_faces(MosaicMainInput *input) {
  if (!input->faces)
    input->faces = input->file.picture ? find_faces(input->picture) : g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  return input->faces;
}

void mosaic_main_input_clear(MosaicMainInput *input) {
  mosaic_picture_input_clear(&input->file);
  input->file.look = (MosaicFingerprint){0};
  forget_picture(input);
}
