/* Errors, as the engine reports them. */
#pragma once

#include "mosaic/base.h"
