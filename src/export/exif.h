/* Exif that holds only a resolution, for the formats that have no exact place of their own for one. */
#pragma once

#include <glib.h>

/* A TIFF header and one directory, without the heading that a JPEG puts before them. */
GBytes *mosaic_exif_of_resolution(double dpi);
