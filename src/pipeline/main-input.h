/* The main picture as all later stages know it: straightened, or made up for a text that has none. */
#pragma once

#include "image/lettering.h"
#include "pipeline/inputs.h"

/* All zeros means none yet. */
typedef struct {
  MosaicPictureInput file;
  MosaicPicture *picture;
  /*< private >*/
  double turn;
  GArray *faces;
} MosaicMainInput;

/* Gives what is not given the values that suit a document with no main picture. */
void mosaic_choose_without_main(const MosaicDocument *document, MosaicSettings *settings);

/* The document's text as an outline; it may have no text. */
MosaicLettering mosaic_settings_lettering(const MosaicSettings *settings);

/* The size that it will have. It decodes nothing. `saved` may be NULL. */
gboolean mosaic_main_measure(const MosaicDocument *document, const MosaicSavedPlan *saved, int *width, int *height,
                             GError **error);

/* Borrowed. */
MosaicPicture *mosaic_main_input_get(MosaicMainInput *input, const MosaicDocument *document,
                                     const MosaicSavedPlan *saved, MosaicTask *task, GError **error);
/* Borrowed: the faces of that picture, as MosaicRect. They are found when they are first asked for. */
GArray *mosaic_main_input_faces(MosaicMainInput *input);
void mosaic_main_input_clear(MosaicMainInput *input);
