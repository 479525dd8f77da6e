/* The engine's errors in the window's words: they name its controls, and never a flag. */
#pragma once

#include "mosaic.h"

char *app_error_text(const GError *error);
