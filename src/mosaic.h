/* The engine, as both programs see it. A document says what to make, a pipeline turns it into a result, and a result
 * can be drawn, exported or saved as a project. */
#pragma once

#include "backends.h"
#include "base/error.h"
#include "base/i18n.h"
#include "base/limits.h"
#include "base/output-file.h"
#include "demo/demo.h"
#include "export/export.h"
#include "formats/shapes.h"
#include "library/colours.h"
#include "library/decode.h"
#include "library/library.h"
#include "library/variants.h"
#include "pipeline/overwriting.h"
#include "pipeline/pipeline.h"
#include "pipeline/project.h"
#include "pipeline/reports.h"
#include "pipeline/usage.h"
#include "render/lines.h"
#include "settings/focus-text.h"
#include "settings/settings.h"
