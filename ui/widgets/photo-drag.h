/* Dragging a photo of the library onto a cell. */
#pragma once

#include "mosaic.h"

#include <gtk/gtk.h>

typedef struct {
  MosaicLibrary *library; /* a reference */
  int photo;
} AppDraggedPhoto;

#define APP_TYPE_DRAGGED_PHOTO (app_dragged_photo_get_type())
GType app_dragged_photo_get_type(void);

/* Fills in what is dragged from `widget`, with a borrowed library; FALSE if there is nothing. */
typedef gboolean (*AppPhotoToDrag)(gpointer owner, GtkWidget *widget, AppDraggedPhoto *photo);

/* A drag from `widget` brings the mosaic into view. The owner outlives the widget. */
void app_let_photo_be_dragged(GtkWidget *widget, AppPhotoToDrag photo_of, gpointer owner);
