/* The focus: a switch for the faces, and a row for each box. The boxes themselves are edited on the canvas. */
#include "widgets/setting-row.h"

#include "model/focus.h"
#include "widgets/helpers.h"

typedef struct {
  AdwActionRow *faces_row;
  GtkSwitch *faces;
  GPtrArray *box_rows;
} Parts;

static Parts *parts_of(AppControl *control) {
  return g_object_get_data(G_OBJECT(control->row), "parts");
}

static void free_parts(gpointer parts) {
  g_ptr_array_unref(((Parts *)parts)->box_rows);
  g_free(parts);
}

/* It also weighs the cells, but only where photos are shared out among them. */
static gboolean has_effect(const MosaicSettings *settings) {
  return mosaic_settings_number(settings, MOSAIC_SETTING_RELIGHT) > 0 || mosaic_settings_show_all(settings) ||
         mosaic_settings_number(settings, MOSAIC_SETTING_MAX_USES) > 0 ||
         mosaic_settings_number(settings, MOSAIC_SETTING_USE_ALL);
}

static char *describe_focus(const MosaicSettings *settings, const AppFocus *focus) {
  guint boxes = focus->boxes->len;
  if ((focus->on_faces || boxes > 0) && !has_effect(settings))
    return g_strdup(_("Needs relighting"));
  if (boxes == 0)
    return g_strdup(focus->on_faces ? _("Faces") : _("None"));
  return g_strdup_printf(focus->on_faces ? NGETTEXT("Faces and %u box", "Faces and %u boxes", boxes)
                                         : NGETTEXT("%u box", "%u boxes", boxes),
                         boxes);
}

/* NULL until they have been looked for. */
static char *describe_faces(const MosaicResult *result, const AppFocus *focus) {
  if (!result || !mosaic_result_faces(result))
    return NULL;
  guint count = mosaic_result_faces(result)->len;
  if (count > 0)
    return g_strdup_printf(NGETTEXT("%u found", "%u found", count), count);
  if (!mosaic_can_find_heads())
    return g_strdup(_("Finding them needs the face model"));
  return g_strdup(focus->on_faces && focus->boxes->len == 0 ? _("None found, so detail counts instead")
                                                            : _("None found"));
}

static void remove_box(AppControl *control, GtkWidget *button) {
  guint index;
  if (!g_ptr_array_find(parts_of(control)->box_rows, gtk_widget_get_ancestor(button, ADW_TYPE_ACTION_ROW), &index))
    return;
  /* The keyboard's place would be lost with the last row. */
  if (index + 1 == parts_of(control)->box_rows->len)
    gtk_widget_grab_focus(GTK_WIDGET(parts_of(control)->faces));
  app_remove_focus_box(control->session, index);
}

static void add_box_row(AppControl *control) {
  int index = (int)parts_of(control)->box_rows->len;
  g_autofree char *title = g_strdup_printf(_("Box %d"), index + 1);
  g_autofree char *removal = g_strdup_printf(_("Remove Box %d"), index + 1);
  AdwActionRow *row = app_text_row_new(title, NULL);
  g_object_set(row, "activatable", TRUE, "tooltip-text", _("Select it, to move it with the arrow keys"), NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "i", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.focus-box");
  GtkWidget *button = app_icon_button_new("user-trash-symbolic", removal);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_box), control);
  adw_action_row_add_suffix(row, button);
  adw_expander_row_add_row(ADW_EXPANDER_ROW(control->row), GTK_WIDGET(row));
  adw_expander_row_set_expanded(ADW_EXPANDER_ROW(control->row), TRUE);
  g_ptr_array_add(parts_of(control)->box_rows, row);
}

static void list_boxes(AppControl *control, const GArray *boxes) {
  GPtrArray *rows = parts_of(control)->box_rows;
  while (rows->len > boxes->len)
    adw_expander_row_remove(ADW_EXPANDER_ROW(control->row), g_ptr_array_steal_index(rows, rows->len - 1));
  while (rows->len < boxes->len)
    add_box_row(control);
  for (guint i = 0; i < boxes->len; i++) {
    MosaicRect box = g_array_index(boxes, MosaicRect, i);
    /* Translators: a box's width and height, and where its top left corner is. */
    g_autofree char *place = g_strdup_printf(_("%d × %d pixels at %d, %d"), box.width, box.height, box.x, box.y);
    app_row_set_subtitle(rows->pdata[i], place);
  }
}

static void show_focus(AppControl *control, MosaicValue value) {
  const MosaicSettings *settings = app_session_settings(control->session);
  g_auto(AppFocus) focus = app_focus_of(settings);
  g_autofree char *summary = describe_focus(settings, &focus);
  g_autofree char *faces = describe_faces(app_session_state(control->session)->result, &focus);
  if (!g_str_equal(summary, adw_expander_row_get_subtitle(ADW_EXPANDER_ROW(control->row))))
    adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(control->row), summary);
  app_row_set_subtitle(parts_of(control)->faces_row, faces);
  gtk_switch_set_active(parts_of(control)->faces, focus.on_faces);
  list_boxes(control, focus.boxes);
}

static void on_switched(AppControl *control) {
  if (!control->showing)
    app_focus_on_faces(control->session, gtk_switch_get_active(parts_of(control)->faces));
}

void app_control_make_focus(AppControl *control) {
  control->row = control->input = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _(control->setting->label), NULL);
  control->show = show_focus;
  GtkWidget *draw = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Draw"), "action-name", "win.edit-focus",
                                 "tooltip-text", _("Draw Focus Boxes"), "valign", GTK_ALIGN_CENTER, NULL);
  GtkBox *actions = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(actions, control->reset);
  gtk_box_append(actions, draw);
  adw_expander_row_add_action(ADW_EXPANDER_ROW(control->row), GTK_WIDGET(actions));

  Parts *parts = g_new(Parts, 1);
  *parts = (Parts){app_text_row_new(_("Faces"), NULL), g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL),
                   g_ptr_array_new()};
  g_object_set_data_full(G_OBJECT(control->row), "parts", parts, free_parts);
  app_set_accessible_name(parts->faces, _("Focus on Faces"));
  g_signal_connect_swapped(parts->faces, "notify::active", G_CALLBACK(on_switched), control);
  adw_action_row_add_suffix(parts->faces_row, GTK_WIDGET(parts->faces));
  adw_action_row_set_activatable_widget(parts->faces_row, GTK_WIDGET(parts->faces));
  adw_expander_row_add_row(ADW_EXPANDER_ROW(control->row), GTK_WIDGET(parts->faces_row));
}
