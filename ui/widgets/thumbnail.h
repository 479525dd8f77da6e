/* A small picture that a worker thread draws. It is square, at least "side" wide, and may carry a badge.
 * "icon-name" stands in while there is no picture. */
#pragma once

#include "mosaic.h"

#include <gtk/gtk.h>

#define APP_TYPE_THUMBNAIL (app_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(AppThumbnail, app_thumbnail, APP, THUMBNAIL, GtkWidget)

AppThumbnail *app_thumbnail_new(int side);

/* Each does nothing if that is what it shows already. */

/* In the square crop that the settings give it. */
void app_thumbnail_show_photo(AppThumbnail *self, MosaicLibrary *library, int photo, const MosaicSettings *settings);
/* As it is in its cell. */
void app_thumbnail_show_tile(AppThumbnail *self, MosaicLibrary *library, MosaicPlacement placement);
void app_thumbnail_show_picture(AppThumbnail *self, MosaicPicture *picture);
void app_thumbnail_show_shape(AppThumbnail *self, const char *built_in_name);
void app_thumbnail_clear(AppThumbnail *self);

/* NULL: none. */
void app_thumbnail_set_badge(AppThumbnail *self, const char *text);
/* Its tooltip, and what a screen reader speaks. */
void app_thumbnail_set_name(AppThumbnail *self, const char *name);
