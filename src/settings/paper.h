/* Sizes and lengths as people type them. */
#pragma once

#include "mosaic/settings.h"

/* Reads `60x90cm`, `24 × 36 IN`, `61x91,4cm` or `A1`. A size such as `1920x1080px` stays in pixels. */
gboolean mosaic_paper_parse(const char *text, MosaicPaper *paper);
gboolean mosaic_paper_is_in_pixels(const char *text);

/* Reads `3mm`, `0,5 cm` or `0.125in`. A bare number is millimetres. */
gboolean mosaic_length_parse(const char *text, double *millimetres);

/* A text for the size that `text` meant in a project of version 1. */
char *mosaic_paper_from_version_1(const char *text);
