/* Sizes and lengths as people type them. */
#pragma once

#include "mosaic/settings.h"

/* Reads `3mm`, `0,5 cm` or `0.125in`. A bare number is millimetres. */
gboolean mosaic_length_parse(const char *text, double *millimetres);

/* A text for the size that `text` meant in a project of version 1. */
char *mosaic_paper_from_version_1(const char *text);
