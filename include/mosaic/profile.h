/* The colour space of an output: sRGB, or that of a print shop's ICC profile. */
#pragma once

#include "mosaic/picture.h"

/* Counted, never changed, and safe to use on many threads at once. */
typedef struct MosaicProfile MosaicProfile;

/* An RGB or a CMYK profile that colours can be converted to. With no path, sRGB. */
MosaicProfile *mosaic_profile_open(const char *path, GError **error);
MosaicProfile *mosaic_profile_ref(MosaicProfile *profile);
void mosaic_profile_unref(MosaicProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicProfile, mosaic_profile_unref)

/* Changes an sRGB picture to what is left of it in the profile's colours. */
void mosaic_profile_proof(const MosaicProfile *profile, MosaicPicture *picture);
