#include "widgets/photo-drag.h"

static AppDraggedPhoto *copy_photo(const AppDraggedPhoto *photo) {
  mosaic_library_ref(photo->library);
  return g_memdup2(photo, sizeof *photo);
}

static void free_photo(AppDraggedPhoto *photo) {
  mosaic_library_unref(photo->library);
  g_free(photo);
}

G_DEFINE_BOXED_TYPE(AppDraggedPhoto, app_dragged_photo, copy_photo, free_photo)

typedef struct {
  AppPhotoToDrag photo_of;
  gpointer owner;
} Origin;

static GdkContentProvider *prepare(GtkDragSource *source, double x, double y, const Origin *origin) {
  GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
  AppDraggedPhoto photo;
  if (!origin->photo_of(origin->owner, widget, &photo))
    return NULL;
  g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(widget);
  g_autoptr(GdkPaintable) icon = gdk_paintable_get_current_image(live);
  /* Beside the pointer, so that the cell stays in sight. */
  gtk_drag_source_set_icon(source, icon, -12, -12);
  return gdk_content_provider_new_typed(APP_TYPE_DRAGGED_PHOTO, &photo);
}

static void show_mosaic(GtkWidget *widget) {
  gtk_widget_activate_action(widget, "win.page", "s", "mosaic");
}

void app_let_photo_be_dragged(GtkWidget *widget, AppPhotoToDrag photo_of, gpointer owner) {
  GtkDragSource *source = gtk_drag_source_new();
  Origin *origin = g_memdup2(&(Origin){photo_of, owner}, sizeof(Origin));
  g_object_set_data_full(G_OBJECT(source), "origin", origin, g_free);
  g_signal_connect(source, "prepare", G_CALLBACK(prepare), origin);
  g_signal_connect_swapped(source, "drag-begin", G_CALLBACK(show_mosaic), widget);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
}
