#include "pipeline/path-pattern.h"

static void add_character(GString *expression, char byte) {
  if (g_ascii_ispunct(byte))
    g_string_append_c(expression, '\\');
  g_string_append_c(expression, byte);
}

/* Returns the closing bracket, or NULL if there is none. One that comes first is a member. */
static const char *add_set(GString *expression, const char *opening) {
  gboolean is_negated = opening[1] == '!' || opening[1] == '^';
  const char *first = opening + 1 + is_negated, *closing = *first ? strchr(first + 1, ']') : NULL;
  if (!closing)
    return NULL;
  g_string_append(expression, is_negated ? "[^/" : "(?!/)[");
  for (const char *member = first; member < closing; member++)
    if (*member == '-' && member > first)
      g_string_append_c(expression, '-');
    else
      add_character(expression, *member);
  g_string_append_c(expression, ']');
  return closing;
}

GRegex *mosaic_path_pattern_new(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) expression = g_string_new(g_path_is_absolute(text) ? "^" : "(^|/)");
  const char *at = valid;
  /* One that starts with a star and a slash fits at the top as well. */
  while (*at == '*' && at[strspn(at, "*")] == '/')
    at = strchr(at, '/') + 1;
  for (const char *closing; *at; at++)
    if (*at == '*')
      g_string_append(expression, at[1] == '*' ? "" : "[^/]*");
    else if (*at == '?')
      g_string_append(expression, "[^/]");
    else if (*at == '[' && (closing = add_set(expression, at)))
      at = closing;
    else if (*at == '\\' && at[1])
      add_character(expression, *++at);
    else
      add_character(expression, *at);
  return g_regex_new(g_string_append(expression, "(/|$)")->str, G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
}

gboolean mosaic_path_pattern_fits(const GRegex *pattern, const char *path) {
  g_autofree char *valid = path ? g_utf8_make_valid(path, -1) : NULL;
  return valid && g_regex_match(pattern, valid, 0, NULL);
}

char *mosaic_path_pattern_in_folder(const char *path) {
  GString *text = g_string_new(NULL);
  for (const char *at = path, *last_slash = strrchr(path, '/'); *at; at++) {
    if (last_slash && at < last_slash && strchr("*?[\\", *at))
      g_string_append_c(text, '\\');
    g_string_append_c(text, *at);
  }
  return g_string_free(text, FALSE);
}
