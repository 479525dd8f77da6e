/* The engine, as both programs see it: they include nothing else of it. A document says what to make, a pipeline turns
 * it into a result, and a result can be drawn, exported or saved as a project. */
#pragma once

#include "mosaic/base.h"
#include "mosaic/document.h"
#include "mosaic/i18n.h"
#include "mosaic/library.h"
#include "mosaic/picture.h"
#include "mosaic/pipeline.h"
#include "mosaic/profile.h"
#include "mosaic/result.h"
#include "mosaic/settings.h"
#include "mosaic/shape.h"
#include "mosaic/tiles.h"
