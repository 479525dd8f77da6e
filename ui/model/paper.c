#include "model/paper.h"

#include "model/edits.h"

#include <math.h>

const AppPaper *app_papers(void) {
  static const AppPaper papers[] = {
      {"30x40cm", NULL},
      {"30x45cm", NULL},
      {"40x60cm", NULL},
      {"50x70cm", NULL},
      {"60x80cm", NULL},
      {"60x90cm", NULL},
      {"70x100cm", NULL},
      {"80x120cm", NULL},
      {"50x50cm", NULL},
      {"80x80cm", NULL},
      {"16x20in", NULL},
      {"18x24in", NULL},
      {"24x36in", NULL},
      {"30x40in", NULL},
      {"210x297mm", "A4"},
      {"297x420mm", "A3"},
      {"420x594mm", "A2"},
      {"594x841mm", "A1"},
      {"841x1189mm", "A0"},
      {"1920x1080px", N_("HD wallpaper")},
      {"3840x2160px", N_("4K wallpaper")},
      {"1290x2796px", N_("Phone wallpaper")},
      {"1080x1080px", N_("Square post")},
      {"1080x1350px", N_("Upright post")},
      {"1080x1920px", N_("Story")},
      {0},
  };
  return papers;
}

char *app_paper_label(const AppPaper *paper) {
  if (paper->label)
    return g_strdup(_(paper->label));
  char *height, *unit;
  long across = strtol(paper->size, &height, 10), down = strtol(height + 1, &unit, 10);
  return g_strdup_printf("%ld × %ld %s", across, down, unit);
}

static const char *print_of(AppSession *session) {
  return mosaic_settings_text(app_session_settings(session), MOSAIC_SETTING_PRINT);
}

static gboolean same_sides(const char *size, const char *other) {
  const double slack = 0.01;
  MosaicPaper a, b;
  return mosaic_paper_parse(size, &a) && mosaic_paper_parse(other, &b) &&
         mosaic_paper_is_in_pixels(size) == mosaic_paper_is_in_pixels(other) &&
         fabs(MIN(a.width, a.height) - MIN(b.width, b.height)) < slack &&
         fabs(MAX(a.width, a.height) - MAX(b.width, b.height)) < slack;
}

const AppPaper *app_paper_in_use(AppSession *session) {
  const char *print = print_of(session);
  const AppPaper *turned = NULL;
  for (const AppPaper *paper = app_papers(); print && paper->size; paper++) {
    if (g_str_equal(paper->size, print))
      return paper;
    if (!turned && same_sides(paper->size, print))
      turned = paper;
  }
  return turned;
}

gboolean app_paper_is_wide(AppSession *session) {
  MosaicPaper paper = {0};
  if (print_of(session) && mosaic_paper_parse(print_of(session), &paper) && !paper.named)
    return paper.width > paper.height;
  const MosaicResult *result = app_session_state(session)->result;
  return result && mosaic_result_crop(result).width > mosaic_result_crop(result).height;
}

/* It keeps the unit that was typed, where it can. */
static char *turned(const char *size, gboolean wide) {
  MosaicPaper paper;
  if (!mosaic_paper_parse(size, &paper) || (!paper.named && (paper.width > paper.height) == wide))
    return g_strdup(size);
  g_autoptr(GRegex) sides = g_regex_new("^([0-9.,]+)( ?[xX] ?)([0-9.,]+)", 0, 0, NULL);
  if (g_regex_match(sides, size, 0, NULL))
    return g_regex_replace(sides, size, -1, 0, "\\3\\2\\1", 0, NULL);
  char longer[G_ASCII_DTOSTR_BUF_SIZE], shorter[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(longer, sizeof longer, "%.10g", round(100 * MAX(paper.width, paper.height)) / 100);
  g_ascii_formatd(shorter, sizeof shorter, "%.10g", round(100 * MIN(paper.width, paper.height)) / 100);
  return g_strconcat(wide ? longer : shorter, "x", wide ? shorter : longer,
                     mosaic_paper_is_in_pixels(size) ? "px" : "mm", NULL);
}

void app_choose_paper(AppSession *session, const AppPaper *paper) {
  g_autofree char *size =
      mosaic_paper_is_in_pixels(paper->size) ? g_strdup(paper->size) : turned(paper->size, app_paper_is_wide(session));
  app_set_paper(session, size, NULL);
}

void app_turn_paper(AppSession *session, gboolean wide) {
  g_autofree char *size = print_of(session) ? turned(print_of(session), wide) : NULL;
  if (size)
    app_set_paper(session, size, NULL);
}
