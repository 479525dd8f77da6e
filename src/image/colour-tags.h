/* Colours that a file gives by numbers, in place of an ICC profile. */
#pragma once

#include "formats/vips-bridge.h"

typedef enum { MOSAIC_CURVE_SRGB, MOSAIC_CURVE_POWER, MOSAIC_CURVE_PQ, MOSAIC_CURVE_HLG } MosaicCurve;

#define MOSAIC_CHROMATICITIES 8

/* All zeros mean sRGB. */
typedef struct {
  MosaicCurve curve;
  double power;                                 /* from samples to light */
  double chromaticities[MOSAIC_CHROMATICITIES]; /* x and y of white, red, green and blue */
  gboolean is_limited_range;                    /* black is 16 and white 235, of 256 */
} MosaicColourTags;

/* From the code points of ITU-T H.273. One that is unknown means what sRGB has. */
MosaicColourTags mosaic_colour_tags_from_code_points(int primaries, int transfer);

gboolean mosaic_colour_tags_are_hdr(const MosaicColourTags *tags);

/* Or so nearly that viewers show them as sRGB. The range is not looked at. */
gboolean mosaic_colour_tags_are_srgb(const MosaicColourTags *tags);

/* From full-range grey or RGB of 8 or 16 bits, with or without alpha, to 8-bit sRGB. NULL on failure. */
VipsImage *mosaic_colour_tags_apply(const MosaicColourTags *tags, VipsImage *image);
