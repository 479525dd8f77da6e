/* Text for people. */
#pragma once

#include "mosaic/i18n.h"
