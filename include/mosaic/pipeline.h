/* From a document to a result. A pipeline keeps each stage, and repeats only those that a change reaches. One thread at
 * a time uses it. After a failure or a cancellation it still has the stages that were finished. */
#pragma once

#include "mosaic/document.h"

typedef struct MosaicPipeline MosaicPipeline;

/* Any member may be left zero. */
typedef struct {
  /* A typed hold or exclusion whose cell or photo is missing is an error, and not passed over with a warning. */
  gboolean strict;
  /* The document's saved plan is used whatever the settings are, and it is an error if it no longer fits. */
  gboolean never_match;
  /* The file that will be exported. One that cannot hold the mosaic is refused without waiting for the library. */
  const char *output;
  /* Called when every check has passed and the long work is about to start. It may stop the run with an error. */
  gboolean (*prepared)(const MosaicResult *unfinished, MosaicTask *task, gpointer data, GError **error);
  /* Shows the plan as it fills, from any thread, at most 20 times a second. The callee may keep a reference. */
  void (*preview)(MosaicResult *unfinished, gpointer data);
  gpointer data;
} MosaicPipelineOptions;

MosaicPipeline *mosaic_pipeline_new(const MosaicPipelineOptions *options);
void mosaic_pipeline_free(MosaicPipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicPipeline, mosaic_pipeline_free)

/* The picture stands in for the file, for as long as documents name `path` as their main picture. Call it first. */
void mosaic_pipeline_provide_picture(MosaicPipeline *pipeline, const char *path, MosaicPicture *picture);

/* The next call reads every file again. */
void mosaic_pipeline_forget_inputs(MosaicPipeline *pipeline);

/* Each call returns a new reference, and takes the number of threads from the task. */

/* One input alone, for a document that may still lack the other. While many photos are read for one that has both, the
 * preview is shown drafts of the mosaic, each with a library of its own. */
MosaicPicture *mosaic_pipeline_picture(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error);
MosaicLibrary *mosaic_pipeline_library(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error);

/* Opens the inputs, lays out the grid and makes every check, but does not match: the result is unfinished. */
MosaicResult *mosaic_pipeline_prepare(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                      GError **error);

/* A saved plan that suits the document is never given up unasked: if its photos are gone their cells stay empty, and if
 * another input has changed under it, that is a MOSAIC_ERROR_STALE. */
MosaicResult *mosaic_pipeline_run(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                  GError **error);

/* A mosaic to show for a document whose rules cannot be met: its saved plan as that was made, or else one without
 * those rules. */
MosaicResult *mosaic_pipeline_stand_in(MosaicPipeline *pipeline, const MosaicDocument *document, MosaicTask *task,
                                       GError **error);

/* The result's document, with a saved plan in which the cells whose photos are gone have others. */
MosaicDocument *mosaic_pipeline_refill(MosaicPipeline *pipeline, const MosaicResult *result, MosaicTask *task,
                                       GError **error);

/* Up to `length` photos for a cell of a result, as MosaicPlacement, best first. Each is its best variant, and its cost
 * has no penalty. Excluded photos are left out. */
GArray *mosaic_pipeline_rank(MosaicPipeline *pipeline, const MosaicResult *result, int cell, int length,
                             MosaicTask *task, GError **error);

/* The processor and the graphics cards that can match. */
typedef struct {
  MosaicBackendKind kind;
  int index; /* what --device takes; −1 for the CPU, and for the line that says why there is no GPU */
  char *name;
  char *details; /* memory, cores and the like */
  char *problem; /* why it cannot be used, or NULL */
} MosaicDevice;

/* The CPU, then each GPU, as MosaicDevice. It may take a few tenths of a second. */
GPtrArray *mosaic_devices_list(void);

/* Runs a few made-up jobs on a usable device and on the reference. Fails unless every choice and cost is the same. */
gboolean mosaic_device_check(const MosaicDevice *device, MosaicTask *task, GError **error);
