/* Input past a stated limit is refused, within 1 GB of address space. */
#include "cli/program.h"

#include "base/limits.h"
#include "formats/png-codec.h"

#include <unistd.h>
#include <zlib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
/* A sanitizer reserves terabytes. */
static const Conditions capped = {0};
#else
static const Conditions capped = {.memory_bytes = 1000 * 1000 * 1000};
#endif

static void put_number(guint8 *place, guint32 number) {
  number = GUINT32_TO_BE(number);
  memcpy(place, &number, sizeof number);
}

/* A tiny PNG whose header claims another size. It cannot be decoded, so a refusal shows that nothing tried to. */
static void write_claim(const char *path, guint32 side) {
  enum { HEADER_AT = 12, HEADER_BYTES = 17 };
  g_autoptr(MosaicPicture) picture = test_picture_noise(1, 4, 4);
  gsize length;
  g_autofree guint8 *bytes = g_bytes_unref_to_data(mosaic_png_encode(picture), &length);
  put_number(bytes + HEADER_AT + 4, side);
  put_number(bytes + HEADER_AT + 8, side);
  put_number(bytes + HEADER_AT + HEADER_BYTES, crc32(0, bytes + HEADER_AT, HEADER_BYTES));
  assert_true(g_file_set_contents(path, (char *)bytes, (gssize)length, NULL));
}

static void pictures_and_grids(void **state) {
  write_claim("vast.png", 100000);
  write_claim("huge.png", 20000);
  assert_exits(capped, 1, "500 megapixels", "generate vast.png -l photos.mil -o out.jpg");
  assert_exits(capped, 1, "500 megapixels", GENERATE "--mask vast.png -o out.jpg");
  assert_exits(capped, 1, "limit of 2000000 cells", "generate huge.png -l photos.mil --cell-size 1 -o out.jpg");
  if (capped.memory_bytes)
    assert_exits(capped, 1, "memory", "generate huge.png -l photos.mil -o out.jpg");
  assert_exits(capped, 1, "limit of 2000000 cells", "generate main.png -l photos.mil --columns 100000 -o out.jpg");
  assert_exits(capped, 1, "--detail", "generate main.png -l photos.mil --classic --cell-size 3000 -o out.jpg -n");
  assert_exits(capped, 2, "more cells", GENERATE "--cell-off 0..99999,0..99999 -o out.jpg");
}

static void libraries(void **state) {
  guint8 bytes[64] = {0};
  const guint32 many_photos[] = {0xADBE2480, 6, 32, 4000000000U}, long_name[] = {0xADBE2480, 6, 32, 1, 0, 0xFFFFFFF0};
  for (gsize i = 0; i < G_N_ELEMENTS(many_photos); i++)
    put_number(bytes + 4 * i, many_photos[i]);
  assert_true(g_file_set_contents("many.mil", (char *)bytes, sizeof bytes, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS(long_name); i++)
    put_number(bytes + 4 * i, long_name[i]);
  assert_true(g_file_set_contents("name.mil", (char *)bytes, sizeof bytes, NULL));
  assert_exits(capped, 1, "“many.mil”", "generate main.png -l many.mil -o out.jpg");
  assert_exits(capped, 1, "“name.mil”", "generate main.png -l name.mil -o out.jpg");
}

static void outputs(void **state) {
  assert_exits(capped, 1, "Save it as .tif", GENERATE "--width 65501 -o out.jpg");
  assert_exits(capped, 1, "Save it as .jpg", GENERATE "--width 16384 -o out.webp");
  assert_exits(capped, 1, "limit is 1000000 a side", GENERATE "--print 100x100m -o out.tif");
}

static void projects(void **state) {
  g_autofree char *deep = g_strnfill(1000000, '['), *many = g_strnfill(MOSAIC_MAX_PROJECT_VALUES + 1, ',');
  write_text("deep.mosaic", deep);
  many[0] = '[';
  write_text("many.mosaic", many);
  write_text("large.mosaic", "{");
  test_truncate("large.mosaic", MOSAIC_MAX_PROJECT_BYTES + 1);
  assert_exits(capped, 1, "nested deeper", "render deep.mosaic -o out.jpg");
  assert_exits(capped, 1, "7000000 values", "render many.mosaic -o out.jpg");
  assert_exits(capped, 1, "256 MiB", "render large.mosaic -o out.jpg");
}

static void a_range_past_the_grid_is_the_whole_grid(void **state) {
  assert_exits(capped, 0, "", GENERATE "--repeat-range 100000 --repeat-addition 300 --map far.tsv -o far.jpg");
  assert_runs(GENERATE "--repeat-range 12 --repeat-addition 300 --map near.tsv");
  assert_true(same_contents("far.tsv", "near.tsv"));
}

static void many_threads_fit_too(void **state) {
  assert_exits(capped, 0, "", "generate main.png -l photos --photo-size 64 --threads 256 --width 4000 -o many.jpg");
  if (!capped.memory_bytes)
    return;
  /* Noise defeats the pruning, so each thread's searches grow to their largest. */
  for (int photo = 0; photo < 2000; photo++) {
    g_autofree char *path = g_strdup_printf("noise/%d.png", photo);
    write_picture(path, test_picture_noise(photo, 24, 16));
  }
  write_picture("noise.png", test_picture_noise(1, 320, 240));
  assert_exits(capped, 0, "",
               "generate noise.png -l noise --photo-size 16 --variants all --columns 28 --threads 256 -o many.jpg");
}

static void assert_threads_in_container(const char *flags, const char *threads) {
  g_autofree char *arguments = g_strconcat(GENERATE "--stats - ", flags, NULL);
  assert_exits((Conditions){.mock_cgroups = TRUE}, 0, "", arguments);
  assert_holds(last_output(), threads);
}

static void a_containers_limits_hold(void **state) {
  g_autofree char *folder = g_canonicalize_filename("mock", NULL);
  g_autofree char *mount = g_strdup_printf("30 22 0:26 / %s rw - cgroup2 cgroup2 rw\n", folder);
  write_text("mock/mountinfo", mount);
  write_text("mock/cgroup", "0::/pod/app\n");
  write_text("mock/pod/memory.max", "268435456\n");
  write_text("mock/pod/app/cpu.max", "50000 100000\n");
  assert_threads_in_container("", "\"threads\": 1,");
  assert_threads_in_container("--threads 256", "\"threads\": 4,");
  write_claim("large.png", 8000);
  assert_exits((Conditions){.mock_cgroups = TRUE}, 1, "memory", "generate large.png -l photos.mil -o out.jpg");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pictures_and_grids),
      cmocka_unit_test(libraries),
      cmocka_unit_test(outputs),
      cmocka_unit_test(projects),
      cmocka_unit_test(a_range_past_the_grid_is_the_whole_grid),
      cmocka_unit_test(many_threads_fit_too),
      cmocka_unit_test(a_containers_limits_hold),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
