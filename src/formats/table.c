#include "mosaic/base.h"

#include <string.h>

char *mosaic_table_field(const char *text) {
  g_autoptr(GString) field = g_string_new(text);
  g_string_replace(field, "\\", "\\\\", 0);
  if (*text && strchr("=+-@\"'", *text))
    g_string_prepend_c(field, '\'');
  return mosaic_printable(field->str);
}
