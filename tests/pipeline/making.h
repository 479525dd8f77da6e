/* A mosaic from settings as they are typed. */
#pragma once

#include "pipeline/workshop.h"

#include "mosaic.h"
#include "pipeline/result.h"

/* `settings` is like "style=natural columns=12". It fails the test if there is no mosaic. */
MosaicResult *make_mosaic(const char *main, const char *photos, const char *settings, MosaicTask *task);
