/* The colour space of an output: sRGB, or that of a print shop's ICC profile. */
#pragma once

#include "base/picture.h"

/* Counted, never changed, and safe to use on many threads at once. */
typedef struct MosaicProfile MosaicProfile;

/* An RGB or a CMYK profile that colours can be converted to. With no path, sRGB. */
MosaicProfile *mosaic_profile_open(const char *path, GError **error);
MosaicProfile *mosaic_profile_ref(MosaicProfile *profile);
void mosaic_profile_unref(MosaicProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicProfile, mosaic_profile_unref)

/* The checks of opening one, which alone are quick. */
gboolean mosaic_profile_check(const char *path, gboolean *is_cmyk, GError **error);

GBytes *mosaic_profile_bytes(const MosaicProfile *profile);
gboolean mosaic_profile_is_cmyk(const MosaicProfile *profile);

/* From sRGB in `bands`, three or four. RGB keeps its bands and its alpha. CMYK takes three and gives four, with 0 for
 * no ink. */
void mosaic_profile_convert(const MosaicProfile *profile, const guint8 *from, int bands, int count, guint8 *to);

/* Changes an sRGB picture to what is left of it in the profile's colours. */
void mosaic_profile_proof(const MosaicProfile *profile, MosaicPicture *picture);
