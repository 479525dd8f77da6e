#include "mosaic/base.h"

typedef struct {
  GStrv settings; /* or NULL */
} MosaicErrorPrivate;

static void mosaic_error_private_init(MosaicErrorPrivate *own) {}

static void mosaic_error_private_copy(const MosaicErrorPrivate *own, MosaicErrorPrivate *copy) {
  copy->settings = g_strdupv(own->settings);
}

static void mosaic_error_private_clear(MosaicErrorPrivate *own) {
  g_strfreev(own->settings);
}

G_DEFINE_EXTENDED_ERROR(MosaicError, mosaic_error)

/* Only the format's own dashes count, and none in a user's text that it quotes. */
static G_GNUC_PRINTF(1, 0) GStrv settings_named(const char *format, va_list arguments) {
  const char *mark = "\x01";
  g_autoptr(GString) marked = g_string_new(format);
  if (g_string_replace(marked, "--", mark, 0) == 0)
    return NULL;
  g_autofree char *message = g_strdup_vprintf(marked->str, arguments);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const char *at = strstr(message, mark); at; at = strstr(at + 1, mark)) {
    g_autofree char *name = g_strndup(at + 1, strspn(at + 1, G_CSET_a_2_z "-"));
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

gboolean(mosaic_fail)(GError **error, MosaicError code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GError *failure = g_error_new_valist(MOSAIC_ERROR, (int)code, format, arguments);
  va_end(arguments);
  va_start(arguments, format);
  mosaic_error_get_private(failure)->settings = settings_named(format, arguments);
  va_end(arguments);
  g_propagate_error(error, failure);
  return FALSE;
}

const char *const *mosaic_error_settings(const GError *error) {
  static const char *const none[] = {NULL};
  GStrv settings = error->domain == MOSAIC_ERROR ? mosaic_error_get_private(error)->settings : NULL;
  return settings ? (const char *const *)settings : none;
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
