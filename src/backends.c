#include "backends.h"

#include "auto-backend.h"
#include "base/error.h"
#include "base/i18n.h"
#include "cpu/cpu.h"
#include "cuda/cuda.h"

/* Opening a GPU and closing it again takes about this long. */
#define GPU_OPENING_SECONDS 0.6

static void free_device(gpointer data) {
  MosaicDevice *device = data;
  g_free(device->name);
  g_free(device->details);
  g_free(device->problem);
  g_free(device);
}

static MosaicDevice *new_device(MosaicBackendKind kind, int index, const char *name, const GError *problem) {
  MosaicDevice *device = g_new(MosaicDevice, 1);
  *device = (MosaicDevice){kind, index, g_strdup(name), NULL, problem ? g_strdup(problem->message) : NULL};
  return device;
}

static MosaicDevice *describe_cpu(void) {
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(mosaic_cpu_best_set());
  MosaicDevice *device = new_device(MOSAIC_BACKEND_CPU, -1, backend->device, NULL);
  int threads = mosaic_task_threads(NULL);
  device->details = g_strdup_printf(NGETTEXT("%d thread", "%d threads", threads), threads);
  return device;
}

static MosaicDevice *describe_gpu(int index) {
  MosaicGpu gpu;
  g_autoptr(GError) problem = NULL;
  mosaic_cuda_describe(index, &gpu, &problem);
  MosaicDevice *device = new_device(MOSAIC_BACKEND_CUDA, index, gpu.name, problem);
  g_autofree char *memory = g_format_size_full(gpu.memory, G_FORMAT_SIZE_IEC_UNITS);
  device->details = g_strdup_printf(_("%s, %d multiprocessors, compute capability %d.%d"), memory, gpu.multiprocessors,
                                    gpu.major, gpu.minor);
  return device;
}

GPtrArray *mosaic_devices_list(void) {
  GPtrArray *devices = g_ptr_array_new_with_free_func(free_device);
  g_ptr_array_add(devices, describe_cpu());
  g_autoptr(GError) problem = NULL;
  int count = mosaic_cuda_count(&problem);
  for (int index = 0; index < count; index++)
    g_ptr_array_add(devices, describe_gpu(index));
  if (count == 0) {
    MosaicDevice *none = new_device(MOSAIC_BACKEND_CUDA, -1, _("No GPU"), problem);
    none->details = g_strdup("");
    g_ptr_array_add(devices, none);
  }
  return devices;
}

/* A number below the count of GPUs is an index; any other, such as 4090, is part of a name. */
static gboolean is_gpu_meant(const char *wanted, int index, int count, const char *name) {
  guint64 number = 0;
  if (g_ascii_string_to_unsigned(wanted, 10, 0, MAX(count - 1, 9), &number, NULL))
    return number == (guint64)index;
  g_autofree char *small_name = g_ascii_strdown(name, -1), *small_wanted = g_ascii_strdown(wanted, -1);
  return strstr(small_name, small_wanted) != NULL;
}

/* The index of the largest usable GPU that `wanted` can mean, or −1. */
static int find_gpu(const char *wanted, GError **error) {
  g_autoptr(GError) problem = NULL;
  int count = mosaic_cuda_count(&problem), best = -1, best_size = 0;
  for (int index = 0; index < count; index++) {
    MosaicGpu gpu;
    g_autoptr(GError) own_problem = NULL;
    gboolean is_usable = mosaic_cuda_describe(index, &gpu, &own_problem);
    if (wanted && !is_gpu_meant(wanted, index, count, gpu.name))
      continue;
    if (is_usable && gpu.multiprocessors > best_size) {
      best = index;
      best_size = gpu.multiprocessors;
    } else if (!problem) {
      problem = g_steal_pointer(&own_problem);
    }
  }
  if (best < 0 && problem) {
    mosaic_fail(error, MOSAIC_ERROR_DEVICE, _("No GPU can be used. %s Use --backend cpu, without --device."),
                problem->message);
  } else if (best < 0) {
    g_autofree char *shown = mosaic_printable(wanted ? wanted : "");
    mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--device: no GPU matches “%s”. “mosaic devices” lists them."), shown);
  }
  return best;
}

static MosaicBackend *open_best_gpu(gpointer unused, GError **error) {
  int index = find_gpu(NULL, NULL);
  return index < 0 ? NULL : mosaic_cuda_backend_new(index, error);
}

static MosaicBackend *open_numbered_gpu(gpointer index, GError **error) {
  return mosaic_cuda_backend_new(GPOINTER_TO_INT(index), error);
}

static MosaicBackend *open_auto(MosaicGpuSource source) {
  return mosaic_auto_backend_new(mosaic_cpu_backend_new(mosaic_cpu_best_set()), source);
}

static MosaicBackend *open_with_gpu(MosaicBackendKind kind, const char *device, GError **error) {
  gint64 start = g_get_monotonic_time();
  int index = find_gpu(device, error);
  if (index < 0)
    return NULL;
  MosaicBackend *backend = kind == MOSAIC_BACKEND_CUDA
                               ? mosaic_cuda_backend_new(index, error)
                               : open_auto((MosaicGpuSource){open_numbered_gpu, GINT_TO_POINTER(index), 0});
  if (backend)
    backend->opening_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  return backend;
}

MosaicBackend *mosaic_backend_open(MosaicBackendKind kind, const char *device, GError **error) {
  if (kind == MOSAIC_BACKEND_REFERENCE)
    return mosaic_reference_backend_new();
  if (kind == MOSAIC_BACKEND_CPU)
    return mosaic_cpu_backend_new(mosaic_cpu_best_set());
  if (kind == MOSAIC_BACKEND_AUTO && !device)
    return open_auto((MosaicGpuSource){open_best_gpu, NULL, GPU_OPENING_SECONDS});
  return open_with_gpu(kind, device, error);
}
