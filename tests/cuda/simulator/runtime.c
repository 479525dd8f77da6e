/* The runtime's calls. Each does its work at once. */
#include "simulator.h"
#include "threads.h"

#include <malloc.h>
#include <stdatomic.h>

static const SimulatedGpu small_gpu = {{"Simulated GPU", (size_t)1 << 30, 2, 7, 5}, cudaComputeModeDefault};
static const SimulatedGpu *installed = &small_gpu;
static int installed_count = 1;
static _Thread_local int current = -1;
static _Atomic size_t allocated;
static gboolean is_garbling;

void simulator_install(const SimulatedGpu *gpus, int count) {
  installed = gpus;
  installed_count = count;
}

void simulator_garble_uploads(gboolean garbles) {
  is_garbling = garbles;
}

static cudaError_t valid_if(gboolean condition) {
  return condition ? cudaSuccess : cudaErrorInvalidValue;
}

const char *cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorMemoryAllocation ? "out of memory" : "simulated failure";
}

cudaError_t cudaGetDeviceCount(int *count) {
  if (!installed || installed_count == 0)
    return installed ? cudaErrorNoDevice : cudaErrorInsufficientDriver;
  *count = installed_count;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  *properties = installed[device].properties;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  *value = installed[device].compute_mode;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  current = device;
  return valid_if(device >= 0 && device < installed_count);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
  return valid_if(kernel != NULL);
}

/* Streams and events are allocations only so that a leak checker sees them. */
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return cudaMallocHost(stream, 1);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return valid_if(stream != NULL);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return cudaFreeHost(stream);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return cudaMallocHost(event, 1);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return valid_if(event && stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return valid_if(event != NULL);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return cudaFreeHost(event);
}

cudaError_t cudaMemGetInfo(size_t *unused, size_t *total) {
  *total = installed[current].properties.totalGlobalMem;
  *unused = *total - MIN(allocated, *total);
  return cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
  if (allocated + bytes > installed[current].properties.totalGlobalMem)
    return cudaErrorMemoryAllocation;
  /* A GPU's memory is not cleared either. */
  *memory = memset(g_malloc(bytes), 0x5A, MIN(bytes, 4 << 20));
  allocated += malloc_usable_size(*memory);
  return cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
  allocated -= malloc_usable_size(memory);
  return cudaFreeHost(memory);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
  *memory = g_malloc(bytes);
  return cudaSuccess;
}

cudaError_t cudaFreeHost(void *memory) {
  g_free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
  memset(to, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
  memcpy(to, from, bytes);
  if (is_garbling && kind == cudaMemcpyHostToDevice && bytes > 10000)
    for (size_t i = 0; i < bytes; i += 1000)
      ((char *)to)[i] ^= 64;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                             cudaStream_t stream) {
  gboolean is_valid = current >= 0 && grid.x > 0 && grid.x <= G_MAXINT && grid.y > 0 && grid.y <= G_MAXUINT16 &&
                      block.x > 0 && block.x <= SIMULATOR_MOST_THREADS;
  if (!is_valid)
    return cudaErrorInvalidValue;
  return simulator_run(kernel, grid, (int)block.x, arguments[0]) ? cudaSuccess : cudaErrorLaunchFailure;
}
