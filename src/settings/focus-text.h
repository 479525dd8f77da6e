/* The value of the focus setting: `none`, or any of `faces` and boxes `X,Y,W,H`, parted by semicolons. */
#pragma once

#include "base/picture.h"

#define MOSAIC_FOCUS_SEPARATOR ";"

/* Appends each box to `boxes` as a MosaicRect. FALSE if the text is not such a value. */
gboolean mosaic_focus_parse(const char *text, gboolean *on_faces, GArray *boxes);

/* The text is interned. */
const char *mosaic_focus_format(gboolean on_faces, const GArray *boxes);

/* What was typed, as mosaic_focus_format writes it, or NULL. */
const char *mosaic_focus_tidy(const char *text);

/* Reads X,Y,W,H. */
gboolean mosaic_box_parse(const char *text, MosaicRect *box);
