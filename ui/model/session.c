#include "model/session.h"

#include "model/names.h"
#include "model/wording.h"

enum { LOOK_HEAD_START = 150, FIRST_PREVIEW = 100, PREVIEW_INTERVAL = 300 }; /* ms */

#define INPUT_STAGES (MOSAIC_STAGE_PICTURE | MOSAIC_STAGE_LIBRARY)
#define STYLE_STAGES (MOSAIC_STAGE_LOOK | MOSAIC_STAGE_OUTPUT)

struct _AppSession {
  GObject parent;
  AppState state;
  MosaicPipeline *pipeline; /* only `job` uses it */
  AppJob *job;
  MosaicStage job_reads; /* a change to one of these stages makes the job useless */
  gboolean job_superseded;
  gboolean must_forget, must_load, must_run, must_refill, stopped, is_draft;
  guint pause;
  gint64 preview_due; /* drawing every preview would take a core from matching */
  GPtrArray *jobs;    /* all that are running */
  GQueue waiting;     /* Waiter */
  GString *remarks;
  char *selection; /* a cell's name, or NULL */
};

G_DEFINE_FINAL_TYPE(AppSession, app_session, G_TYPE_OBJECT)

static guint changed_signal, job_signal, message_signal, failure_signal;

typedef struct {
  AppWhenIdle callback;
  gpointer data;
} Waiter;

typedef struct {
  MosaicPipeline *pipeline;
  MosaicDocument *document, *refilled;
  gboolean forgets, wants_stand_in;
  MosaicPicture *picture;
  MosaicLibrary *library;
  MosaicResult *result;
  int cell;
  GArray *ranking;
} Work;

static void clear_work(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->document, mosaic_document_free);
  g_clear_pointer(&work->refilled, mosaic_document_free);
  g_clear_pointer(&work->picture, mosaic_picture_unref);
  g_clear_pointer(&work->library, mosaic_library_unref);
  g_clear_pointer(&work->result, mosaic_result_unref);
  g_clear_pointer(&work->ranking, g_array_unref);
}

static void advance(AppSession *self);

static void release_waiter(AppSession *self) {
  g_autofree Waiter *waiter = g_queue_pop_head(&self->waiting);
  waiter->callback(self, waiter->data);
}

static void release_waiters(AppSession *self) {
  while (self->waiting.length > 0 && (self->stopped || !app_session_is_busy(self)))
    release_waiter(self);
}

void app_session_when_idle(AppSession *self, AppWhenIdle callback, gpointer data) {
  g_queue_push_tail(&self->waiting, g_memdup2(&(Waiter){callback, data}, sizeof(Waiter)));
  release_waiters(self);
}

static void announce(AppSession *self, AppChange change) {
  release_waiters(self);
  g_signal_emit(self, changed_signal, 0, change);
}

static void set_problem(AppSession *self, const char *problem) {
  g_free(self->state.problem);
  self->state.problem = g_strdup(problem);
  self->state.plan_is_stale = FALSE;
}

/* The cell of `result` that lies where a cell of `old` did, or −1. */
static int cell_in_place_of(const MosaicResult *result, const MosaicResult *old, int cell) {
  MosaicArea box = mosaic_result_cell_box(old, cell);
  MosaicRect from = mosaic_result_crop(old), to = mosaic_result_crop(result);
  /* A cell at the edge may have its middle outside the picture. */
  double x = (MAX(box.x, 0) + MIN(box.x + box.width, from.width)) / 2;
  double y = (MAX(box.y, 0) + MIN(box.y + box.height, from.height)) / 2;
  return mosaic_result_cell_at(result, x + from.x - to.x, y + from.y - to.y);
}

/* Among other cells, a name means another place, or none. */
static void carry_selection(AppSession *self, const MosaicResult *old, const MosaicResult *result) {
  if (!self->selection || !old || mosaic_result_has_same_cells(result, old))
    return;
  int was = mosaic_result_find_cell(old, self->selection), cell = was < 0 ? -1 : cell_in_place_of(result, old, was);
  g_free(self->selection);
  self->selection = cell >= 0 ? mosaic_result_cell_name(result, cell) : NULL;
}

/* Shows a result in the document's present look. */
static void show(AppSession *self, MosaicResult *result) {
  g_autoptr(MosaicResult) old = g_steal_pointer(&self->state.result);
  if (!result)
    return;
  carry_selection(self, old, result);
  const MosaicSettings *settings = app_session_settings(self);
  gboolean restyled =
      mosaic_settings_changes(mosaic_document_settings(mosaic_result_document(result)), settings) & STYLE_STAGES;
  self->state.result = restyled ? mosaic_result_restyle(result, settings) : mosaic_result_ref(result);
}

/* FALSE if the job's outcome is of no use any more. */
static gboolean end_job(AppSession *self, const GError *error) {
  self->job = NULL;
  if (self->job_superseded || !error)
    return !self->job_superseded;
  g_autofree char *problem = app_error_text(error);
  set_problem(self, app_error_is_cancel(error) ? _("The work was cancelled.") : problem);
  self->state.plan_is_stale = g_error_matches(error, MOSAIC_ERROR, MOSAIC_ERROR_STALE);
  return TRUE;
}

static gboolean load(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  const MosaicDocument *document = work->document;
  if (work->forgets)
    mosaic_pipeline_forget_inputs(work->pipeline);
  if (mosaic_document_has_subject(document) &&
      !(work->picture = mosaic_pipeline_picture(work->pipeline, document, task, error)))
    return FALSE;
  /* It is said only once, and a remark would be lost with a cancelled match. */
  if (work->picture && mosaic_settings_keep_heads(mosaic_document_settings(document)))
    mosaic_warn_if_heads_cannot_be_found(task);
  if (mosaic_document_has_photos(document))
    work->library = mosaic_pipeline_library(work->pipeline, document, task, error);
  return !*error;
}

static void finish_loading(gpointer owner, gpointer data, const GError *error) {
  AppSession *self = owner;
  AppState *state = &self->state;
  Work *work = data;
  AppChange change = APP_CHANGE_STATUS;
  if (end_job(self, error)) {
    g_clear_pointer(&state->picture, mosaic_picture_unref);
    g_clear_pointer(&state->library, mosaic_library_unref);
    state->picture = g_steal_pointer(&work->picture);
    state->library = g_steal_pointer(&work->library);
    self->must_load = error != NULL;
    self->must_run = state->picture && state->library;
    if (!self->must_run)
      show(self, NULL);
    change |= APP_CHANGE_INPUTS | APP_CHANGE_RESULT | APP_CHANGE_SELECTION;
  }
  advance(self);
  announce(self, change);
}

static gboolean match(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->result = mosaic_pipeline_run(work->pipeline, work->document, task, error);
  if (work->wants_stand_in && g_error_matches(*error, MOSAIC_ERROR, MOSAIC_ERROR_LIMIT))
    work->result = mosaic_pipeline_stand_in(work->pipeline, work->document, task, NULL);
  return !*error;
}

static void finish_matching(gpointer owner, gpointer data, const GError *error) {
  AppSession *self = owner;
  Work *work = data;
  AppChange change = APP_CHANGE_STATUS;
  if (end_job(self, error) && work->result) {
    self->must_run = error || mosaic_document_changes(work->document, app_session_document(self));
    g_clear_pointer(&self->state.finished, mosaic_result_unref);
    self->state.finished = mosaic_result_ref(work->result);
    show(self, work->result);
    /* A setting may have called for the photos' heads, and so for a library that knows them. */
    if (!error && self->state.library != mosaic_result_library(work->result)) {
      g_clear_pointer(&self->state.library, mosaic_library_unref);
      self->state.library = mosaic_library_ref(mosaic_result_library(work->result));
      change |= APP_CHANGE_INPUTS;
    }
    /* Straightening makes another picture of the same file. */
    if (!error && self->state.picture != mosaic_result_main_picture(work->result)) {
      g_clear_pointer(&self->state.picture, mosaic_picture_unref);
      self->state.picture = mosaic_picture_ref(mosaic_result_main_picture(work->result));
      change |= APP_CHANGE_INPUTS;
    }
    g_free(self->state.remarks);
    self->state.remarks = self->remarks->len ? g_strdup(self->remarks->str) : NULL;
    change |= APP_CHANGE_RESULT | APP_CHANGE_SELECTION;
  }
  advance(self);
  announce(self, change);
}

static gboolean rank(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  work->ranking = mosaic_pipeline_rank(work->pipeline, work->result, work->cell, APP_ALTERNATIVES, task, error);
  if (work->ranking)
    mosaic_result_spare_heads(work->result, work->cell, work->ranking);
  return work->ranking != NULL;
}

static void finish_ranking(gpointer owner, gpointer data, const GError *error) {
  AppSession *self = owner;
  Work *work = data;
  if (end_job(self, NULL) && work->cell == app_session_selected(self) && !self->state.alternatives)
    self->state.alternatives =
        error ? g_array_new(FALSE, FALSE, sizeof(MosaicPlacement)) : g_steal_pointer(&work->ranking);
  advance(self);
  announce(self, APP_CHANGE_SELECTION);
}

static gboolean refill(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return (work->refilled = mosaic_pipeline_refill(work->pipeline, work->result, task, error)) != NULL;
}

static void finish_refilling(gpointer owner, gpointer data, const GError *error) {
  AppSession *self = owner;
  Work *work = data;
  if (!end_job(self, NULL) || app_session_failed(self, _("Could Not Refill"), error)) {
    advance(self);
    return;
  }
  int cells = mosaic_result_gone_count(work->result);
  g_autofree char *message =
      g_strdup_printf(NGETTEXT("%d cell was refilled.", "%d cells were refilled.", cells), cells);
  app_session_change(self, g_steal_pointer(&work->refilled), APP_NO_GESTURE);
  app_session_tell(self, message);
}

static const AppJobKind refilling = {refill, finish_refilling, clear_work, .size = sizeof(Work)};
static const AppJobKind loading = {load, finish_loading, clear_work, .size = sizeof(Work), .counts = TRUE};
static const AppJobKind matching = {match, finish_matching, clear_work, .size = sizeof(Work), .is_routine = TRUE};
static const AppJobKind ranking = {rank, finish_ranking, clear_work, .size = sizeof(Work), .is_routine = TRUE};

typedef struct {
  AppSession *session;
  MosaicResult *result;
} Preview;

/* It comes before its job's end, and the job keeps the session alive. */
static gboolean show_preview(gpointer data) {
  Preview *preview = data;
  AppSession *self = preview->session;
  gint64 now = g_get_monotonic_time();
  if (!self->job_superseded && now >= self->preview_due) {
    self->preview_due = now + PREVIEW_INTERVAL * G_TIME_SPAN_MILLISECOND;
    /* A draft's photos are not the library's, so no cell of it can be worked on. */
    gboolean had_selection = self->selection != NULL;
    if (self->must_load)
      g_clear_pointer(&self->selection, g_free);
    show(self, preview->result);
    announce(self, APP_CHANGE_RESULT | (had_selection && !self->selection ? APP_CHANGE_SELECTION : 0));
  }
  mosaic_result_unref(preview->result);
  return G_SOURCE_REMOVE;
}

static void on_preview(MosaicResult *unfinished, gpointer session) {
  Preview preview = {session, mosaic_result_ref(unfinished)};
  g_idle_add_full(G_PRIORITY_DEFAULT, show_preview, g_memdup2(&preview, sizeof preview), g_free);
}

static void on_remark(AppSession *self, const char *message, gboolean warning) {
  g_string_append_printf(self->remarks, "%s%s", self->remarks->len ? "\n" : "", message);
}

static void on_notice(AppSession *self, const char *message, gboolean warning) {
  if (warning)
    app_session_tell(self, message);
}

static void forget_job(AppSession *self, AppJob *job) {
  g_ptr_array_remove(self->jobs, job);
}

AppJob *app_session_run(AppSession *self, const AppJobKind *kind, gpointer owner, gconstpointer work) {
  int threads = mosaic_settings_integer(app_session_settings(self), MOSAIC_SETTING_THREADS);
  AppJob *job = app_job_start(kind, owner, work, threads);
  /* Matching runs at every turn of a slider, so its remarks go beside the settings and interrupt nobody. */
  GCallback listener = kind == &matching ? G_CALLBACK(on_remark) : G_CALLBACK(on_notice);
  g_signal_connect_object(job, "notice", listener, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(job, "finished", G_CALLBACK(forget_job), self, G_CONNECT_SWAPPED);
  g_ptr_array_add(self->jobs, job);
  if (self->stopped)
    app_job_cancel(job);
  g_signal_emit(self, job_signal, 0, job);
  return job;
}

static void use_pipeline(AppSession *self, const AppJobKind *kind, MosaicStage reads, Work work) {
  work.pipeline = self->pipeline;
  work.document = mosaic_document_copy(app_session_document(self));
  self->job_reads = reads;
  self->job_superseded = FALSE;
  self->job = app_session_run(self, kind, self, &work);
}

/* Starts whatever is due next, if the pipeline is free. */
static void advance(AppSession *self) {
  if (self->job || self->pause || self->stopped || self->state.problem)
    return;
  if (self->must_load) {
    self->preview_due = 0;
    use_pipeline(self, &loading, INPUT_STAGES, (Work){.forgets = self->must_forget});
    self->must_forget = FALSE;
  } else if (self->must_run) {
    g_string_truncate(self->remarks, 0);
    self->preview_due = g_get_monotonic_time() + FIRST_PREVIEW * G_TIME_SPAN_MILLISECOND;
    /* A plan that already shows the new look is replaced in one go, or the mosaic would flicker under a slider. */
    const MosaicResult *shown = self->state.result;
    if (shown && mosaic_result_is_finished(shown) &&
        !mosaic_document_changes(mosaic_result_document(shown), app_session_document(self)))
      self->preview_due = G_MAXINT64;
    use_pipeline(self, &matching, ~STYLE_STAGES, (Work){.wants_stand_in = !self->state.finished});
  } else if (self->must_refill) {
    self->must_refill = FALSE;
    use_pipeline(self, &refilling, ~0, (Work){.result = mosaic_result_ref(self->state.finished)});
  } else if (app_session_selected(self) >= 0 && !self->state.alternatives) {
    Work work = {.result = mosaic_result_ref(self->state.result), .cell = app_session_selected(self)};
    use_pipeline(self, &ranking, ~STYLE_STAGES, work);
  }
}

static void end_pause(gpointer data) {
  AppSession *self = data;
  self->pause = 0;
  advance(self);
}

static void supersede_job(AppSession *self) {
  self->job_superseded = TRUE;
  if (self->job)
    app_job_cancel(self->job);
}

static void follow(AppSession *self, MosaicStage stages) {
  if (stages & self->job_reads)
    supersede_job(self);
  if (stages & ~(STYLE_STAGES | MOSAIC_STAGE_SWAPS))
    g_clear_pointer(&self->state.alternatives, g_array_unref);
  set_problem(self, NULL);
  self->must_refill = FALSE;
  self->must_load |= (stages & INPUT_STAGES) != 0;
  self->must_run = self->state.picture && self->state.library;
  g_clear_handle_id(&self->pause, g_source_remove);
  /* A new look is drawn from the present plan first; matching again would take the cores from it. */
  if (self->state.result && stages & MOSAIC_STAGE_LOOK && stages & MOSAIC_STAGE_SAMPLES)
    self->pause = g_timeout_add_once(LOOK_HEAD_START, end_pause, self);
  show(self, self->state.result);
  advance(self);
  announce(self, APP_CHANGE_DOCUMENT | APP_CHANGE_RESULT | APP_CHANGE_STATUS | APP_CHANGE_SELECTION);
}

void app_session_start(AppSession *self, MosaicDocument *document) {
  /* What waits for this mosaic must not get the next. */
  while (self->waiting.length > 0)
    release_waiter(self);
  g_autoptr(MosaicDocument) earlier = mosaic_document_of_plan(document);
  if (earlier && mosaic_document_changes(earlier, document)) {
    app_history_start(&self->state.history, g_steal_pointer(&earlier));
    app_history_record(&self->state.history, document, APP_NO_GESTURE, 0);
  } else {
    app_history_start(&self->state.history, document);
  }
  self->must_forget = TRUE;
  g_clear_pointer(&self->state.finished, mosaic_result_unref);
  g_clear_pointer(&self->state.picture, mosaic_picture_unref);
  g_clear_pointer(&self->state.library, mosaic_library_unref);
  g_clear_pointer(&self->state.remarks, g_free);
  show(self, NULL);
  g_clear_pointer(&self->selection, g_free);
  follow(self, ~0);
  announce(self, APP_CHANGE_INPUTS);
}

void app_session_change(AppSession *self, MosaicDocument *document, int gesture) {
  MosaicStage stages = mosaic_document_changes(app_session_document(self), document);
  const MosaicSettings *settings = app_session_settings(self);
  gboolean same_choices = TRUE;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    same_choices &= mosaic_value_equal(settings->given[id], mosaic_document_settings(document)->given[id]);
  if (!stages && same_choices) {
    mosaic_document_free(document);
    return;
  }
  app_history_record(&self->state.history, document, gesture, g_get_monotonic_time());
  follow(self, stages);
}

static void travel(AppSession *self, gboolean (*step)(AppHistory *)) {
  const MosaicDocument *before = app_session_document(self);
  if (step(&self->state.history))
    follow(self, mosaic_document_changes(before, app_session_document(self)));
}

void app_session_undo(AppSession *self) {
  travel(self, app_history_undo);
}

void app_session_redo(AppSession *self) {
  travel(self, app_history_redo);
}

void app_session_retry(AppSession *self) {
  self->must_forget = TRUE;
  follow(self, INPUT_STAGES);
}

void app_session_refill(AppSession *self) {
  const MosaicResult *result = app_session_settled_result(self);
  self->must_refill = result && mosaic_result_gone_count(result) > 0;
  advance(self);
}

void app_session_stop(AppSession *self) {
  self->stopped = self->job_superseded = TRUE;
  for (guint i = 0; i < self->jobs->len; i++)
    app_job_cancel(self->jobs->pdata[i]);
  release_waiters(self);
}

gboolean app_session_is_writing(AppSession *self) {
  gboolean writing = self->waiting.length > 0;
  for (guint i = 0; i < self->jobs->len; i++)
    writing |= app_job_kind(self->jobs->pdata[i])->writes;
  return writing;
}

const AppState *app_session_state(AppSession *self) {
  return &self->state;
}

const MosaicDocument *app_session_document(AppSession *self) {
  return self->state.history.present;
}

const MosaicSettings *app_session_settings(AppSession *self) {
  return mosaic_document_settings(self->state.history.present);
}

gboolean app_session_is_draft(AppSession *self) {
  return self->is_draft;
}

gboolean app_session_is_busy(AppSession *self) {
  return (self->must_load || self->must_run) && !self->state.problem;
}

MosaicResult *app_session_settled_result(AppSession *self) {
  return self->must_load || self->must_run ? NULL : self->state.result;
}

void app_session_select(AppSession *self, int cell) {
  if (cell >= 0 && (self->must_load || cell == app_session_selected(self)))
    return;
  g_free(self->selection);
  self->selection = cell >= 0 ? mosaic_result_cell_name(self->state.result, cell) : NULL;
  g_clear_pointer(&self->state.alternatives, g_array_unref);
  advance(self);
  announce(self, APP_CHANGE_SELECTION);
}

int app_session_selected(AppSession *self) {
  MosaicResult *result = self->state.result;
  return result && self->selection ? mosaic_result_find_cell(result, self->selection) : -1;
}

void app_session_tell(AppSession *self, const char *message) {
  g_signal_emit(self, message_signal, 0, message);
}

void app_session_tell_error(AppSession *self, const GError *error) {
  g_autofree char *message = app_error_text(error);
  app_session_tell(self, message);
}

gboolean app_session_failed(AppSession *self, const char *heading, const GError *error) {
  g_autofree char *message = error ? app_error_text(error) : NULL;
  if (error && !app_error_is_cancel(error) && !self->stopped)
    g_signal_emit(self, failure_signal, 0, heading, message);
  return error != NULL;
}

void app_session_report_saving(AppSession *self, const char *path, const GError *error) {
  g_autofree char *name = app_file_name(path), *message = g_strdup_printf(_("Saved “%s”"), name);
  if (!app_session_failed(self, _("Could Not Save"), error))
    app_session_tell(self, message);
}

static void app_session_finalize(GObject *object) {
  AppSession *self = APP_SESSION(object);
  AppState *state = &self->state;
  g_clear_handle_id(&self->pause, g_source_remove);
  app_history_clear(&state->history);
  g_clear_pointer(&state->picture, mosaic_picture_unref);
  g_clear_pointer(&state->library, mosaic_library_unref);
  g_clear_pointer(&state->result, mosaic_result_unref);
  g_clear_pointer(&state->finished, mosaic_result_unref);
  g_clear_pointer(&state->alternatives, g_array_unref);
  g_free(state->problem);
  g_free(state->remarks);
  g_free(self->selection);
  g_ptr_array_unref(self->jobs);
  g_string_free(self->remarks, TRUE);
  mosaic_pipeline_free(self->pipeline);
  G_OBJECT_CLASS(app_session_parent_class)->finalize(object);
}

static guint new_signal(const char *name, GType argument) {
  return g_signal_new(name, APP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, argument);
}

static void app_session_class_init(AppSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_session_finalize;
  changed_signal = new_signal("changed", G_TYPE_UINT);
  job_signal = new_signal("job", APP_TYPE_JOB);
  message_signal = new_signal("message", G_TYPE_STRING);
  failure_signal = g_signal_new("failure", APP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                                G_TYPE_STRING, G_TYPE_STRING);
  new_signal("exported", G_TYPE_STRING);
}

static void app_session_init(AppSession *self) {
  self->pipeline = mosaic_pipeline_new(&(MosaicPipelineOptions){.preview = on_preview, .data = self});
  self->jobs = g_ptr_array_new();
  self->remarks = g_string_new(NULL);
  app_history_start(&self->state.history, mosaic_document_new());
}

AppSession *app_session_new(void) {
  return g_object_new(APP_TYPE_SESSION, NULL);
}

static void follow_source(AppSession *self, AppChange change, AppSession *source) {
  if (change & APP_CHANGE_RESULT && source->state.result) {
    show(self, source->state.result);
    announce(self, APP_CHANGE_RESULT);
  }
}

AppSession *app_session_new_draft(AppSession *source) {
  AppSession *self = app_session_new();
  self->stopped = self->is_draft = TRUE;
  app_history_start(&self->state.history, mosaic_document_copy(app_session_document(source)));
  follow_source(self, APP_CHANGE_RESULT, source);
  g_signal_connect_object(source, "changed", G_CALLBACK(follow_source), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self, "message", G_CALLBACK(app_session_tell), source, G_CONNECT_SWAPPED);
  return self;
}
