#include "base/error.h"

G_DEFINE_QUARK(mosaic_error, mosaic_error)

gboolean(mosaic_fail)(GError **error, MosaicError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(MOSAIC_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}

char *mosaic_printable(const char *text) {
  GString *printable = g_string_new(NULL);
  while (*text) {
    gunichar character = g_utf8_get_char_validated(text, -1);
    if (g_unichar_validate(character) && !g_unichar_iscntrl(character)) {
      g_string_append_unichar(printable, character);
      text = g_utf8_next_char(text);
      continue;
    }
    if (*text == '\t' || *text == '\n')
      g_string_append(printable, *text == '\t' ? "\\t" : "\\n");
    else
      g_string_append_printf(printable, "\\x%02X", (guchar)*text);
    text++;
  }
  return g_string_free(printable, FALSE);
}
