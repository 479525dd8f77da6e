/* Files to make mosaics from, and ways to wait for the app. */
#pragma once

#include "support/support.h"

#include "model/session.h"
#include "pipeline/result.h"

enum { STUDIO_PHOTOS = 60, STUDIO_WIDTH = 480, STUDIO_HEIGHT = 320 };

/* Names that would do harm if they were taken for markup, a formula, a format or options. They are among the photos'.
 */
extern const char *const studio_hostile_names[];
#define STUDIO_MAIN "<i>&main%s.png"
#define STUDIO_DAMAGED "photos/<u>&damaged.png"

/* Call it first. It gives the process a home of its own, makes any warning fatal, and writes STUDIO_MAIN, "extra.png",
 * and a folder "photos" with STUDIO_PHOTOS photos and STUDIO_DAMAGED. */
void studio_open(void);
/* An interned path in the studio. */
const char *studio_path(const char *name);
/* A seeded PNG there. */
void studio_write_picture(const char *name, guint32 seed, int width, int height);

/* Runs the main loop until the condition holds. It fails if that takes so long that it never will. */
#define WAIT_UNTIL(condition)                                                                                          \
  for (gint64 began = g_get_monotonic_time(); !(condition);)                                                           \
  studio_turn_loop(began, #condition, __FILE__, __LINE__)
void studio_turn_loop(gint64 began, const char *condition, const char *file, int line);

/* Waits for the session's finished mosaic. */
MosaicResult *studio_settle(AppSession *session);
/* The photo in a cell, once the mosaic is finished. */
int studio_photo_in(AppSession *session, int cell);

/* Runs a program while the main loop turns, and fails unless it succeeds. The words end in NULL. */
void studio_run(const char *const *words);
/* Fails unless `mosaic render` draws the project to the bytes of this file. */
void assert_renders_to(const char *project, const char *exported);
