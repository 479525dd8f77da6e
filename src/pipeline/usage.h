/* Which photos can be seen in a result. A photo counts as used only in a cell that lies whole in the output. */
#pragma once

#include "pipeline/result.h"

/* By photo, the number of such cells. Free it with g_free. */
int *mosaic_result_count_whole_uses(const MosaicResult *result);
int mosaic_result_count_used(const MosaicResult *result);

/* Translated: "N of M photos used", and why any are left out. */
char *mosaic_result_describe_usage(const MosaicResult *result);
