/* The matching jobs that the benchmark times. */
#pragma once

#include "start.h"

#include "match/rules.h"
#include "support/jobs.h"

typedef enum {
  TILES_PHOTOS,
  TILES_DERIVED,
  TILES_NOISE,
  /* These are matched with a style's own defaults. */
  TILES_TEXTURE,
  TILES_ALBUM,
  TILES_BURST, /* as an album, but all photos are nearly the first */
} TileKind;

typedef struct {
  const char *name;
  TileKind kind;
  int photos; /* at most, for plain photos and the texture style; the other kinds are made up to it */
  double picture_scale;
  int cell, detail;
  int repeat_addition;
  const char *shape;
  int size_steps;
  MosaicScheme scheme;
} Workload;

/* It ends with an entry that has no name. */
extern const Workload workloads[];

const Workload *workload_find(const char *name);

/* Noise, or a penalty that outweighs any likeness. */
gboolean workload_defeats_pruning(const Workload *workload);

/* Its style's, or else CIE76. */
MosaicMetric workload_metric(const Workload *workload);
MosaicRules workload_rules(const Workload *workload);
Jobs *workload_jobs(const Workload *workload, MosaicMetric metric, BenchInputs inputs, GError **error);
