/* A main picture and photos to try the program with. They are painted here, the same each time. */
#pragma once

#include "base/task.h"

/* Their names within the folder. */
#define MOSAIC_DEMO_PICTURE "sample.jpg"
#define MOSAIC_DEMO_PHOTOS "sample-photos"

#define MOSAIC_DEMO_PHOTO_COUNT 720

/* Makes `folder` if need be, and writes the pictures that it lacks. No file is replaced. */
gboolean mosaic_demo_write(const char *folder, MosaicTask *task, GError **error);
