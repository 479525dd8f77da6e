/* How many of the photos the mosaic uses, counted in the background. It emits "changed" when it has more to say. */
#pragma once

#include "model/session.h"

#define APP_TYPE_USAGE (app_usage_get_type())
G_DECLARE_FINAL_TYPE(AppUsage, app_usage, APP, USAGE, GObject)

AppUsage *app_usage_new(AppSession *session);

/* As mosaic_result_describe_usage, of the last finished mosaic; NULL if there is none. */
const char *app_usage_text(AppUsage *self);
