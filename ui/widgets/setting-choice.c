/* A list to choose from: the setting's own choices, the built-in shapes, or the graphics cards. */
#include "widgets/setting-row.h"

#include "model/edits.h"
#include "model/names.h"
#include "widgets/helpers.h"

static GtkStringList *labels_of(AppControl *control) {
  return GTK_STRING_LIST(adw_combo_row_get_model(ADW_COMBO_ROW(control->row)));
}

/* What each label stands for, as it would be typed. The strings are interned. */
static GPtrArray *texts_of(AppControl *control) {
  return g_object_get_data(G_OBJECT(control->row), "texts");
}

static void offer(AppControl *control, const char *text, const char *label) {
  control->showing = TRUE;
  gtk_string_list_splice(labels_of(control), texts_of(control)->len, 0, (const char *[]){label, NULL});
  g_ptr_array_add(texts_of(control), (gpointer)g_intern_string(text));
  control->showing = FALSE;
}

/* A value that is none of the choices gets a last line, for as long as it is in use. */
static void show_other(AppControl *control, const char *label) {
  guint count = texts_of(control)->len;
  const char *shown = gtk_string_list_get_string(labels_of(control), count);
  if (g_strcmp0(shown, label) != 0)
    gtk_string_list_splice(labels_of(control), count, shown != NULL, (const char *[]){label, NULL});
}

static void show_choice(AppControl *control, MosaicValue value) {
  const MosaicShape *edited =
      control->id == MOSAIC_SETTING_SHAPE ? mosaic_document_edited_shape(app_session_document(control->session)) : NULL;
  guint position = control->setting->choices ? (guint)value.number : 0;
  g_autofree char *other = NULL;
  if (edited)
    other = g_strdup(_("Custom"));
  else if (!control->setting->choices && value.text && !g_ptr_array_find(texts_of(control), value.text, &position))
    other = app_file_stem(value.text);
  if (other)
    show_other(control, other);
  adw_combo_row_set_selected(ADW_COMBO_ROW(control->row), other ? texts_of(control)->len : position);
  show_other(control, other);
}

static void on_selected(AppControl *control) {
  guint position = adw_combo_row_get_selected(ADW_COMBO_ROW(control->row));
  if (!control->showing && position < texts_of(control)->len)
    app_set_text(control->session, control->id, texts_of(control)->pdata[position], NULL);
}

static gboolean list_devices(gpointer devices, MosaicTask *task, GError **error) {
  *(GPtrArray **)devices = mosaic_devices_list();
  return TRUE;
}

static void offer_devices(gpointer row, gpointer work, const GError *error) {
  if (!gtk_widget_get_root(row))
    return;
  AppControl *control = g_object_get_data(row, "control");
  const GPtrArray *devices = *(GPtrArray **)work;
  for (guint i = 0; i < devices->len; i++) {
    const MosaicDevice *device = devices->pdata[i];
    g_autofree char *index = g_strdup_printf("%d", device->index);
    if (device->index >= 0 && !device->problem)
      offer(control, index, device->name);
    else if (device->problem && texts_of(control)->len == 1)
      app_row_set_subtitle(row, device->problem);
  }
  app_control_refresh(control);
}

static void clear_devices(gpointer devices) {
  g_ptr_array_unref(*(GPtrArray **)devices);
}

/* Asking wakes the graphics card, so it waits until the row is seen. */
static void ask_for_devices(GtkWidget *row) {
  static const AppJobKind kind = {list_devices, offer_devices, clear_devices, .size = sizeof(GPtrArray *)};
  g_signal_handlers_disconnect_by_func(row, ask_for_devices, NULL);
  app_job_start(&kind, row, &(GPtrArray *){NULL}, 1);
}

/* The row's arrow then stays in line with those of the others. */
static void add_before_value(GtkWidget *row, GtkWidget *widget) {
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), widget);
  gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(widget)), widget, NULL);
}

void app_control_make_choice(AppControl *control) {
  const MosaicSetting *setting = control->setting;
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  control->row = control->input = g_object_new(ADW_TYPE_COMBO_ROW, "title", _(setting->label), "model", labels, NULL);
  control->show = show_choice;
  g_object_set_data_full(G_OBJECT(control->row), "texts", g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
  add_before_value(control->row, control->reset);
  if (setting->choices) {
    add_before_value(control->row, app_control_make_automatic(control));
    /* These are too long to stand beside the title. */
    adw_combo_row_set_use_subtitle(ADW_COMBO_ROW(control->row), TRUE);
    for (const MosaicSettingChoice *choice = setting->choices; choice->name; choice++)
      offer(control, choice->name, _(choice->label));
  } else if (setting->type == MOSAIC_TYPE_SHAPE) {
    for (const char *const *name = mosaic_shape_names(); *name; name++) {
      g_autofree char *label = app_capitalise(_(*name));
      offer(control, *name, label);
    }
  } else {
    adw_combo_row_set_use_subtitle(ADW_COMBO_ROW(control->row), TRUE);
    offer(control, NULL, _("Automatic"));
    g_signal_connect(control->row, "map", G_CALLBACK(ask_for_devices), NULL);
  }
  g_signal_connect_swapped(control->row, "notify::selected", G_CALLBACK(on_selected), control);
}
