/* A main picture and photos to try the program with. They are painted here, the same each time. */
#pragma once

#include "base/task.h"
#include "mosaic/library.h"

#define MOSAIC_DEMO_PHOTO_COUNT 720
