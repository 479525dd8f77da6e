/* Numbers and colours as people type them, in any locale. Each reader takes text with no space at its ends. */
#pragma once

#include "mosaic/settings.h"

/* Reads a decimal number, with a point or a comma, and moves `text` past it and any spaces after it. It refuses one
 * such as 1,200, which is 1.2 to some people and 1200 to others. */
gboolean mosaic_read_number(const char **text, double *number);

/* The same, for a value that can be as large as `largest`. It also refuses 1.200 if 1200 is not larger than that. */
gboolean mosaic_read_number_up_to(const char **text, double largest, double *number);

/* `text`, with each number such as 1,200 or 1.200 written as 1200, or as 1.2. */
char *mosaic_numbers_as_thousands(const char *text);
char *mosaic_numbers_as_decimals(const char *text);

/* `#FFF`, `ffcc00`, `#00000080`, `rgb(1, 2, 3)`, `1,2,3`, `white` or `transparent`, as 0xRRGGBBAA. */
gboolean mosaic_colour_parse(const char *text, guint32 *colour);
char *mosaic_colour_format(guint32 colour);
