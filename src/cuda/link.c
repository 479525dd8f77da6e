#include "cuda/link.h"

#include "base/parallel.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

enum {
  OUTBOX_BYTES = 32 << 20,
  /* One thread cannot fill the outbox as fast as the GPU empties it, so a few share each large parcel. */
  PARCEL_BYTES = 16 << 20,
  SHARE_BYTES = 1 << 20,
  SPARE_BYTES = 128 << 20,
};

#define CALL(link, call) ((link)->status = (link)->status == cudaSuccess ? (call) : (link)->status)

void mosaic_gpu_open(MosaicGpuLink *link, int index) {
  *link = (MosaicGpuLink){.index = index};
  mosaic_gpu_enter(link);
  CALL(link, cudaGetDeviceProperties(&link->properties, index));
  CALL(link, cudaStreamCreateWithFlags(&link->stream, cudaStreamNonBlocking));
  CALL(link, cudaEventCreateWithFlags(&link->mark, cudaEventDisableTiming));
  CALL(link, cudaMallocHost((void **)&link->outbox, OUTBOX_BYTES + MOSAIC_GPU_INBOX_BYTES));
  link->inbox = link->outbox ? link->outbox + OUTBOX_BYTES : NULL;
  /* This loads the kernels, and fails now if none suits the GPU. */
  for (int kernel = 0; kernel < MOSAIC_KERNEL_COUNT; kernel++) {
    struct cudaFuncAttributes attributes;
    CALL(link, cudaFuncGetAttributes(&attributes, mosaic_gpu_kernel(kernel)));
  }
}

/* Each step is tried even after a failure, and there is nothing to do about its own. */
void mosaic_gpu_close(MosaicGpuLink *link) {
  if (!link->stream)
    return;
  (void)cudaSetDevice(link->index);
  (void)cudaStreamSynchronize(link->stream);
  (void)cudaFree(link->memory);
  (void)cudaFreeHost(link->outbox);
  if (link->mark)
    (void)cudaEventDestroy(link->mark);
  (void)cudaStreamDestroy(link->stream);
}

void mosaic_gpu_enter(MosaicGpuLink *link) {
  CALL(link, cudaSetDevice(link->index));
}

gboolean mosaic_gpu_check(const MosaicGpuLink *link, GError **error) {
  return link->status == cudaSuccess ||
         mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("GPU %d has failed (%s). Use --backend cpu to do without it."),
                     link->index, cudaGetErrorString(link->status));
}

gsize mosaic_gpu_available(MosaicGpuLink *link) {
  size_t unused = 0, total = 0;
  CALL(link, cudaMemGetInfo(&unused, &total));
  gsize all = unused + link->memory_bytes;
  return all - MIN(all, MAX(all / 8, SPARE_BYTES));
}

void mosaic_gpu_allocate(MosaicGpuLink *link, gsize bytes) {
  if (link->status != cudaSuccess)
    return;
  /* Even if freeing fails, the memory may be gone. */
  if (link->memory)
    CALL(link, cudaFree(g_steal_pointer(&link->memory)));
  if (bytes)
    CALL(link, cudaMalloc((void **)&link->memory, bytes));
  link->memory_bytes = link->memory ? bytes : 0;
}

typedef struct {
  char *to;
  const char *from;
  gsize bytes;
} Parcel;

static gboolean pack_share(gint64 index, int worker, gpointer data, GError **error) {
  const Parcel *parcel = data;
  gsize start = (gsize)index * SHARE_BYTES;
  memcpy(parcel->to + start, parcel->from + start, MIN(SHARE_BYTES, parcel->bytes - start));
  return TRUE;
}

void mosaic_gpu_upload(MosaicGpuLink *link, const void *to, const void *from, gsize bytes, MosaicTask *task) {
  for (gsize sent = 0; sent < bytes && link->status == cudaSuccess; sent += PARCEL_BYTES) {
    gsize size = MIN(PARCEL_BYTES, bytes - sent);
    if (link->outbox_used + size > OUTBOX_BYTES) {
      if (CALL(link, cudaStreamSynchronize(link->stream)) != cudaSuccess)
        return;
      link->outbox_used = 0;
    }
    Parcel parcel = {link->outbox + link->outbox_used, (const char *)from + sent, size};
    MosaicTask packing = {.threads = size > SHARE_BYTES ? mosaic_task_threads(task) : 1};
    mosaic_parallel_for(&packing, (gint64)((size + SHARE_BYTES - 1) / SHARE_BYTES), pack_share, &parcel, NULL);
    CALL(link, cudaMemcpyAsync((char *)to + sent, parcel.to, size, cudaMemcpyHostToDevice, link->stream));
    link->outbox_used += (size + 255) / 256 * 256;
  }
}

gboolean mosaic_gpu_upload_in_turns(MosaicGpuLink *link, const void *to, const void *from, gsize bytes,
                                    MosaicTask *task, GError **error) {
  enum { BYTES_A_TURN = 128 << 20 };
  for (gsize sent = 0; sent < bytes; sent += BYTES_A_TURN) {
    if (!mosaic_task_continues(task, error))
      return FALSE;
    mosaic_gpu_upload(link, (const char *)to + sent, (const char *)from + sent, MIN(bytes - sent, BYTES_A_TURN), task);
  }
  return TRUE;
}

void mosaic_gpu_fill(MosaicGpuLink *link, void *to, int byte, gsize bytes) {
  CALL(link, cudaMemsetAsync(to, byte, bytes, link->stream));
}

void mosaic_gpu_launch(MosaicGpuLink *link, MosaicKernel kernel, int blocks_x, int blocks_y, int threads,
                       const MosaicGpuBatch *batch) {
  void *arguments[] = {(void *)batch};
  CALL(link, cudaLaunchKernel(mosaic_gpu_kernel(kernel), (dim3){blocks_x, blocks_y, 1}, (dim3){threads, 1, 1},
                              arguments, 0, link->stream));
}

void mosaic_gpu_download(MosaicGpuLink *link, gsize inbox_offset, const void *from, gsize bytes) {
  CALL(link, cudaMemcpyAsync(link->inbox + inbox_offset, from, bytes, cudaMemcpyDeviceToHost, link->stream));
  CALL(link, cudaEventRecord(link->mark, link->stream));
}

void mosaic_gpu_wait(MosaicGpuLink *link) {
  CALL(link, cudaEventSynchronize(link->mark));
}
