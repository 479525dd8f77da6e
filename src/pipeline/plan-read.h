/* The member `plan` of a project. */
#pragma once

#include "pipeline/project-reader.h"
#include "pipeline/saved-plan.h"

/* Fills the document's saved plan, which has its basis already. */
gboolean mosaic_read_plan(const MosaicProjectReader *reader, JsonNode *plan);
