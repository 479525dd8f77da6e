/* Sizes as people type them. */
#include "export/export.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

#define NUMBER "([0-9]{1,9}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9})"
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

/* 0 if it is no unit. */
static double unit_millimetres(const char *unit) {
  static const struct {
    const char *pattern;
    double millimetres;
  } units[] = {
      {"^(mm|millimet(er|re)s?)\\.?$", 1},
      {"^(cm|centimet(er|re)s?)\\.?$", 10},
      {"^(m|met(er|re)s?)\\.?$", 1000},
      {"^(in|inch|inches|[\"″”]|['′’]{2})\\.?$", MOSAIC_INCH},
      {"^(ft|foot|feet|['′’])\\.?$", 12 * MOSAIC_INCH},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
    if (g_regex_match_simple(units[i].pattern, unit, G_REGEX_CASELESS, 0))
      return units[i].millimetres;
  return 0;
}

static double length(char *number, const char *unit) {
  return g_ascii_strtod(g_strdelimit(number, ",", '.'), NULL) * unit_millimetres(unit);
}

/* Nobody gives paper to the micrometre: 1,200 mm and 1.200 mm both mean 1200. */
static double side(char *number, const char *unit) {
  const char *separator = strpbrk(number, ".,");
  gboolean thousands = separator && strlen(separator + 1) == 3 && unit_millimetres(unit) == 1;
  return length(number, unit) * (thousands ? 1000 : 1);
}

static MosaicPaper read_paper(const char *text) {
  g_auto(GStrv) name = match("^\\s*+ (?:din\\s*+)? ([a-z0-9]++) \\s*+$", text);
  for (gsize i = 0; name && i < G_N_ELEMENTS(sheets); i++)
    if (g_ascii_strcasecmp(name[1], sheets[i].name) == 0)
      return (MosaicPaper){sheets[i].width, sheets[i].height, TRUE};
  g_auto(GStrv) parts =
      match("^\\s*+" NUMBER "\\s*+" UNIT "?\\s*+ (?:[x×*]|by) \\s*+" NUMBER "\\s*+" UNIT "\\s*+$", text);
  if (!parts)
    return (MosaicPaper){0};
  return (MosaicPaper){side(parts[1], *parts[2] ? parts[2] : parts[4]), side(parts[3], parts[4]), FALSE};
}

gboolean mosaic_paper_parse(const char *text, MosaicPaper *paper, GError **error) {
  MosaicPaper read = read_paper(text);
  if (read.width <= 0 || read.height <= 0) {
    g_autofree char *shown = mosaic_printable(text);
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("“%s” is not a paper size. Give a width, a height and a unit, such as 60x90cm or 24x36in, or "
                         "a name from A0 to A6."),
                       shown);
  }
  *paper = read;
  return TRUE;
}

gboolean mosaic_length_parse(const char *text, double *millimetres, GError **error) {
  g_auto(GStrv) parts = match("^\\s*+" NUMBER "\\s*+" UNIT "?\\s*+$", text);
  const char *unit = parts && parts[2] ? parts[2] : "mm";
  if (!parts || unit_millimetres(unit) == 0) {
    g_autofree char *shown = mosaic_printable(text);
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“%s” is not a length. Give one such as 3mm or 0.125in."), shown);
  }
  /* To the nanometre, so that 3in is written as 76.2 and reads back. */
  *millimetres = round(length(parts[1], unit) * 1e6) / 1e6;
  return TRUE;
}
