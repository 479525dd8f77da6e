/* Numbers and colours as people type them, in any locale. Each reader takes text with no space at its ends. */
#pragma once

#include <glib.h>

/* Reads a decimal number, with a point or a comma, and moves `text` past it and any spaces after it. */
gboolean mosaic_read_number(const char **text, double *number);

/* The shortest text that reads back as `number`. */
char *mosaic_number_format(double number);

/* `#FFF`, `ffcc00`, `#00000080`, `rgb(1, 2, 3)`, `1,2,3`, `white` or `transparent`, as 0xRRGGBBAA. */
gboolean mosaic_colour_parse(const char *text, guint32 *colour);
char *mosaic_colour_format(guint32 colour);
