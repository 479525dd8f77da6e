/* The map and the statistics of a finished result. */
#pragma once

#include "pipeline/result.h"

gboolean mosaic_map_save(const MosaicResult *result, const char *path, MosaicTask *task, GError **error);

typedef struct {
  int threads;
  double render_seconds, total_seconds;
} MosaicRunFacts;

gboolean mosaic_stats_save(const MosaicResult *result, MosaicRunFacts facts, const char *path, GError **error);
