/* Other tests compare whichever backends can run here. These cases count the rest as skipped. */
#include "support/support.h"

#include "cpu/cpu.h"
#include "cuda/cuda.h"
#include "support/backends.h"

static void assert_compared(const MosaicBackend *backend) {
  for (guint i = 0; i < test_backends()->len; i++) {
    const MosaicBackend *compared = test_backends()->pdata[i];
    if (g_str_equal(compared->name, backend->name) && g_str_equal(compared->device, backend->device))
      return;
  }
  fail_msg("%s (%s) runs here, but is never compared", backend->name, backend->device);
}

static void assert_set_compared(MosaicInstructionSet set) {
  if (!mosaic_cpu_supports(set)) {
    print_message("Skipped: this processor lacks it.\n");
    skip();
  }
  g_autoptr(MosaicBackend) backend = mosaic_cpu_backend_new(set);
  assert_compared(backend);
}

#ifdef __aarch64__
static void neon_is_chosen_and_compared_with_the_reference(void **state) {
  g_unsetenv("MOSAIC_CPU");
  assert_int_equal(mosaic_cpu_best_set(), MOSAIC_CPU_NEON);
  assert_set_compared(MOSAIC_CPU_NEON);
}
#else
static void avx2_is_compared_with_the_reference(void **state) {
  assert_set_compared(MOSAIC_CPU_AVX2);
}

static void avx512_is_compared_with_the_reference(void **state) {
  assert_set_compared(MOSAIC_CPU_AVX512);
}
#endif

static void the_gpu_is_compared_with_the_reference(void **state) {
  GError *error = NULL;
  if (mosaic_cuda_count(&error) == 0) {
    print_message("Skipped: %s\n", error->message);
    g_error_free(error);
    skip();
  }
  g_autoptr(MosaicBackend) backend = mosaic_cuda_backend_new_with(0, (MosaicCudaOptions){0}, &error);
  assert_no_error(error);
  assert_compared(backend);
}

int main(void) {
  const struct CMUnitTest tests[] = {
#ifdef __aarch64__
      cmocka_unit_test(neon_is_chosen_and_compared_with_the_reference),
#else
      cmocka_unit_test(avx2_is_compared_with_the_reference),
      cmocka_unit_test(avx512_is_compared_with_the_reference),
#endif
      cmocka_unit_test(the_gpu_is_compared_with_the_reference),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
