#include "widgets/photo-choice.h"

#include "model/choice.h"
#include "model/edits.h"
#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/setting-row.h"

enum { INDENT = 18 };

struct _AppPhotoChoice {
  AdwBin parent;
  AdwPreferencesGroup *group;
  GtkWidget *screenshots, *small, *folders_row, *years_row;
  GtkBox *folders, *years;
  AppSession *session;
  AppChoice choice;
  gboolean outdated, surveying, showing;
};

G_DEFINE_FINAL_TYPE(AppPhotoChoice, app_photo_choice, ADW_TYPE_BIN)

typedef struct {
  MosaicDocument *document;
  MosaicLibrary *library;
  MosaicResult *result;
  AppChoice choice;
} Work;

static void on_toggled(AppPhotoChoice *self, GtkCheckButton *button) {
  if (self->showing || !app_session_state(self->session)->library)
    return;
  gboolean is_year = gtk_widget_get_parent(GTK_WIDGET(button)) == GTK_WIDGET(self->years);
  int place = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "place"));
  AppTick *tick = &g_array_index(is_year ? self->choice.years : self->choice.folders, AppTick, place);
  tick->is_ticked = gtk_check_button_get_active(button);
  if (is_year)
    app_tick_years(self->session, self->choice.years);
  else
    app_tick_folder(self->session, tick->folder, tick->is_ticked);
}

static char *name_of(const AppTick *tick) {
  if (tick->folder)
    return app_file_name(tick->folder);
  return tick->year ? g_strdup_printf("%d", tick->year) : g_strdup(_("No date"));
}

static GtkWidget *add_button(AppPhotoChoice *self, GtkBox *box, guint place) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0, "margin-start", 6, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, NULL);
  g_object_set_data(G_OBJECT(button), "place", GUINT_TO_POINTER(place));
  g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
  gtk_box_append(box, button);
  return button;
}

/* The buttons stay, so that the one that was just ticked keeps the focus. */
static void show_ticks(AppPhotoChoice *self, GtkWidget *row, GtkBox *box, const GArray *ticks) {
  guint count = ticks ? ticks->len : 0;
  gtk_widget_set_visible(row, count > 0);
  GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(box));
  for (guint i = 0; i < count; i++, button = gtk_widget_get_next_sibling(button)) {
    const AppTick *tick = &g_array_index(ticks, AppTick, i);
    g_autofree char *name = name_of(tick), *text = g_strdup_printf("%s (%'d)", name, tick->photos);
    button = button ? button : add_button(self, box, i);
    GtkLabel *label = GTK_LABEL(gtk_check_button_get_child(GTK_CHECK_BUTTON(button)));
    if (!g_str_equal(gtk_label_get_label(label), text)) {
      gtk_label_set_label(label, text);
      app_set_accessible_name(button, text);
    }
    gtk_widget_set_margin_start(button, INDENT * tick->depth);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(button), tick->is_ticked);
  }
  for (GtkWidget *next; button; button = next) {
    next = gtk_widget_get_next_sibling(button);
    gtk_box_remove(box, button);
  }
}

/* It takes over the title. */
static void show_offer(GtkWidget *row, int count, char *title) {
  gtk_widget_set_visible(row, count > 0);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), title);
  g_free(title);
}

static void show_choice(AppPhotoChoice *self) {
  AppChoice choice = self->choice;
  self->showing = TRUE;
  show_ticks(self, self->folders_row, self->folders, choice.folders);
  show_ticks(self, self->years_row, self->years, choice.years);
  self->showing = FALSE;
  show_offer(self->screenshots, choice.screenshots,
             g_strdup_printf(NGETTEXT("%d screenshot", "%d screenshots", choice.screenshots), choice.screenshots));
  show_offer(self->small, choice.small,
             g_strdup_printf(
                 NGETTEXT("%d photo is too small for the print", "%d photos are too small for the print", choice.small),
                 choice.small));
}

static gboolean survey(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  if (work->library)
    work->choice = app_choice_survey(work->document, work->library, work->result);
  return TRUE;
}

static void clear_work(gpointer data) {
  Work *work = data;
  mosaic_document_free(work->document);
  g_clear_pointer(&work->library, mosaic_library_unref);
  g_clear_pointer(&work->result, mosaic_result_unref);
  app_choice_clear(&work->choice);
}

static void update(AppPhotoChoice *self);

/* One that is behind would take back a tick that was just made. */
static void finish_survey(gpointer owner, gpointer data, const GError *error) {
  AppPhotoChoice *self = owner;
  Work *work = data;
  self->surveying = FALSE;
  if (!self->outdated && gtk_widget_get_root(GTK_WIDGET(self))) {
    AppChoice earlier = self->choice;
    self->choice = work->choice;
    work->choice = earlier;
    show_choice(self);
  }
  update(self);
}

static void update(AppPhotoChoice *self) {
  static const AppJobKind kind = {survey, finish_survey, clear_work, .size = sizeof(Work)};
  if (!self->outdated || self->surveying || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->outdated = FALSE;
  self->surveying = TRUE;
  const AppState *state = app_session_state(self->session);
  Work work = {.document = mosaic_document_copy(app_session_document(self->session)),
               .library = state->library ? mosaic_library_ref(state->library) : NULL,
               .result = state->result ? mosaic_result_ref(state->result) : NULL};
  app_job_start(&kind, self, &work, 1);
}

static void on_session_changed(AppPhotoChoice *self, AppChange change) {
  self->outdated |= (change & (APP_CHANGE_INPUTS | APP_CHANGE_STATUS)) != 0;
  update(self);
}

static void leave_out_screenshots(AppPhotoChoice *self) {
  app_set_text(self->session, MOSAIC_SETTING_SKIP_SCREENSHOTS, "yes", NULL);
}

static void leave_out_small(AppPhotoChoice *self) {
  app_set_number(self->session, MOSAIC_SETTING_MIN_PHOTO_SIZE, self->choice.tile_pixels);
}

void app_photo_choice_attach(AppPhotoChoice *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(on_session_changed));
  self->outdated = TRUE;
  show_choice(self);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting_chooses_photos(id))
      adw_preferences_group_add(self->group, app_setting_row_new(session, id));
}

static void app_photo_choice_finalize(GObject *object) {
  app_choice_clear(&APP_PHOTO_CHOICE(object)->choice);
  G_OBJECT_CLASS(app_photo_choice_parent_class)->finalize(object);
}

static void app_photo_choice_class_init(AppPhotoChoiceClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_photo_choice_finalize;
  APP_TEMPLATE("widgets/photo-choice.ui");
  APP_CHILD(AppPhotoChoice, group);
  APP_CHILD(AppPhotoChoice, screenshots);
  APP_CHILD(AppPhotoChoice, small);
  APP_CHILD(AppPhotoChoice, folders_row);
  APP_CHILD(AppPhotoChoice, folders);
  APP_CHILD(AppPhotoChoice, years_row);
  APP_CHILD(AppPhotoChoice, years);
  APP_CALLBACK(update);
  APP_CALLBACK(leave_out_screenshots);
  APP_CALLBACK(leave_out_small);
}

static void app_photo_choice_init(AppPhotoChoice *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
