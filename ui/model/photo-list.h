/* The photos that the library view shows, as a list with a selection. It is worked out in the background, and makes an
 * item only when asked for one. It emits "changed" each time that it has caught up. */
#pragma once

#include "model/session.h"

#include <gtk/gtk.h>

typedef enum {
  APP_PHOTOS_ALL,
  APP_PHOTOS_MOST_USED,
  APP_PHOTOS_UNUSED,
  APP_PHOTOS_SIMILAR,
  APP_PHOTOS_EXCLUDED,
  APP_PHOTOS_SCREENSHOTS,
  APP_PHOTOS_SMALL,
} AppPhotoFilter;

typedef struct {
  int photo, uses;
  gboolean excluded;
} AppListedPhoto;

#define APP_TYPE_PHOTO_LIST (app_photo_list_get_type())
G_DECLARE_FINAL_TYPE(AppPhotoList, app_photo_list, APP, PHOTO_LIST, GObject)

AppPhotoList *app_photo_list_new(AppSession *session);

/* `text` is looked for in names, whatever its case. */
void app_photo_list_search(AppPhotoList *self, AppPhotoFilter filter, const char *text);

/* The library that the list's photos are in, or NULL. It may be a moment behind the session's. */
MosaicLibrary *app_photo_list_library(AppPhotoList *self);
/* NULL past the end. */
const AppListedPhoto *app_photo_list_get(AppPhotoList *self, guint position);
/* The selected photos, as int. */
GArray *app_photo_list_selected(AppPhotoList *self);
