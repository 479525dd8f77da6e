#include "settings/typed.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

/* Whether digits begin with what could be thousands: 1,200 or 1.200, but not 0.200 or 1.2000. */
static gboolean could_be_thousands(const char *digits) {
  const char *mark = digits + strspn(digits, DIGITS);
  return mark > digits && *digits != '0' && (*mark == '.' || *mark == ',') && strspn(mark + 1, DIGITS) == 3;
}

/* Moves `text` past digits and one fraction. */
static double take_decimal(const char **text) {
  const char *end = *text + strspn(*text, DIGITS);
  if ((*end == '.' || *end == ',') && g_ascii_isdigit(end[1]))
    end += 1 + strspn(end + 1, DIGITS);
  g_autofree char *plain = g_strdelimit(g_strndup(*text, end - *text), ",", '.');
  *text = end;
  return g_ascii_strtod(plain, NULL);
}

gboolean mosaic_read_number_up_to(const char **text, double largest, double *number) {
  const char *digits = *text + (**text == '-' || **text == '+'), *end = digits;
  double size = take_decimal(&end);
  gboolean has_comma = memchr(digits, ',', end - digits) != NULL;
  if (end == digits || (could_be_thousands(digits) && (has_comma || round(size * 1000) <= largest)))
    return FALSE;
  *number = **text == '-' && size > 0 ? -size : size;
  *text = end + strspn(end, " ");
  return TRUE;
}

gboolean mosaic_read_number(const char **text, double *number) {
  return mosaic_read_number_up_to(text, 0, number);
}

/* The length of the run of digits and marks that `text` begins with, or else of its first byte. */
static gsize piece_length(const char *text) {
  return MAX(strspn(text, DIGITS ".,"), 1);
}

char *mosaic_numbers_as_thousands(const char *text) {
  GString *clear = g_string_new(NULL);
  while (*text) {
    gboolean grouped = could_be_thousands(text);
    for (const char *end = text + piece_length(text); text < end; text++)
      if (!grouped || g_ascii_isdigit(*text) || strspn(text + 1, DIGITS) != 3)
        g_string_append_c(clear, *text);
  }
  return g_string_free(clear, FALSE);
}

char *mosaic_numbers_as_decimals(const char *text) {
  GString *clear = g_string_new(NULL);
  for (gsize length; *text; text += length) {
    length = piece_length(text);
    const char *end = text;
    double number = take_decimal(&end);
    /* 1,000,000 is no decimal. */
    g_autofree char *piece =
        could_be_thousands(text) && end == text + length ? mosaic_number_format(number) : g_strndup(text, length);
    g_string_append(clear, piece);
  }
  return g_string_free(clear, FALSE);
}

char *mosaic_number_format(double number) {
  enum { MOST_DECIMALS = 30 };
  char text[64];
  for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    g_autofree char *format = g_strdup_printf("%%.%df", decimals);
    g_ascii_formatd(text, sizeof text, format, number);
    if (g_ascii_strtod(text, NULL) == number && !could_be_thousands(text + (*text == '-')))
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
