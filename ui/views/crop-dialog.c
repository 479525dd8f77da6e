#include "views/crop-dialog.h"

#include "model/inputs.h"
#include "widgets/crop-area.h"
#include "widgets/helpers.h"

struct _AppCropDialog {
  AdwWindow parent;
  AppCropArea *area;
  AppSession *session;
  int photo;
};

G_DEFINE_FINAL_TYPE(AppCropDialog, app_crop_dialog, ADW_TYPE_WINDOW)

static void crop(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppCropDialog *self = APP_CROP_DIALOG(widget);
  MosaicArea area = app_crop_area_get(self->area);
  app_crop_photo(self->session, self->photo, g_str_equal(action, "crop.apply") ? &area : NULL);
  gtk_window_close(GTK_WINDOW(self));
}

/* The photo's index means nothing in another library. */
static void on_session_changed(AppCropDialog *self, AppChange change) {
  if (change & APP_CHANGE_INPUTS)
    gtk_window_close(GTK_WINDOW(self));
}

void app_crop_dialog_show(GtkWindow *parent, AppSession *session, int photo) {
  AppCropDialog *self = g_object_new(APP_TYPE_CROP_DIALOG, "transient-for", parent, NULL);
  MosaicLibrary *library = app_session_state(session)->library;
  self->session = app_follow(self, session, G_CALLBACK(on_session_changed));
  self->photo = photo;
  app_crop_area_show(self->area, library, photo);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "crop.automatic",
                                mosaic_library_photo(library, photo)->cropped_by_hand);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->area));
  gtk_window_present(GTK_WINDOW(self));
}

static void app_crop_dialog_class_init(AppCropDialogClass *class) {
  g_type_ensure(APP_TYPE_CROP_AREA);
  APP_TEMPLATE("views/crop-dialog.ui");
  APP_CHILD(AppCropDialog, area);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "crop.apply", NULL, crop);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "crop.automatic", NULL, crop);
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void app_crop_dialog_init(AppCropDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
