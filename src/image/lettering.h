/* Users' text, in any installed font and script. It is never read as markup. */
#pragma once

#include "base/picture.h"

typedef struct {
  const char *text;    /* its lines are centred */
  const char *font;    /* a family and perhaps a style, such as "DejaVu Serif Bold"; NULL: the system's sans serif */
  gboolean is_outline; /* bold by default, and as large as its ink and breaks between words allow */
} MosaicLettering;

/* Refuses a font that is not installed, and a text that no installed font can draw. */
gboolean mosaic_lettering_check(MosaicLettering lettering, GError **error);

/* Its width over its height. */
double mosaic_lettering_aspect(MosaicLettering lettering);

/* One band, 255 where there is ink: the text as large as it fits in the middle of `box`. */
MosaicPicture *mosaic_lettering_draw(MosaicLettering lettering, int width, int height, MosaicArea box);
