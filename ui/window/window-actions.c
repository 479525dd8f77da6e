/* The "win.*" actions, which buttons, menus and keys share. */
#include "window/window-private.h"

#include "model/edits.h"
#include "model/inputs.h"
#include "model/preferences.h"
#include "views/export-dialog.h"
#include "views/help-window.h"
#include "widgets/chooser.h"

static AppCanvas *canvas_of(AppWindow *self) {
  return app_mosaic_view_canvas(self->mosaic_view);
}

static void on_project_chosen(gpointer self, const char *const *paths) {
  app_window_leave(self, paths[0]);
}

static void on_picture_chosen(gpointer self, const char *const *paths) {
  app_set_main_picture(APP_WINDOW(self)->session, paths[0]);
}

static void on_photos_chosen(gpointer self, const char *const *paths) {
  app_set_photos(APP_WINDOW(self)->session, paths);
}

static void on_more_photos_chosen(gpointer self, const char *const *paths) {
  app_add_photos(APP_WINDOW(self)->session, paths);
}

static void on_library_place_chosen(gpointer self, const char *const *paths) {
  if (app_session_state(APP_WINDOW(self)->session)->library)
    app_save_library(APP_WINDOW(self)->session, paths[0]);
}

typedef struct {
  const char *name;
  AppAsk what;
  const char *title;
  AppChosen chosen;
} Question;

static const Question questions[] = {
    {"open", APP_ASK_PROJECT, N_("Open a Project"), on_project_chosen},
    {"choose-picture", APP_ASK_PICTURE, N_("Choose the Main Picture"), on_picture_chosen},
    {"choose-folder", APP_ASK_FOLDERS, N_("Choose a Folder of Photos"), on_photos_chosen},
    {"open-library", APP_ASK_LIBRARY, N_("Open a Library"), on_photos_chosen},
    {"add-folder", APP_ASK_FOLDERS, N_("Choose a Folder of Photos"), on_more_photos_chosen},
    {"add-photos", APP_ASK_PHOTOS, N_("Add Photos"), on_more_photos_chosen},
    {"add-library", APP_ASK_LIBRARY, N_("Open a Library"), on_more_photos_chosen},
};

static void ask(AppWindow *self, GVariant *parameter, GAction *action) {
  const Question *question = g_object_get_data(G_OBJECT(action), "question");
  app_ask_to_open(self, question->what, _(question->title), question->chosen);
}

static void open_recent(AppWindow *self, GVariant *path) {
  app_window_leave(self, g_variant_get_bytestring(path));
}

static void forget_recent(AppWindow *self, GVariant *path) {
  app_forget_project(g_variant_get_bytestring(path));
}

static void export(AppWindow *self) {
  g_autofree char *name = app_project_title(self->project);
  app_export_dialog_show(GTK_WINDOW(self), self->session, name);
}

static void save_library(AppWindow *self) {
  app_ask_to_save(self, _("Save the Library"), _("Photos"), ".mil", on_library_place_chosen);
}

static void clear_photos(AppSession *session) {
  app_set_photos(session, (const char *[]){NULL});
}

static void zoom_in(AppWindow *self) {
  app_canvas_zoom(canvas_of(self), APP_ZOOM_STEP);
}

static void zoom_out(AppWindow *self) {
  app_canvas_zoom(canvas_of(self), 1 / APP_ZOOM_STEP);
}

static void zoom_to_fit(AppWindow *self) {
  app_canvas_fit(canvas_of(self));
}

static void zoom_to_cell(AppWindow *self) {
  app_canvas_frame_cell(canvas_of(self), app_session_selected(self->session), 1);
}

static void deselect(AppWindow *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(canvas_of(self))))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(canvas_of(self)));
  app_session_select(self->session, -1);
  g_object_set(canvas_of(self), "marked-photo", -1, "edit-cells", FALSE, "edit-focus", FALSE, "edit-frame", FALSE,
               NULL);
}

static void toggle_pin(AppSession *session) {
  int cell = app_session_selected(session);
  app_set_pinned(session, cell, !app_is_pinned(session, cell));
}

static void toggle_large(AppSession *session) {
  int cell = app_session_selected(session);
  app_set_large(session, cell, !app_is_large(session, cell));
}

static void exclude(AppSession *session) {
  int photo = app_selected_photo(session);
  app_set_excluded(session, mosaic_result_library(app_session_state(session)->result), &photo, 1, TRUE);
}

static void show_page(AppWindow *self, GVariant *name) {
  adw_view_stack_set_visible_child_name(self->pages, g_variant_get_string(name, NULL));
}

static void find_photo(AppWindow *self, GVariant *parameter) {
  int photo = g_variant_get_int32(parameter);
  g_object_set(canvas_of(self), "marked-photo", photo, NULL);
  if (photo >= 0) {
    adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->mosaic_pages));
    app_canvas_fit(canvas_of(self));
  }
}

static void search(AppWindow *self) {
  adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->library_view));
  app_library_view_start_search(self->library_view);
}

/* What must be so for an action to be enabled. */
typedef enum {
  NEEDS_NOTHING = 0,
  NEEDS_PAST = 1 << 0,
  NEEDS_FUTURE = 1 << 1,
  NEEDS_INPUTS = 1 << 2,
  NEEDS_LIBRARY = 1 << 3,
  NEEDS_LAGGING_LIBRARY = 1 << 4,
  NEEDS_MOSAIC = 1 << 5,
  NEEDS_CELL = 1 << 6,
  NEEDS_EDITS = 1 << 7,
  NEEDS_GONE_PHOTOS = 1 << 8,
  NEEDS_STALE_PLAN = 1 << 9,
} Needs;

typedef struct {
  const char *name;
  GCallback callback; /* takes the window or its session, then any parameter */
  gboolean takes_session;
  Needs needs;
  const char *parameter_type;
} Command;

#define ON_WINDOW(function) G_CALLBACK(function), FALSE
#define ON_SESSION(function) G_CALLBACK(function), TRUE

static const Command commands[] = {
    {"open-recent", ON_WINDOW(open_recent), NEEDS_NOTHING, "ay"},
    {"forget-recent", ON_WINDOW(forget_recent), NEEDS_NOTHING, "ay"},
    {"sample", ON_SESSION(app_use_sample), NEEDS_NOTHING, NULL},
    {"save", ON_WINDOW(app_window_save), NEEDS_INPUTS, NULL},
    {"save-as", ON_WINDOW(app_window_save_as), NEEDS_INPUTS, NULL},
    {"export", ON_WINDOW(export), NEEDS_MOSAIC, NULL},
    {"help", ON_WINDOW(app_help_window_show), NEEDS_NOTHING, NULL},
    {"undo", ON_SESSION(app_session_undo), NEEDS_PAST, NULL},
    {"redo", ON_SESSION(app_session_redo), NEEDS_FUTURE, NULL},
    {"retry", ON_SESSION(app_session_retry), NEEDS_NOTHING, NULL},
    {"refill", ON_SESSION(app_session_refill), NEEDS_GONE_PHOTOS, NULL},
    {"match-again", ON_SESSION(app_match_again), NEEDS_STALE_PLAN, NULL},
    {"save-library", ON_WINDOW(save_library), NEEDS_LIBRARY, NULL},
    {"clear-photos", ON_SESSION(clear_photos), NEEDS_LIBRARY, NULL},
    {"prepare-photos", ON_SESSION(app_prepare_photos_again), NEEDS_LAGGING_LIBRARY, NULL},
    {"search", ON_WINDOW(search), NEEDS_LIBRARY, NULL},
    {"page", ON_WINDOW(show_page), NEEDS_NOTHING, "s"},
    {"zoom-in", ON_WINDOW(zoom_in), NEEDS_MOSAIC, NULL},
    {"zoom-out", ON_WINDOW(zoom_out), NEEDS_MOSAIC, NULL},
    {"zoom-fit", ON_WINDOW(zoom_to_fit), NEEDS_MOSAIC, NULL},
    {"zoom-to-cell", ON_WINDOW(zoom_to_cell), NEEDS_CELL, NULL},
    {"deselect", ON_WINDOW(deselect), NEEDS_MOSAIC, NULL},
    {"pin", ON_SESSION(toggle_pin), NEEDS_CELL, NULL},
    {"enlarge", ON_SESSION(toggle_large), NEEDS_CELL, NULL},
    {"exclude", ON_SESSION(exclude), NEEDS_CELL, NULL},
    {"find-photo", ON_WINDOW(find_photo), NEEDS_MOSAIC, "i"},
    {"restore-cells", ON_SESSION(app_restore_cells), NEEDS_EDITS, NULL},
};

static Needs needs_met(AppSession *session) {
  const AppState *state = app_session_state(session);
  const MosaicDocument *document = app_session_document(session);
  gboolean lacks_photos = state->result && mosaic_result_gone_count(state->result) > 0 && !state->problem;
  return (state->history.past.length ? NEEDS_PAST : 0) | (state->history.future.length ? NEEDS_FUTURE : 0) |
         (mosaic_document_has_subject(document) || mosaic_document_has_photos(document) ||
                  mosaic_document_edited_shape(document)
              ? NEEDS_INPUTS
              : 0) |
         (state->library ? NEEDS_LIBRARY : 0) | (app_photos_lag_settings(session) ? NEEDS_LAGGING_LIBRARY : 0) |
         (state->result ? NEEDS_MOSAIC : 0) | (app_selected_photo(session) != MOSAIC_NO_PHOTO ? NEEDS_CELL : 0) |
         (mosaic_document_has_turned_cells(document) ? NEEDS_EDITS : 0) | (lacks_photos ? NEEDS_GONE_PHOTOS : 0) |
         (state->plan_is_stale ? NEEDS_STALE_PLAN : 0);
}

static GSimpleAction *find_action(AppWindow *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void app_window_update_actions(AppWindow *self) {
  Needs met = needs_met(self->session);
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_simple_action_set_enabled(find_action(self, commands[i].name), !(commands[i].needs & ~met));
  gboolean pinned = met & NEEDS_CELL && app_is_pinned(self->session, app_session_selected(self->session));
  g_simple_action_set_state(find_action(self, "pin"), g_variant_new_boolean(pinned));
  gboolean large = met & NEEDS_CELL && app_is_large(self->session, app_session_selected(self->session));
  g_simple_action_set_state(find_action(self, "enlarge"), g_variant_new_boolean(large));
}

static void add_command(AppWindow *self, const Command *command) {
  const GVariantType *type = command->parameter_type ? G_VARIANT_TYPE(command->parameter_type) : NULL;
  g_autoptr(GSimpleAction) action =
      g_str_equal(command->name, "pin") || g_str_equal(command->name, "enlarge")
          ? g_simple_action_new_stateful(command->name, type, g_variant_new_boolean(FALSE))
          : g_simple_action_new(command->name, type);
  g_signal_connect_swapped(action, "activate", command->callback,
                           command->takes_session ? (gpointer)self->session : self);
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void app_window_add_actions(AppWindow *self) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    add_command(self, &commands[i]);
  for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
    add_command(self, &(Command){questions[i].name, ON_WINDOW(ask), NEEDS_NOTHING, NULL});
    g_object_set_data(G_OBJECT(find_action(self, questions[i].name)), "question", (gpointer)&questions[i]);
  }
  static const char *const switches[] = {"compare",   "show-grid",  "edit-cells", "edit-focus",
                                         "focus-box", "edit-frame", "soft-proof"};
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
    g_autoptr(GPropertyAction) action = g_property_action_new(switches[i], canvas_of(self), switches[i]);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
  }
}
