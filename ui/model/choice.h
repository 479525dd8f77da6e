/* What a library offers to be ticked off: its folders, its years, and the photos that seldom belong in a mosaic. */
#pragma once

#include "model/session.h"

typedef struct {
  char *folder; /* as photos' names start, with its slash; or NULL for a year */
  int year;     /* 0: the photos with no date */
  int depth;    /* of a folder, below those that are listed first */
  int photos;
  gboolean is_ticked; /* this kind of choice lets some of them in */
} AppTick;

typedef struct {
  GArray *folders, *years; /* of AppTick; empty if there would be no choice */
  int screenshots, small;  /* that are not excluded yet */
  int tile_pixels;         /* which the small ones are under */
} AppChoice;

/* It may take a moment, so call it from a job. `result` may be NULL. */
AppChoice app_choice_survey(const MosaicDocument *document, const MosaicLibrary *library, const MosaicResult *result);
void app_choice_clear(AppChoice *choice);

gboolean app_photo_is_small(const MosaicPhoto *photo, int tile_pixels);

/* Each is one step of undo. */
void app_tick_folder(AppSession *session, const char *folder, gboolean ticked);
/* Keeps out the years that are not ticked, and no others. */
void app_tick_years(AppSession *session, const GArray *years);
