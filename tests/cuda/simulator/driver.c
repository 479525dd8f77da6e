/* The driver's calls, and the code that it loads. Each call does its work at once. */
#include "simulator.h"
#include "threads.h"

#include "cuda/code.h"

#include <malloc.h>
#include <stdatomic.h>

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_CONTEXT = 201, LAUNCH_FAILED = 719 };
/* A device's handle need not be its index. */
enum { FIRST_DEVICE = 100 };

static const SimulatedGpu small_gpu = {{"Simulated GPU", (size_t)1 << 30, 2, 7, 5}, 0};
static const SimulatedGpu *installed = &small_gpu;
static int installed_count = 1, driver_version = SIMULATOR_CUDA * 1000;
static _Thread_local const SimulatedGpu *current;
static _Atomic size_t allocated;
static gboolean is_garbling;

void simulator_install(int version, const SimulatedGpu *gpus, int count) {
  driver_version = version;
  installed = gpus;
  installed_count = count;
}

void simulator_garble_uploads(gboolean garbles) {
  is_garbling = garbles;
}

const void *mosaic_gpu_code(MosaicGpuCode code) {
  static const MosaicGpuCode codes[] = {MOSAIC_GPU_CODE_EXACT, MOSAIC_GPU_CODE_FAST};
  return &codes[code];
}

int mosaic_gpu_code_version(void) {
  return SIMULATOR_CUDA;
}

/* For the calls that need the thread to have entered a context. */
static MosaicGpuStatus valid_if(gboolean condition) {
  return !current ? INVALID_CONTEXT : condition ? MOSAIC_GPU_SUCCESS : INVALID_VALUE;
}

static MosaicGpuStatus explain(MosaicGpuStatus status, const char **text) {
  *text = status == OUT_OF_MEMORY ? "out of memory" : "simulated failure";
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus get_version(int *version) {
  *version = driver_version;
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus init(unsigned flags) {
  return installed_count ? MOSAIC_GPU_SUCCESS : MOSAIC_GPU_NO_DEVICE;
}

static MosaicGpuStatus count_devices(int *count) {
  *count = installed_count;
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus get_device(int *device, int index) {
  *device = FIRST_DEVICE + index;
  return index >= 0 && index < installed_count ? MOSAIC_GPU_SUCCESS : INVALID_VALUE;
}

static const SimulatedGpu *gpu_of(int device) {
  g_assert(device >= FIRST_DEVICE);
  return &installed[device - FIRST_DEVICE];
}

static MosaicGpuStatus get_name(char *name, int size, int device) {
  g_strlcpy(name, gpu_of(device)->properties.name, size);
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus get_memory(size_t *bytes, int device) {
  *bytes = gpu_of(device)->properties.memory;
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus get_attribute(int *value, unsigned attribute, int device) {
  const SimulatedGpu *gpu = gpu_of(device);
  *value = attribute == MOSAIC_GPU_MULTIPROCESSORS ? gpu->properties.multiprocessors
           : attribute == MOSAIC_GPU_MAJOR         ? gpu->properties.major
           : attribute == MOSAIC_GPU_MINOR         ? gpu->properties.minor
                                                   : gpu->compute_mode;
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus retain_context(MosaicGpuContext **context, int device) {
  *context = (MosaicGpuContext *)gpu_of(device);
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus enter_context(MosaicGpuContext *context) {
  current = (const SimulatedGpu *)context;
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus new_pinned(void **memory, size_t bytes) {
  *memory = g_malloc(bytes);
  return valid_if(TRUE);
}

static MosaicGpuStatus free_pinned(void *memory) {
  g_free(memory);
  return valid_if(memory != NULL);
}

/* Modules, streams and events are allocations so that a leak checker sees them. */
static MosaicGpuStatus load_module(MosaicGpuModule **module, const void *code) {
  *module = g_memdup2(code, sizeof(MosaicGpuCode));
  return valid_if(TRUE);
}

static MosaicGpuStatus get_function(MosaicGpuFunction **function, MosaicGpuModule *module, const char *name) {
  *function = simulator_kernel(*(MosaicGpuCode *)module, name);
  return valid_if(*function != NULL);
}

static MosaicGpuStatus free_module(MosaicGpuModule *module) {
  return free_pinned(module);
}

static MosaicGpuStatus new_stream(MosaicGpuStream **stream, unsigned flags) {
  return new_pinned((void **)stream, 1);
}

static MosaicGpuStatus await_stream(MosaicGpuStream *stream) {
  return valid_if(stream != NULL);
}

static MosaicGpuStatus free_stream(MosaicGpuStream *stream) {
  return free_pinned(stream);
}

static MosaicGpuStatus new_event(MosaicGpuEvent **event, unsigned flags) {
  return new_pinned((void **)event, 1);
}

static MosaicGpuStatus record_event(MosaicGpuEvent *event, MosaicGpuStream *stream) {
  return valid_if(event && stream);
}

static MosaicGpuStatus await_event(MosaicGpuEvent *event) {
  return valid_if(event != NULL);
}

static MosaicGpuStatus free_event(MosaicGpuEvent *event) {
  return free_pinned(event);
}

static MosaicGpuStatus measure_memory(size_t *unused, size_t *total) {
  *total = current ? current->properties.memory : 0;
  *unused = *total - MIN(allocated, *total);
  return valid_if(TRUE);
}

static void *at(MosaicGpuAddress address) {
  return (void *)(guintptr)address;
}

static MosaicGpuStatus new_memory(MosaicGpuAddress *memory, size_t bytes) {
  if (!current || allocated + bytes > current->properties.memory)
    return current ? OUT_OF_MEMORY : INVALID_CONTEXT;
  /* A GPU's memory is not cleared either. */
  *memory = (guintptr)memset(g_malloc(bytes), 0x5A, MIN(bytes, 4 << 20));
  allocated += malloc_usable_size(at(*memory));
  return MOSAIC_GPU_SUCCESS;
}

static MosaicGpuStatus free_memory(MosaicGpuAddress memory) {
  allocated -= malloc_usable_size(at(memory));
  return free_pinned(at(memory));
}

static MosaicGpuStatus fill(MosaicGpuAddress to, unsigned char byte, size_t bytes, MosaicGpuStream *stream) {
  memset(at(to), byte, bytes);
  return valid_if(stream != NULL);
}

static MosaicGpuStatus upload(MosaicGpuAddress to, const void *from, size_t bytes, MosaicGpuStream *stream) {
  char *copy = memcpy(at(to), from, bytes);
  if (is_garbling && bytes > 10000)
    for (size_t i = 0; i < bytes; i += 1000)
      copy[i] ^= 64;
  return valid_if(stream != NULL);
}

static MosaicGpuStatus download(void *to, MosaicGpuAddress from, size_t bytes, MosaicGpuStream *stream) {
  memcpy(to, at(from), bytes);
  return valid_if(stream != NULL);
}

static MosaicGpuStatus launch(MosaicGpuFunction *function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z,
                              unsigned threads_x, unsigned threads_y, unsigned threads_z, unsigned shared,
                              MosaicGpuStream *stream, void **arguments, void **extra) {
  MosaicGpuStatus status =
      valid_if(blocks_x > 0 && blocks_x <= G_MAXINT && blocks_y > 0 && blocks_y <= G_MAXUINT16 && blocks_z == 1 &&
               threads_x > 0 && threads_x <= SIMULATOR_MOST_THREADS && threads_y == 1 && threads_z == 1);
  if (status != MOSAIC_GPU_SUCCESS)
    return status;
  return simulator_run(function, (dim3){blocks_x, blocks_y, 1}, (int)threads_x, arguments[0]) ? status : LAUNCH_FAILED;
}

const MosaicGpuDriver *mosaic_gpu_driver(void) {
#define LIST(member, ...) member,
  static const MosaicGpuDriver driver = {MOSAIC_GPU_CALLS(LIST) explain};
  return driver_version ? &driver : NULL;
}
