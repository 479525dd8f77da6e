#include "backends/backends.h"

#include "backends/auto.h"
#include "cpu/cpu.h"
#include "cuda/cuda.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

/* Opening a GPU and closing it again takes about this long. */
#define GPU_OPENING_SECONDS 0.5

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
    gboolean has_name = gpu.name[0] != '\0';
    if (wanted && has_name && !is_gpu_meant(wanted, index, count, gpu.name))
      continue;
    if (is_usable && gpu.multiprocessors > best_size) {
      best = index;
      best_size = gpu.multiprocessors;
    } else if (!problem) {
      problem = g_steal_pointer(&own_problem);
    }
  }
  if (best < 0 && problem) {
    g_set_error(error, problem->domain, problem->code, _("No GPU can be used. %s"), problem->message);
  } else if (best < 0) {
    g_autofree char *shown = mosaic_printable(wanted ? wanted : "");
    mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--device: no GPU matches “%s”. “mosaic devices” lists them."), shown);
  }
  return best;
}

static MosaicBackend *open_gpu(const char *wanted, GError **error) {
  g_autoptr(GTimer) timer = g_timer_new();
  int index = find_gpu(wanted, error);
  MosaicBackend *gpu = index < 0 ? NULL : mosaic_cuda_backend_new(index, error);
  if (gpu)
    gpu->opening_seconds = g_timer_elapsed(timer, NULL);
  return gpu;
}

static MosaicBackend *open_best_gpu(GError **error) {
  return open_gpu(NULL, error);
}

static MosaicBackend *open_cpu(void) {
  return mosaic_cpu_backend_new(mosaic_cpu_best_set());
}

MosaicBackend *mosaic_backend_open(MosaicBackendKind kind, const char *device, GError **error) {
  if (kind == MOSAIC_BACKEND_REFERENCE)
    return mosaic_reference_backend_new();
  if (kind == MOSAIC_BACKEND_CPU)
    return open_cpu();
  if (kind == MOSAIC_BACKEND_AUTO && !device)
    return mosaic_auto_backend_new(open_cpu(), open_best_gpu, GPU_OPENING_SECONDS);

  g_autoptr(GError) problem = NULL;
  MosaicBackend *gpu = open_gpu(device, &problem);
  if (kind == MOSAIC_BACKEND_AUTO && (gpu || g_error_matches(problem, MOSAIC_ERROR, MOSAIC_ERROR_DEVICE)))
    return mosaic_auto_backend_new_led_by(open_cpu(), gpu, g_steal_pointer(&problem));
  if (problem && mosaic_error_settings(problem)[0])
    g_propagate_error(error, g_steal_pointer(&problem));
  else if (problem)
    mosaic_fail(error, problem->domain == MOSAIC_ERROR ? problem->code : MOSAIC_ERROR_DEVICE,
                device ? _("%s Use --backend cpu, without --device.") : _("%s Use --backend cpu."), problem->message);
  return gpu;
}
