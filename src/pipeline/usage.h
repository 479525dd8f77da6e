/* Which photos can be seen in a result. A photo counts as used only in a cell that lies whole in the output. */
#pragma once

#include "pipeline/result.h"

int mosaic_result_count_used(const MosaicResult *result);
