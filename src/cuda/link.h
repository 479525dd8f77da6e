/* The link to one GPU: its stream, its memory and the transfers. The first call that fails is remembered and all later
 * ones are skipped, so a sequence needs only one check, before it reads a result. */
#pragma once

#include "base/task.h"
#include "cuda/code.h"
#include "cuda/cuda.h"
#include "cuda/driver.h"
#include "cuda/kernels.h"

/* A download is at most this large. */
#define MOSAIC_GPU_INBOX_BYTES (sizeof(MosaicGpuEntry) * MOSAIC_GPU_MAX_SLOTS * MOSAIC_GPU_MAX_DEPTH + (1 << 16))

typedef struct {
  int index;
  MosaicGpu gpu;
  const MosaicGpuDriver *driver;
  MosaicGpuStatus status;
  MosaicGpuContext *context;
  MosaicGpuModule *modules[MOSAIC_GPU_CODE_COUNT];
  MosaicGpuFunction *kernels[MOSAIC_KERNEL_COUNT];
  MosaicGpuStream *stream;
  MosaicGpuEvent *mark;
  char *memory; /* the device's, kept from job to job */
  gsize memory_bytes;
  char *outbox, *inbox; /* pinned */
  gsize outbox_used;
} MosaicGpuLink;

/* For a GPU that mosaic_cuda_describe has found usable. */
void mosaic_gpu_open(MosaicGpuLink *link, int index, const MosaicGpu *gpu);
void mosaic_gpu_close(MosaicGpuLink *link);

/* Makes it the calling thread's GPU, which the calls below need. */
void mosaic_gpu_enter(MosaicGpuLink *link);

/* FALSE, with the cause, if any call has failed. */
gboolean mosaic_gpu_check(const MosaicGpuLink *link, GError **error);

/* How large `memory` can be made, leaving some for the desktop. */
gsize mosaic_gpu_available(MosaicGpuLink *link);
/* Replaces `memory`; 0 only frees it. */
void mosaic_gpu_allocate(MosaicGpuLink *link, gsize bytes);

/* `from` is free for reuse on return. */
void mosaic_gpu_upload(MosaicGpuLink *link, const void *to, const void *from, gsize bytes, MosaicTask *task);
/* The same for what may take long: it fails if the task is cancelled. */
gboolean mosaic_gpu_upload_in_turns(MosaicGpuLink *link, const void *to, const void *from, gsize bytes,
                                    MosaicTask *task, GError **error);
void mosaic_gpu_fill(MosaicGpuLink *link, void *to, int byte, gsize bytes);
void mosaic_gpu_launch(MosaicGpuLink *link, MosaicKernel kernel, int blocks_x, int blocks_y, int threads,
                       const MosaicGpuBatch *batch);

/* Starts a download to the inbox, and waits for the last one started. */
void mosaic_gpu_download(MosaicGpuLink *link, gsize inbox_offset, const void *from, gsize bytes);
void mosaic_gpu_wait(MosaicGpuLink *link);
