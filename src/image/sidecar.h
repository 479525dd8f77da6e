/* The XMP file beside a photo, in which a photo manager notes a rotation without touching the photo. */
#pragma once

#include <glib.h>

gboolean mosaic_is_sidecar_name(const char *name);

/* `a.jpg.xmp` or else `a.xmp` for `a.jpg`, or NULL if there is neither. */
char *mosaic_sidecar_find(const char *photo);

/* The orientation, 1–8, that replaces the photo's own, or 0 if no sidecar gives one. */
int mosaic_sidecar_orientation(const char *photo);
