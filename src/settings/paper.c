#include "settings/paper.h"

#include "settings/typed.h"

#include <math.h>

#define NUMBER "([0-9.,]{1,40}+)"
/* A word that stops at “x” and “by”, or marks for feet or inches. */
#define UNIT "([ac-wyz]++\\.?|[\"″”'′’]++)"

static const struct {
  const char *name;
  double width, height;
} sheets[] = {
    {"A0", 841, 1189}, {"A1", 594, 841}, {"A2", 420, 594},         {"A3", 297, 420},        {"A4", 210, 297},
    {"A5", 148, 210},  {"A6", 105, 148}, {"letter", 215.9, 279.4}, {"legal", 215.9, 355.6}, {"tabloid", 279.4, 431.8},
};

/* The whole match and its groups, of which those at the end that did not match are left out. NULL if it differs. */
static GStrv match(const char *pattern, const char *text) {
  if (!g_utf8_validate(text, -1, NULL))
    return NULL;
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_EXTENDED, 0, NULL);
  g_autoptr(GMatchInfo) found = NULL;
  return g_regex_match(regex, text, 0, &found) ? g_match_info_fetch_all(found) : NULL;
}

typedef struct {
  const char *pattern;
  double millimetres;
  double largest; /* the most of them that a side of a print could be, if that is in the thousands */
} Unit;

static const Unit units[] = {
    {"^(mm|millimet(er|re)s?)\\.?$", 1, INFINITY},
    {"^(cm|centimet(er|re)s?)\\.?$", 10, 10000},
    {"^(m|met(er|re)s?)\\.?$", 1000, 0},
    {"^(in|inch|inches|[\"″”]|['′’]{2})\\.?$", MOSAIC_INCH, 0},
    {"^(ft|foot|feet|['′’])\\.?$", 12 * MOSAIC_INCH, 0},
};

static const Unit *find_unit(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
    if (g_regex_match_simple(units[i].pattern, name, G_REGEX_CASELESS, 0))
      return &units[i];
  return NULL;
}

/* In millimetres; 0 if it cannot be read. */
static double read_side(const char *digits, const char *unit_name) {
  const Unit *unit = find_unit(unit_name);
  double number;
  return unit && mosaic_read_number_up_to(&digits, unit->largest, &number) && !*digits ? number * unit->millimetres : 0;
}

enum { WIDTH = 1, WIDTH_UNIT, HEIGHT, HEIGHT_UNIT };

static GStrv split_size(const char *text) {
  GStrv parts = match("^\\s*+" NUMBER "\\s*+" UNIT "?\\s*+ (?:[x×*]|by) \\s*+" NUMBER "\\s*+" UNIT "\\s*+$", text);
  if (parts && !*parts[WIDTH_UNIT]) {
    g_free(parts[WIDTH_UNIT]);
    parts[WIDTH_UNIT] = g_strdup(parts[HEIGHT_UNIT]);
  }
  return parts;
}

static GStrv split_pixels(const char *text) {
  return match("^\\s*+ ([0-9]{1,9}+) \\s*+ (?:px\\s*+)? (?:[x×*]|by) \\s*+ ([0-9]{1,9}+) \\s*+ (?:px|pixels) \\s*+$",
               text);
}

gboolean mosaic_paper_is_in_pixels(const char *text) {
  g_auto(GStrv) pixels = split_pixels(text);
  return pixels != NULL;
}

static MosaicPaper read_paper(const char *text) {
  g_auto(GStrv) pixels = split_pixels(text);
  if (pixels)
    return (MosaicPaper){g_ascii_strtod(pixels[1], NULL), g_ascii_strtod(pixels[2], NULL), FALSE};
  g_auto(GStrv) name = match("^\\s*+ (?:din\\s*+)? ([a-z0-9]++) \\s*+$", text);
  for (gsize i = 0; name && i < G_N_ELEMENTS(sheets); i++)
    if (g_ascii_strcasecmp(name[1], sheets[i].name) == 0)
      return (MosaicPaper){sheets[i].width, sheets[i].height, TRUE};
  g_auto(GStrv) parts = split_size(text);
  if (!parts)
    return (MosaicPaper){0};
  return (MosaicPaper){read_side(parts[WIDTH], parts[WIDTH_UNIT]), read_side(parts[HEIGHT], parts[HEIGHT_UNIT]), FALSE};
}

gboolean mosaic_paper_parse(const char *text, MosaicPaper *paper) {
  MosaicPaper read = read_paper(text);
  if (read.width <= 0 || read.height <= 0)
    return FALSE;
  *paper = read;
  return TRUE;
}

gboolean mosaic_length_parse(const char *text, double *millimetres) {
  g_auto(GStrv) parts = match("^\\s*+" NUMBER "\\s*+" UNIT "?\\s*+$", text);
  const Unit *unit = parts ? find_unit(parts[2] ? parts[2] : "mm") : NULL;
  const char *digits = unit ? parts[1] : "";
  double number;
  if (!unit || !mosaic_read_number(&digits, &number) || *digits)
    return FALSE;
  /* To the nanometre, so that 3in is written as 76.2 and reads back. */
  *millimetres = round(number * unit->millimetres * 1e6) / 1e6;
  return TRUE;
}

/* Any three digits after a mark were thousands in millimetres, and decimals in other units. */
static char *side_from_version_1(const char *digits, const char *unit_name) {
  const Unit *unit = find_unit(unit_name);
  const char *mark = strpbrk(digits, ".,");
  if (unit && unit->millimetres == 1 && mark && strlen(mark + 1) == 3)
    return g_strdup_printf("%.*s%s", (int)(mark - digits), digits, mark + 1);
  return read_side(digits, unit_name) > 0 ? g_strdup(digits) : mosaic_numbers_as_decimals(digits);
}

char *mosaic_paper_from_version_1(const char *text) {
  g_auto(GStrv) parts = split_size(text);
  if (!parts)
    return g_strdup(text);
  g_autofree char *width = side_from_version_1(parts[WIDTH], parts[WIDTH_UNIT]);
  g_autofree char *height = side_from_version_1(parts[HEIGHT], parts[HEIGHT_UNIT]);
  if (g_str_equal(width, parts[WIDTH]) && g_str_equal(height, parts[HEIGHT]))
    return g_strdup(text);
  return g_strconcat(width, parts[WIDTH_UNIT], " x ", height, parts[HEIGHT_UNIT], NULL);
}
