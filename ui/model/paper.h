/* The sizes of paper, canvas and screens that the app offers. */
#pragma once

#include "model/session.h"

typedef struct {
  const char *size;  /* as it is typed: upright, unless it is a screen */
  const char *label; /* untranslated; NULL: its size says it all */
} AppPaper;

/* It ends in one with no size. */
const AppPaper *app_papers(void);
char *app_paper_label(const AppPaper *paper);

/* The one that the session's print size is, either way up; NULL if there is none. */
const AppPaper *app_paper_in_use(AppSession *session);
/* Whether the print, or with no print size the picture, is wider than high. */
gboolean app_paper_is_wide(AppSession *session);

/* Paper keeps the way up that the print has; a screen has its own. */
void app_choose_paper(AppSession *session, const AppPaper *paper);
void app_turn_paper(AppSession *session, gboolean wide);
