#include "views/paper-group.h"

#include "widgets/helpers.h"
#include "widgets/paper-rows.h"
#include "widgets/setting-row.h"

typedef struct {
  AppSession *session;
  AdwActionRow *tile_row;
  GtkLabel *tile, *advice;
  GtkWidget *advice_row, *proof_row;
} Parts;

static void update(GObject *group, AppChange change) {
  const Parts *parts = g_object_get_data(group, "parts");
  const MosaicResult *result = app_session_state(parts->session)->result;
  if (!(change & (APP_CHANGE_DOCUMENT | APP_CHANGE_RESULT)))
    return;
  double millimetres = result ? mosaic_result_tile_millimetres(result) : 0;
  g_autofree char *tile = g_strdup_printf("%.1f cm", millimetres / 10);
  g_autofree char *advice = result ? mosaic_result_advise(result) : NULL;
  gtk_label_set_label(parts->tile, tile);
  gtk_widget_set_visible(GTK_WIDGET(parts->tile_row), millimetres > 0);
  gtk_label_set_label(parts->advice, advice ? advice : "");
  gtk_widget_set_visible(parts->advice_row, advice != NULL);
  gtk_widget_set_visible(parts->proof_row,
                         mosaic_settings_is_given(app_session_settings(parts->session), MOSAIC_SETTING_PROFILE));
}

static void add_facts(AdwPreferencesGroup *group, Parts *parts) {
  parts->tile = g_object_new(GTK_TYPE_LABEL, "css-classes", (const char *[]){"dim-label", "numeric", NULL}, NULL);
  parts->tile_row = app_text_row_new(_("Each tile"), NULL);
  adw_action_row_add_suffix(parts->tile_row, GTK_WIDGET(parts->tile));
  adw_preferences_group_add(group, GTK_WIDGET(parts->tile_row));

  parts->advice =
      g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0f, "max-width-chars",
                   20, "css-classes", (const char *[]){"caption", "warning", "panel", NULL}, NULL);
  parts->advice_row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "activatable", FALSE, "child", parts->advice, NULL);
  adw_preferences_group_add(group, parts->advice_row);
}

static GtkWidget *new_proof_row(void) {
  AdwActionRow *row = app_text_row_new(_("Soft proof"), _("Show the colours that the paper can print"));
  GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "action-name", "win.soft-proof", "valign", GTK_ALIGN_CENTER, NULL);
  app_set_accessible_name(toggle, _("Soft proof"));
  adw_action_row_add_suffix(row, toggle);
  adw_action_row_set_activatable_widget(row, toggle);
  gtk_widget_set_name(GTK_WIDGET(row), "soft-proof");
  return GTK_WIDGET(row);
}

GtkWidget *app_paper_group_new(AppSession *session) {
  static const MosaicSettingId settings[] = {MOSAIC_SETTING_BORDER, MOSAIC_SETTING_CAPTION, MOSAIC_SETTING_FONT,
                                             MOSAIC_SETTING_PROFILE};
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Paper"), NULL);
  Parts *parts = g_new0(Parts, 1);
  g_object_set_data_full(G_OBJECT(group), "parts", parts, g_free);
  app_paper_rows_add(group, session, (GtkWidget *[APP_PAPER_ROW_COUNT]){0});
  add_facts(group, parts);
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    adw_preferences_group_add(group, app_setting_row_new(session, settings[i]));
  adw_preferences_group_add(group, parts->proof_row = new_proof_row());
  parts->session = app_follow(group, session, G_CALLBACK(update));
  update(G_OBJECT(group), APP_CHANGE_RESULT);
  return GTK_WIDGET(group);
}
