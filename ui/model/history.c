#include "model/history.h"

enum { GESTURE_PAUSE = G_USEC_PER_SEC };

static void forget(GQueue *documents) {
  g_queue_clear_full(documents, (GDestroyNotify)mosaic_document_free);
}

void app_history_clear(AppHistory *history) {
  forget(&history->past);
  forget(&history->future);
  g_clear_pointer(&history->present, mosaic_document_free);
}

void app_history_start(AppHistory *history, MosaicDocument *document) {
  app_history_clear(history);
  history->present = document;
  history->gesture = APP_NO_GESTURE;
}

void app_history_record(AppHistory *history, MosaicDocument *document, int gesture, gint64 now) {
  if (gesture != APP_NO_GESTURE && gesture == history->gesture && now - history->changed_at < GESTURE_PAUSE)
    mosaic_document_free(history->present);
  else
    g_queue_push_head(&history->past, history->present);
  if (history->past.length > APP_HISTORY_DEPTH)
    mosaic_document_free(g_queue_pop_tail(&history->past));
  forget(&history->future);
  history->present = document;
  history->gesture = gesture;
  history->changed_at = now;
}

static gboolean step(AppHistory *history, GQueue *from, GQueue *to) {
  if (g_queue_is_empty(from))
    return FALSE;
  g_queue_push_head(to, history->present);
  history->present = g_queue_pop_head(from);
  history->gesture = APP_NO_GESTURE;
  return TRUE;
}

gboolean app_history_undo(AppHistory *history) {
  return step(history, &history->past, &history->future);
}

gboolean app_history_redo(AppHistory *history) {
  return step(history, &history->future, &history->past);
}
