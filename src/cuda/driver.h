/* NVIDIA's driver, as far as the backend calls it. It is loaded at run time, and declared here, so that the programs
 * hold none of NVIDIA's libraries and their C compiles without the toolkit. tests/cuda/test-driver.c compares it with
 * cuda.h. */
#pragma once

#include <glib.h>

typedef unsigned MosaicGpuStatus;
typedef unsigned long long MosaicGpuAddress;
typedef struct CUctx_st MosaicGpuContext;
typedef struct CUmod_st MosaicGpuModule;
typedef struct CUfunc_st MosaicGpuFunction;
typedef struct CUstream_st MosaicGpuStream;
typedef struct CUevent_st MosaicGpuEvent;

enum { MOSAIC_GPU_SUCCESS = 0, MOSAIC_GPU_DRIVER_IS_STUB = 34, MOSAIC_GPU_NO_DEVICE = 100 };
/* Attributes of a device. */
enum { MOSAIC_GPU_MULTIPROCESSORS = 16, MOSAIC_GPU_COMPUTE_MODE = 20, MOSAIC_GPU_MAJOR = 75, MOSAIC_GPU_MINOR = 76 };
enum { MOSAIC_GPU_MODE_PROHIBITED = 2 };
enum { MOSAIC_GPU_STREAM_NON_BLOCKING = 1, MOSAIC_GPU_EVENT_UNTIMED = 2 };

/* X(member, symbol, parameters, arguments). The symbols without _v2 are older calls, some with 32-bit sizes. */
#define MOSAIC_GPU_CALLS(X)                                                                                            \
  X(get_version, cuDriverGetVersion, (int *version), (version))                                                        \
  X(init, cuInit, (unsigned flags), (flags))                                                                           \
  X(count_devices, cuDeviceGetCount, (int *count), (count))                                                            \
  X(get_device, cuDeviceGet, (int *device, int index), (device, index))                                                \
  X(get_name, cuDeviceGetName, (char *name, int size, int device), (name, size, device))                               \
  X(get_memory, cuDeviceTotalMem_v2, (size_t * bytes, int device), (bytes, device))                                    \
  X(get_attribute, cuDeviceGetAttribute, (int *value, unsigned attribute, int device), (value, attribute, device))     \
  X(retain_context, cuDevicePrimaryCtxRetain, (MosaicGpuContext * *context, int device), (context, device))            \
  X(enter_context, cuCtxSetCurrent, (MosaicGpuContext * context), (context))                                           \
  X(load_module, cuModuleLoadData, (MosaicGpuModule * *module, const void *code), (module, code))                      \
  X(get_function, cuModuleGetFunction, (MosaicGpuFunction * *function, MosaicGpuModule * module, const char *name),    \
    (function, module, name))                                                                                          \
  X(free_module, cuModuleUnload, (MosaicGpuModule * module), (module))                                                 \
  X(new_stream, cuStreamCreate, (MosaicGpuStream * *stream, unsigned flags), (stream, flags))                          \
  X(await_stream, cuStreamSynchronize, (MosaicGpuStream * stream), (stream))                                           \
  X(free_stream, cuStreamDestroy_v2, (MosaicGpuStream * stream), (stream))                                             \
  X(new_event, cuEventCreate, (MosaicGpuEvent * *event, unsigned flags), (event, flags))                               \
  X(record_event, cuEventRecord, (MosaicGpuEvent * event, MosaicGpuStream * stream), (event, stream))                  \
  X(await_event, cuEventSynchronize, (MosaicGpuEvent * event), (event))                                                \
  X(free_event, cuEventDestroy_v2, (MosaicGpuEvent * event), (event))                                                  \
  X(measure_memory, cuMemGetInfo_v2, (size_t * unused, size_t * total), (unused, total))                               \
  X(new_memory, cuMemAlloc_v2, (MosaicGpuAddress * memory, size_t bytes), (memory, bytes))                             \
  X(free_memory, cuMemFree_v2, (MosaicGpuAddress memory), (memory))                                                    \
  X(new_pinned, cuMemAllocHost_v2, (void **memory, size_t bytes), (memory, bytes))                                     \
  X(free_pinned, cuMemFreeHost, (void *memory), (memory))                                                              \
  X(fill, cuMemsetD8Async, (MosaicGpuAddress to, unsigned char byte, size_t bytes, MosaicGpuStream *stream),           \
    (to, byte, bytes, stream))                                                                                         \
  X(upload, cuMemcpyHtoDAsync_v2, (MosaicGpuAddress to, const void *from, size_t bytes, MosaicGpuStream *stream),      \
    (to, from, bytes, stream))                                                                                         \
  X(download, cuMemcpyDtoHAsync_v2, (void *to, MosaicGpuAddress from, size_t bytes, MosaicGpuStream *stream),          \
    (to, from, bytes, stream))                                                                                         \
  X(launch, cuLaunchKernel,                                                                                            \
    (MosaicGpuFunction * function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z, unsigned threads_x,        \
     unsigned threads_y, unsigned threads_z, unsigned shared, MosaicGpuStream *stream, void **arguments,               \
     void **extra),                                                                                                    \
    (function, blocks_x, blocks_y, blocks_z, threads_x, threads_y, threads_z, shared, stream, arguments, extra))

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares.
#define MOSAIC_GPU_MEMBER(member, symbol, parameters, arguments) MosaicGpuStatus(*member) parameters;
  MOSAIC_GPU_CALLS(MOSAIC_GPU_MEMBER)
#undef MOSAIC_GPU_MEMBER
  MosaicGpuStatus (*explain)(MosaicGpuStatus status, const char **text);
} MosaicGpuDriver;

/* NULL if there is none, or it lacks a call. */
const MosaicGpuDriver *mosaic_gpu_driver(void);

static inline const char *mosaic_gpu_explain(const MosaicGpuDriver *driver, MosaicGpuStatus status) {
  const char *text = NULL;
  driver->explain(status, &text);
  return text ? text : "unknown error";
}

/* Makes the call unless an earlier one has failed. */
#define MOSAIC_GPU_TRY(status, call) ((status) = (status) == MOSAIC_GPU_SUCCESS ? (call) : (status))
