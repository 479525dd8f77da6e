/* Values as earlier releases stored them. */
#pragma once

#include "mosaic/settings.h"

/* A text for the value that `text` meant in a project of version 1, which took some numbers that are ambiguous. */
char *mosaic_value_from_version_1(const MosaicSetting *setting, const char *text);
