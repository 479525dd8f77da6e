/* The value of the focus setting: `none`, or any of `faces` and boxes `X,Y,W,H`, parted by semicolons. */
#pragma once

#include "mosaic/settings.h"

/* What was typed, as mosaic_focus_format writes it, or NULL. */
const char *mosaic_focus_tidy(const char *text);
