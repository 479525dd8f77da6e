/* The matching jobs that the benchmark times. */
#pragma once

#include "match/rules.h"
#include "support/jobs.h"

typedef enum { TILES_PHOTOS, TILES_DERIVED, TILES_NOISE, TILES_VARIANTS } TileKind;

typedef struct {
  const char *name;
  TileKind kind;
  int photos; /* at most; derived and noise tiles are made up to it */
  double picture_scale;
  int cell, detail;
  int repeat_addition, min_distance;
  const char *shape;
  int size_steps;
} Workload;

/* It ends with an entry that has no name. */
extern const Workload workloads[];

/* Noise, or a penalty that outweighs any likeness. */
gboolean workload_defeats_pruning(const Workload *workload);

MosaicRules workload_rules(const Workload *workload);
Jobs *workload_jobs(const Workload *workload, MosaicMetric metric, const MosaicPicture *picture, MosaicLibrary *library,
                    GError **error);
