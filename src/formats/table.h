/* Tab-separated text, for the map and the lists that commands print. */
#pragma once

#include <glib.h>

/* Any bytes as one field. Backslashes, control characters and stray bytes are escaped, and an apostrophe goes before
 * text that a spreadsheet would take for a formula or a quotation. */
char *mosaic_table_field(const char *text);
