#include "settings/typed.h"

#include <string.h>

#define DIGITS "0123456789"

gboolean mosaic_read_number(const char **text, double *number) {
  const char *digits = *text + (**text == '-' || **text == '+');
  gsize whole = strspn(digits, DIGITS);
  char mark = digits[whole];
  gsize fraction = mark == '.' || mark == ',' ? strspn(digits + whole + 1, DIGITS) : 0;
  /* 1,000 is one to some people and a thousand to others. */
  gboolean ambiguous = mark == ',' && fraction == 3 && whole > 0 && digits[0] != '0';
  if (whole + fraction == 0 || ambiguous)
    return FALSE;
  const char *end = digits + whole + (fraction ? fraction + 1 : 0);
  g_autofree char *plain = g_strdelimit(g_strndup(*text, end - *text), ",", '.');
  *number = g_ascii_strtod(plain, NULL) + 0.0; /* the sum turns −0 into 0 */
  *text = end + strspn(end, " ");
  return TRUE;
}

char *mosaic_number_format(double number) {
  enum { MOST_DECIMALS = 30 };
  char text[64];
  for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    g_autofree char *format = g_strdup_printf("%%.%df", decimals);
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL) == number)
      break;
  }
  return g_strdup(text);
}

/* As in CSS. The first name of a colour is the one that is written. */
static const struct {
  const char *name;
  guint32 colour;
} named[] = {
    {"transparent", 0},      {"none", 0},
    {"black", 0x000000FF},   {"white", 0xFFFFFFFF},
    {"grey", 0x808080FF},    {"gray", 0x808080FF},
    {"silver", 0xC0C0C0FF},  {"red", 0xFF0000FF},
    {"green", 0x008000FF},   {"lime", 0x00FF00FF},
    {"blue", 0x0000FFFF},    {"yellow", 0xFFFF00FF},
    {"cyan", 0x00FFFFFF},    {"magenta", 0xFF00FFFF},
    {"orange", 0xFFA500FF},  {"purple", 0x800080FF},
    {"pink", 0xFFC0CBFF},    {"brown", 0xA52A2AFF},
    {"navy", 0x000080FF},    {"teal", 0x008080FF},
    {"maroon", 0x800000FF},  {"olive", 0x808000FF},
    {"gold", 0xFFD700FF},    {"beige", 0xF5F5DCFF},
    {"ivory", 0xFFFFF0FF},   {"aqua", 0x00FFFFFF},
    {"fuchsia", 0xFF00FFFF},
};

static gboolean parse_hexadecimal(const char *text, guint32 *colour) {
  text += *text == '#';
  gsize length = strlen(text);
  if (strspn(text, DIGITS "abcdefABCDEF") != length || (length != 3 && length != 4 && length != 6 && length != 8))
    return FALSE;
  gsize width = length > 4 ? 2 : 1;
  *colour = 0;
  for (gsize at = 0; at < 4 * width; at += width) {
    int level = at < length ? g_ascii_xdigit_value(text[at]) * 16 + g_ascii_xdigit_value(text[at + width - 1]) : 255;
    *colour = *colour << 8 | level;
  }
  return TRUE;
}

static gboolean parse_levels(const char *text, guint32 *colour) {
  gboolean wrapped = g_ascii_strncasecmp(text, "rgb(", 4) == 0 && g_str_has_suffix(text, ")");
  g_autofree char *list = wrapped ? g_strndup(text + 4, strlen(text) - 5) : g_strdup(text);
  g_auto(GStrv) levels = g_strsplit(list, ",", 4);
  if (g_strv_length(levels) != 3)
    return FALSE;
  *colour = 0xFF;
  for (int band = 0; band < 3; band++) {
    guint64 level;
    if (!g_ascii_string_to_unsigned(g_strstrip(levels[band]), 10, 0, 255, &level, NULL))
      return FALSE;
    *colour |= level << (24 - 8 * band);
  }
  return TRUE;
}

gboolean mosaic_colour_parse(const char *text, guint32 *colour) {
  for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
    if (g_ascii_strcasecmp(text, named[i].name) == 0) {
      *colour = named[i].colour;
      return TRUE;
    }
  return parse_hexadecimal(text, colour) || parse_levels(text, colour);
}

char *mosaic_colour_format(guint32 colour) {
  for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
    if (colour == named[i].colour)
      return g_strdup(named[i].name);
  return (colour & 0xFF) == 0xFF ? g_strdup_printf("#%06X", colour >> 8) : g_strdup_printf("#%08X", colour);
}
