/* Moves sRGB pixels through CIELAB. */
#pragma once

#include "colour/distance.h"

/* Adds `shift` to each of `count` packed RGB pixels. What leaves sRGB gives up some colour to keep its light and shade.
 */
void mosaic_shift_colours(uint8_t *pixels, int count, MosaicColour shift);
