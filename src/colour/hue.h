/* Turning a colour's HSV hue. */
#pragma once

#include <stdint.h>

/* Keeps saturation and value. `degrees` is 0–359. */
void mosaic_turn_hue(const uint8_t rgb[3], int degrees, uint8_t turned[3]);
