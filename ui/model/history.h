/* A document with its past and its undone future. */
#pragma once

#include "mosaic.h"

typedef struct {
  MosaicDocument *present;
  GQueue past, future;
  int gesture; /* of the last change */
  gint64 changed_at;
} AppHistory;

#define APP_NO_GESTURE (-1)
#define APP_HISTORY_DEPTH 200

/* Each takes the document that it is given. */
void app_history_start(AppHistory *history, MosaicDocument *document);
/* Changes of one gesture that follow closely, as from a slider, are undone together. `now` is in microseconds. */
void app_history_record(AppHistory *history, MosaicDocument *document, int gesture, gint64 now);

/* FALSE if there is nothing to undo or redo. */
gboolean app_history_undo(AppHistory *history);
gboolean app_history_redo(AppHistory *history);

void app_history_clear(AppHistory *history);
