/* The open project, and the mosaic that follows it. Every change goes through here: it is recorded for undo, the work
 * that it makes useless is cancelled, and the pipeline runs again in the background. */
#pragma once

#include "model/history.h"
#include "model/job.h"

#define APP_ALTERNATIVES 13

/* What the "changed" signal reports. */
typedef enum {
  APP_CHANGE_DOCUMENT = 1 << 0,
  APP_CHANGE_INPUTS = 1 << 1, /* the main picture or the library in memory */
  APP_CHANGE_RESULT = 1 << 2,
  APP_CHANGE_STATUS = 1 << 3,    /* whether it is busy, or has a problem */
  APP_CHANGE_SELECTION = 1 << 4, /* the selected cell, or its alternatives */
} AppChange;

/* It also emits "job" with each job that it starts, "message" with text for the user, "failure" with a
 * heading and a message, and "exported" with a path. */
#define APP_TYPE_SESSION (app_session_get_type())
G_DECLARE_FINAL_TYPE(AppSession, app_session, APP, SESSION, GObject)

typedef struct {
  AppHistory history;
  /* Each of these may be NULL. */
  MosaicPicture *picture;
  MosaicLibrary *library;
  MosaicResult *result;   /* the latest, which may be unfinished or behind the document */
  MosaicResult *finished; /* the latest finished one, as it was made */
  char *problem;          /* why the result has not caught up */
  gboolean plan_is_stale; /* the problem is that an input has changed under the saved plan */
  char *remarks;          /* what the pipeline said as it made the result */
  GArray *alternatives;   /* MosaicPlacement: the best photos for the selected cell */
} AppState;

AppSession *app_session_new(void);
/* For trying out sizes: it has a copy of the source's document, shows the source's mosaic, and does no work. */
AppSession *app_session_new_draft(AppSession *source);
gboolean app_session_is_draft(AppSession *self);
const AppState *app_session_state(AppSession *self);
const MosaicDocument *app_session_document(AppSession *self);
const MosaicSettings *app_session_settings(AppSession *self);

/* These take the document. Starting forgets the history, but a plan that is behind the document is one undo away. */
void app_session_start(AppSession *self, MosaicDocument *document);
void app_session_change(AppSession *self, MosaicDocument *document, int gesture);
void app_session_undo(AppSession *self);
void app_session_redo(AppSession *self);
/* Reads every file again. */
void app_session_retry(AppSession *self);
/* Fills the settled result's cells whose photos are gone, as one step of undo. */
void app_session_refill(AppSession *self);
/* Cancels its work, and starts no more. */
void app_session_stop(AppSession *self);

gboolean app_session_is_busy(AppSession *self);
/* The result, if it is finished and is the document's; else NULL. */
MosaicResult *app_session_settled_result(AppSession *self);

/* Calls back once the mosaic has caught up, has failed to, or is stopped or given up for another; at once if that is so
 * now. */
typedef void (*AppWhenIdle)(AppSession *session, gpointer data);
void app_session_when_idle(AppSession *self, AppWhenIdle callback, gpointer data);
/* Whether a file is being written, or waits for the mosaic. */
gboolean app_session_is_writing(AppSession *self);

/* One of the result's cells, or −1. The selection stays with its place when the grid changes. */
void app_session_select(AppSession *self, int cell);
int app_session_selected(AppSession *self);

/* Starts a job with the document's number of threads, and announces it. */
AppJob *app_session_run(AppSession *self, const AppJobKind *kind, gpointer owner, gconstpointer work);
void app_session_tell(AppSession *self, const char *message);
void app_session_tell_error(AppSession *self, const GError *error);
/* Tells the user of an error that is not a cancellation. FALSE if there is no error. */
gboolean app_session_failed(AppSession *self, const char *heading, const GError *error);
void app_session_report_saving(AppSession *self, const char *path, const GError *error);
