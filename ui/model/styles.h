/* The styles that can be chosen, and a preview of each: a close-up of the main picture's subject, as a small mosaic of
 * some of the photos. */
#pragma once

#include "model/session.h"

#include <gdk/gdk.h>

#define APP_STYLE_COUNT MOSAIC_STYLE_CLASSIC

/* One step of undo. It also resets the classic switch, and the settings that would hide the style's look. */
void app_choose_style(AppSession *session, MosaicStyleId style);

/* The previews are made on one thread, and only while the mosaic is not being worked on. It emits "changed". */
#define APP_TYPE_STYLE_PREVIEWS (app_style_previews_get_type())
G_DECLARE_FINAL_TYPE(AppStylePreviews, app_style_previews, APP, STYLE_PREVIEWS, GObject)

AppStylePreviews *app_style_previews_new(AppSession *session);

/* NULL while there is none of the present main picture. */
GdkTexture *app_style_preview(AppStylePreviews *self, MosaicStyleId style);
