/* The CUDA interface in a build that has no CUDA. */
#include "cuda/cuda.h"

#include "mosaic/i18n.h"

static gboolean fail_as_absent(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("This copy of Mosaic was built without CUDA."));
  return FALSE;
}

int mosaic_cuda_count(GError **error) {
  fail_as_absent(error);
  return 0;
}

gboolean mosaic_cuda_describe(int index, MosaicGpu *gpu, GError **error) {
  *gpu = (MosaicGpu){0};
  return fail_as_absent(error);
}

MosaicBackend *mosaic_cuda_backend_new_with(int index, MosaicCudaOptions options, GError **error) {
  fail_as_absent(error);
  return NULL;
}
