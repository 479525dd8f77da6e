/* The backend's own declarations of the driver agree with NVIDIA's, and its kernels are in the program. */
#include "support/support.h"

#include "cuda/code.h"
#include "cuda/driver.h"

#include <cuda.h>

#define HAS_TYPE_OF(member, symbol) __builtin_types_compatible_p(typeof((MosaicGpuDriver){0}.member), typeof(&(symbol)))

/* cuda.h turns the name of a call that has been replaced into its successor's. */
#define ASSERT_CALL(member, symbol, ...)                                                                               \
  assert_string_equal(#symbol, G_STRINGIFY(symbol));                                                                   \
  assert_true(HAS_TYPE_OF(member, symbol));

static void each_call_has_its_current_name_and_type(void **state) {
  MOSAIC_GPU_CALLS(ASSERT_CALL)
  ASSERT_CALL(explain, cuGetErrorString)
}

static void each_constant_has_its_value(void **state) {
  assert_int_equal(MOSAIC_GPU_SUCCESS, CUDA_SUCCESS);
  assert_int_equal(MOSAIC_GPU_DRIVER_IS_STUB, CUDA_ERROR_STUB_LIBRARY);
  assert_int_equal(MOSAIC_GPU_NO_DEVICE, CUDA_ERROR_NO_DEVICE);
  assert_int_equal(MOSAIC_GPU_MULTIPROCESSORS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  assert_int_equal(MOSAIC_GPU_COMPUTE_MODE, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE);
  assert_int_equal(MOSAIC_GPU_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  assert_int_equal(MOSAIC_GPU_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  assert_int_equal(MOSAIC_GPU_MODE_PROHIBITED, CU_COMPUTEMODE_PROHIBITED);
  assert_int_equal(MOSAIC_GPU_STREAM_NON_BLOCKING, CU_STREAM_NON_BLOCKING);
  assert_int_equal(MOSAIC_GPU_EVENT_UNTIMED, CU_EVENT_DISABLE_TIMING);
  assert_int_equal(mosaic_gpu_code_version(), CUDA_VERSION / 1000);
}

static void the_kernels_are_aligned_fat_binaries(void **state) {
  for (MosaicGpuCode code = 0; code < MOSAIC_GPU_CODE_COUNT; code++) {
    assert_int_equal((guintptr)mosaic_gpu_code(code) % 8, 0);
    assert_memory_equal(mosaic_gpu_code(code), "\x50\xED\x55\xBA", 4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_call_has_its_current_name_and_type),
      cmocka_unit_test(each_constant_has_its_value),
      cmocka_unit_test(the_kernels_are_aligned_fat_binaries),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
