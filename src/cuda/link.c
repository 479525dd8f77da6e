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

#define CALL(link, call, ...) MOSAIC_GPU_TRY((link)->status, (link)->driver->call(__VA_ARGS__))

static MosaicGpuAddress address_of(const void *pointer) {
  return (guintptr)pointer;
}

/* Fails now if no code suits the GPU. */
static void load_kernels(MosaicGpuLink *link) {
#define NAME(kernel) #kernel,
  static const char *const names[] = {MOSAIC_EXACT_KERNELS(NAME) MOSAIC_FAST_KERNELS(NAME)};
  G_STATIC_ASSERT(G_N_ELEMENTS(names) == MOSAIC_KERNEL_COUNT);
  for (MosaicGpuCode code = 0; code < MOSAIC_GPU_CODE_COUNT; code++)
    CALL(link, load_module, &link->modules[code], mosaic_gpu_code(code));
  for (MosaicKernel kernel = 0; kernel < MOSAIC_KERNEL_COUNT; kernel++) {
    MosaicGpuCode code = kernel < MOSAIC_KERNEL_BOUND ? MOSAIC_GPU_CODE_EXACT : MOSAIC_GPU_CODE_FAST;
    CALL(link, get_function, &link->kernels[kernel], link->modules[code], names[kernel]);
  }
}

void mosaic_gpu_open(MosaicGpuLink *link, int index, const MosaicGpu *gpu) {
  *link = (MosaicGpuLink){.index = index, .gpu = *gpu, .driver = mosaic_gpu_driver()};
  int device = 0;
  CALL(link, get_device, &device, index);
  /* The context is never released: making it again would take longer than most mosaics. */
  CALL(link, retain_context, &link->context, device);
  mosaic_gpu_enter(link);
  CALL(link, new_stream, &link->stream, MOSAIC_GPU_STREAM_NON_BLOCKING);
  CALL(link, new_event, &link->mark, MOSAIC_GPU_EVENT_UNTIMED);
  CALL(link, new_pinned, (void **)&link->outbox, OUTBOX_BYTES + MOSAIC_GPU_INBOX_BYTES);
  link->inbox = link->outbox ? link->outbox + OUTBOX_BYTES : NULL;
  load_kernels(link);
}

/* Each step is tried even after a failure, and there is nothing to do about its own. */
void mosaic_gpu_close(MosaicGpuLink *link) {
  const MosaicGpuDriver *driver = link->driver;
  if (!link->stream)
    return;
  driver->enter_context(link->context);
  driver->await_stream(link->stream);
  if (link->memory)
    driver->free_memory(address_of(link->memory));
  for (MosaicGpuCode code = 0; code < MOSAIC_GPU_CODE_COUNT; code++)
    if (link->modules[code])
      driver->free_module(link->modules[code]);
  if (link->outbox)
    driver->free_pinned(link->outbox);
  if (link->mark)
    driver->free_event(link->mark);
  driver->free_stream(link->stream);
}

void mosaic_gpu_enter(MosaicGpuLink *link) {
  CALL(link, enter_context, link->context);
}

gboolean mosaic_gpu_check(const MosaicGpuLink *link, GError **error) {
  return link->status == MOSAIC_GPU_SUCCESS ||
         mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("GPU %d has failed (%s). Use --backend cpu to do without it."),
                     link->index, mosaic_gpu_explain(link->driver, link->status));
}

gsize mosaic_gpu_available(MosaicGpuLink *link) {
  size_t unused = 0, total = 0;
  CALL(link, measure_memory, &unused, &total);
  gsize all = unused + link->memory_bytes;
  return all - MIN(all, MAX(all / 8, SPARE_BYTES));
}

void mosaic_gpu_allocate(MosaicGpuLink *link, gsize bytes) {
  if (link->status != MOSAIC_GPU_SUCCESS)
    return;
  /* Even if freeing fails, the memory may be gone. */
  if (link->memory)
    CALL(link, free_memory, address_of(g_steal_pointer(&link->memory)));
  MosaicGpuAddress address = 0;
  if (bytes && CALL(link, new_memory, &address, bytes) == MOSAIC_GPU_SUCCESS)
    link->memory = (char *)(guintptr)address;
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
  for (gsize sent = 0; sent < bytes && link->status == MOSAIC_GPU_SUCCESS; sent += PARCEL_BYTES) {
    gsize size = MIN(PARCEL_BYTES, bytes - sent);
    if (link->outbox_used + size > OUTBOX_BYTES) {
      if (CALL(link, await_stream, link->stream) != MOSAIC_GPU_SUCCESS)
        return;
      link->outbox_used = 0;
    }
    Parcel parcel = {link->outbox + link->outbox_used, (const char *)from + sent, size};
    MosaicTask packing = {.threads = size > SHARE_BYTES ? mosaic_task_threads(task) : 1};
    mosaic_parallel_for(&packing, (gint64)((size + SHARE_BYTES - 1) / SHARE_BYTES), pack_share, &parcel, NULL);
    CALL(link, upload, address_of(to) + sent, parcel.to, size, link->stream);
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
  CALL(link, fill, address_of(to), byte, bytes, link->stream);
}

void mosaic_gpu_launch(MosaicGpuLink *link, MosaicKernel kernel, int blocks_x, int blocks_y, int threads,
                       const MosaicGpuBatch *batch) {
  void *arguments[] = {(void *)batch};
  CALL(link, launch, link->kernels[kernel], blocks_x, blocks_y, 1, threads, 1, 1, 0, link->stream, arguments, NULL);
}

void mosaic_gpu_download(MosaicGpuLink *link, gsize inbox_offset, const void *from, gsize bytes) {
  CALL(link, download, link->inbox + inbox_offset, address_of(from), bytes, link->stream);
  CALL(link, record_event, link->mark, link->stream);
}

void mosaic_gpu_wait(MosaicGpuLink *link) {
  CALL(link, await_event, link->mark);
}
