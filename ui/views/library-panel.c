#include "views/library-panel.h"

#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/photo-choice.h"
#include "widgets/setting-row.h"
#include "widgets/thumbnail.h"

enum { LISTED_SKIPS = 20, SWATCH_SIDE = 32 };

/* What the panel's lists are about. */
typedef struct {
  MosaicLibrary *library;
  MosaicPicture *picture;
  GArray *colours;
} Work;

struct _AppLibraryPanel {
  AdwBin parent;
  AdwPreferencesGroup *library, *tiles, *colours_group, *skipped_group;
  AppPhotoChoice *choice;
  GtkListBox *colours, *skipped;
  AppSession *session;
  gboolean outdated, surveying;
};

G_DEFINE_FINAL_TYPE(AppLibraryPanel, app_library_panel, ADW_TYPE_BIN)

static void describe(AdwPreferencesGroup *group, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_preferences_group_set_description(group, markup);
}

static GtkWidget *new_colour_row(const MosaicMissingColour *colour) {
  g_autofree char *name = app_capitalise(colour->name);
  /* xgettext: c-format */
  g_autofree char *share = g_strdup_printf(_("%.0f%% of the main picture"), MAX(100 * colour->share, 1));
  AdwActionRow *row = app_text_row_new(name, share);
  g_autoptr(MosaicPicture) pixel = mosaic_picture_new(1, 1, 3);
  memcpy(pixel->pixels, colour->rgb, sizeof colour->rgb);
  AppThumbnail *swatch = app_thumbnail_new(SWATCH_SIDE);
  g_object_set(swatch, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
  app_thumbnail_show_picture(swatch, pixel);
  adw_action_row_add_prefix(row, GTK_WIDGET(swatch));
  return GTK_WIDGET(row);
}

static void list_colours(AppLibraryPanel *self, const GArray *colours) {
  gtk_widget_set_visible(GTK_WIDGET(self->colours_group), colours != NULL);
  if (!colours)
    return;
  describe(self->colours_group, colours->len > 0 ? _("Add photos in these colours for a closer likeness")
                                                 : _("The photos have every colour that the main picture needs"));
  app_list_box_clear(self->colours);
  for (guint i = 0; i < colours->len; i++)
    gtk_list_box_append(self->colours, new_colour_row(&g_array_index(colours, MosaicMissingColour, i)));
  gtk_widget_set_visible(GTK_WIDGET(self->colours), colours->len > 0);
}

static void list_skipped(AppLibraryPanel *self, const GArray *skips) {
  gtk_widget_set_visible(GTK_WIDGET(self->skipped_group), skips && skips->len > 0);
  if (!skips || skips->len == 0)
    return;
  g_autofree char *summary = mosaic_skips_summary(&g_array_index(skips, MosaicSkip, 0), skips->len);
  describe(self->skipped_group, summary);
  app_list_box_clear(self->skipped);
  /* The causes that most deserve a look come first. */
  int listed = 0;
  for (MosaicSkipCause cause = 0; cause < MOSAIC_SKIP_CAUSE_COUNT; cause++)
    for (guint i = 0; i < skips->len && listed < LISTED_SKIPS; i++) {
      const MosaicSkip *skip = &g_array_index(skips, MosaicSkip, i);
      if (skip->cause != cause)
        continue;
      g_autofree char *name = app_file_name(skip->path), *path = mosaic_printable(skip->path);
      g_autofree char *why = app_capitalise(mosaic_skip_cause_text(cause));
      AdwActionRow *row = app_text_row_new(name, why);
      app_row_keep_to_one_line(row);
      gtk_widget_set_tooltip_text(GTK_WIDGET(row), path);
      gtk_list_box_append(self->skipped, GTK_WIDGET(row));
      listed++;
    }
}

static gboolean survey(gpointer data, MosaicTask *task, GError **error) {
  Work *work = data;
  return (work->colours = mosaic_library_missing_colours(work->library, work->picture, task, error)) != NULL;
}

static void clear_work(gpointer data) {
  Work *work = data;
  mosaic_library_unref(work->library);
  mosaic_picture_unref(work->picture);
  g_clear_pointer(&work->colours, g_array_unref);
}

static void update(AppLibraryPanel *self);

static void finish_survey(gpointer owner, gpointer work, const GError *error) {
  AppLibraryPanel *self = owner;
  self->surveying = FALSE;
  list_colours(self, ((Work *)work)->colours);
  update(self);
}

static void update(AppLibraryPanel *self) {
  static const AppJobKind kind = {survey, finish_survey, clear_work, .size = sizeof(Work)};
  if (!self->outdated || self->surveying || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->outdated = FALSE;
  const AppState *state = app_session_state(self->session);
  g_autofree char *count = app_photo_count(state->library ? mosaic_library_count(state->library) : 0);
  describe(self->library, count);
  list_skipped(self, state->library ? mosaic_library_skipped(state->library) : NULL);
  self->surveying = state->library && state->picture;
  if (self->surveying)
    app_session_run(
        self->session, &kind, self,
        &(Work){.library = mosaic_library_ref(state->library), .picture = mosaic_picture_ref(state->picture)});
  else
    list_colours(self, NULL);
}

static void on_session_changed(AppLibraryPanel *self, AppChange change) {
  self->outdated |= (change & APP_CHANGE_INPUTS) != 0;
  update(self);
}

void app_library_panel_attach(AppLibraryPanel *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(on_session_changed));
  self->outdated = TRUE;
  app_photo_choice_attach(self->choice, session);
  list_colours(self, NULL);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++)
    if (mosaic_setting(id)->group == MOSAIC_GROUP_PHOTOS && !mosaic_setting_chooses_photos(id))
      adw_preferences_group_add(self->tiles, app_setting_row_new(session, id));
}

static void app_library_panel_class_init(AppLibraryPanelClass *class) {
  g_type_ensure(APP_TYPE_PHOTO_CHOICE);
  APP_TEMPLATE("views/library-panel.ui");
  APP_CHILD(AppLibraryPanel, library);
  APP_CHILD(AppLibraryPanel, choice);
  APP_CHILD(AppLibraryPanel, tiles);
  APP_CHILD(AppLibraryPanel, colours_group);
  APP_CHILD(AppLibraryPanel, colours);
  APP_CHILD(AppLibraryPanel, skipped_group);
  APP_CHILD(AppLibraryPanel, skipped);
  APP_CALLBACK(update);
}

static void app_library_panel_init(AppLibraryPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
