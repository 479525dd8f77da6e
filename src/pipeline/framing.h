/* Which part of the main picture is used. Faces are an array of MosaicRect in that picture, or NULL. */
#pragma once

#include "mosaic/settings.h"

/* Whether the style and the print size leave the choice to the faces. */
gboolean mosaic_frame_heeds_faces(const MosaicSettings *settings);

/* The frame that is given, or else the whole picture. It fails if that reaches outside. */
gboolean mosaic_frame_given(const MosaicSettings *settings, int width, int height, MosaicRect *frame, GError **error);

/* Where the print lies on `frame`, as in MosaicExportOptions: so that as many faces as can be are whole. */
double mosaic_frame_slide(const MosaicSettings *settings, MosaicRect frame, const GArray *faces);

/* The part of `frame` that fills the print. */
MosaicRect mosaic_frame_for_print(const MosaicSettings *settings, MosaicRect frame, const GArray *faces);
