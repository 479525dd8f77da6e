/* Grey and sepia. Both keep a colour's luminance. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { MOSAIC_TONE_COLOUR, MOSAIC_TONE_GREY, MOSAIC_TONE_SEPIA } MosaicTone;

/* Changes sRGB pixels of three bands, or of four, whose alpha stays. */
void mosaic_tone_apply(MosaicTone tone, uint8_t *pixels, size_t count, int bands);
