#include "colour/hue.h"

#include <glib.h>

void mosaic_turn_hue(const uint8_t rgb[3], int degrees, uint8_t turned[3]) {
  int red = rgb[0], green = rgb[1], blue = rgb[2];
  int top = MAX(red, MAX(green, blue)), span = top - MIN(red, MIN(green, blue));
  /* Hues are in degrees times the span, so that all of this is exact. */
  int sixth = 60 * span, circle = 6 * sixth;
  int hue = top == red     ? circle + 60 * (green - blue)
            : top == green ? 2 * sixth + 60 * (blue - red)
                           : 4 * sixth + 60 * (red - green);
  for (int band = 0; band < 3; band++) {
    int from_primary = span > 0 ? (hue + degrees * span + circle - 2 * band * sixth) % circle : 0;
    int fall = CLAMP(MIN(from_primary, circle - from_primary) - sixth, 0, sixth);
    turned[band] = (uint8_t)(top - (fall + 30) / 60);
  }
}
