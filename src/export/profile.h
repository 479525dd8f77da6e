/* Converting to a profile. */
#pragma once

#include "mosaic/profile.h"

/* The checks of opening one, which alone are quick. */
gboolean mosaic_profile_check(const char *path, gboolean *is_cmyk, GError **error);

GBytes *mosaic_profile_bytes(const MosaicProfile *profile);
gboolean mosaic_profile_is_cmyk(const MosaicProfile *profile);

/* From sRGB in `bands`, three or four. RGB keeps its bands and its alpha. CMYK takes three and gives four, with 0 for
 * no ink. */
void mosaic_profile_convert(const MosaicProfile *profile, const guint8 *from, int bands, int count, guint8 *to);
