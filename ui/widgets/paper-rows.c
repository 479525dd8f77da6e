#include "widgets/paper-rows.h"

#include "model/edits.h"
#include "model/paper.h"
#include "widgets/helpers.h"
#include "widgets/setting-row.h"

/* The list has "no size" first, then the usual papers, and last "another". */
typedef struct {
  AppSession *session;
  AdwComboRow *list;
  GtkWidget *field, *turn;
  GtkToggleButton *upright, *wide;
  guint other;
  gboolean showing;
} Rows;

static void show(GObject *list) {
  Rows *rows = g_object_get_data(list, "rows");
  gboolean has_size = mosaic_settings_is_given(app_session_settings(rows->session), MOSAIC_SETTING_PRINT);
  const AppPaper *paper = app_paper_in_use(rows->session);
  guint unlisted = has_size ? rows->other : 0;
  rows->showing = TRUE;
  adw_combo_row_set_selected(rows->list, paper ? (guint)(paper - app_papers()) + 1 : unlisted);
  gtk_toggle_button_set_active(app_paper_is_wide(rows->session) ? rows->wide : rows->upright, TRUE);
  gtk_widget_set_sensitive(rows->turn, has_size);
  rows->showing = FALSE;
}

static void on_chosen(Rows *rows) {
  guint position = adw_combo_row_get_selected(rows->list);
  if (rows->showing)
    return;
  if (position == 0)
    app_set_paper(rows->session, NULL, NULL);
  else if (position < rows->other)
    app_choose_paper(rows->session, &app_papers()[position - 1]);
  else
    gtk_widget_grab_focus(rows->field);
}

static void on_turned(Rows *rows) {
  if (!rows->showing)
    app_turn_paper(rows->session, gtk_toggle_button_get_active(rows->wide));
}

static void make_list(Rows *rows) {
  g_autoptr(GtkStringList) labels = gtk_string_list_new((const char *[]){_("As the picture"), NULL});
  for (const AppPaper *paper = app_papers(); paper->size; paper++)
    gtk_string_list_take(labels, app_paper_label(paper));
  rows->other = g_list_model_get_n_items(G_LIST_MODEL(labels));
  gtk_string_list_append(labels, _("Another size"));
  rows->list = g_object_new(ADW_TYPE_COMBO_ROW, "name", "paper", "title", _("Paper or screen"), "model", labels,
                            "use-subtitle", TRUE, NULL);
  g_signal_connect_swapped(rows->list, "notify::selected", G_CALLBACK(on_chosen), rows);
}

static void make_turn(Rows *rows) {
  rows->upright = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Upright"), NULL);
  rows->wide = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Wide"), "group", rows->upright, NULL);
  GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(buttons), "linked");
  gtk_box_append(buttons, GTK_WIDGET(rows->upright));
  gtk_box_append(buttons, GTK_WIDGET(rows->wide));
  rows->turn = GTK_WIDGET(app_text_row_new(_("Way up"), NULL));
  adw_action_row_add_suffix(ADW_ACTION_ROW(rows->turn), GTK_WIDGET(buttons));
  g_signal_connect_swapped(rows->wide, "toggled", G_CALLBACK(on_turned), rows);
}

void app_paper_rows_add(AdwPreferencesGroup *group, AppSession *session, GtkWidget *added[APP_PAPER_ROW_COUNT]) {
  Rows *rows = g_new0(Rows, 1);
  make_list(rows);
  make_turn(rows);
  rows->field = app_setting_row_new(session, MOSAIC_SETTING_PRINT);
  g_object_set_data_full(G_OBJECT(rows->list), "rows", rows, g_free);
  rows->session = app_follow(rows->list, session, G_CALLBACK(show));
  show(G_OBJECT(rows->list));
  GtkWidget *in_order[] = {GTK_WIDGET(rows->list), rows->field, rows->turn};
  for (int i = 0; i < APP_PAPER_ROW_COUNT; i++)
    adw_preferences_group_add(group, added[i] = in_order[i]);
}
