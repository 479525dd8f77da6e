/* Pictures hold the renderer's pixels, their resolution and their profile. */
#include "export/scenes.h"
#include "support/photos.h"

#include "export/writers.h"
#include "formats/jpeg-codec.h"
#include "formats/vips-bridge.h"
#include "platform/files.h"

#include <lcms2.h>
#include <libexif/exif-data.h>
#include <unistd.h>

/* One pixel, one short strip, several strips, and several batches with an odd last row. */
static const int widths[] = {1, 13, 700, 2051};

static double error_of(MosaicRenderer *scene, const char *name, int width) {
  g_autofree char *path = scene_export(scene, name, (MosaicExportOptions){.width = width}, 2);
  g_autoptr(MosaicPicture) read = read_picture(path);
  g_autoptr(MosaicPicture) drawn = scene_draw(scene, width, (MosaicRect){0, 0, width, read->height});
  return mean_difference(read, drawn);
}

static void png_and_tiff_lose_nothing(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
    assert_true(error_of(scene_opaque(), "out.png", widths[i]) == 0);
    assert_true(error_of(scene_opaque(), "out.tif", widths[i]) == 0);
  }
  assert_true(error_of(scene_clear(), "out.png", 700) == 0);
  assert_true(error_of(scene_clear(), "out.tif", 700) == 0);
}

static void jpeg_strips_decode_like_one_picture(void **state) {
  for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
    g_autofree char *path = scene_export(scene_opaque(), "out.jpg", (MosaicExportOptions){.width = widths[i]}, 2);
    g_autoptr(MosaicPicture) read = read_picture(path);
    g_autoptr(MosaicPicture) drawn = scene_draw(scene_opaque(), widths[i], (MosaicRect){0, 0, widths[i], read->height});
    g_autoptr(GBytes) in_one_go = mosaic_jpeg_encode(drawn, 92);
    g_autoptr(MosaicPicture) expected = mosaic_jpeg_decode(in_one_go, 3, 1, NULL);
    assert_true(mean_difference(read, expected) == 0);
  }
}

static void webp_is_close_and_keeps_transparency_exactly(void **state) {
  /* Most of that is the photos' grain, which is smoothed away. */
  double error = error_of(scene_opaque(), "out.webp", 1201);
  assert_float_equal(error, 0, 3);
  g_autofree char *path = scene_export(scene_clear(), "out.webp", (MosaicExportOptions){.width = 701}, 2);
  g_autoptr(MosaicPicture) read = read_picture(path);
  g_autoptr(MosaicPicture) drawn = scene_draw(scene_clear(), 701, (MosaicRect){0, 0, 701, 467});
  assert_int_equal(mosaic_picture_bytes(read), mosaic_picture_bytes(drawn));
  for (gsize i = 3; i < mosaic_picture_bytes(drawn); i += 4)
    assert_int_equal(read->pixels[i], drawn->pixels[i]);
}

static void a_print_of_another_ratio_shows_the_middle_unstretched(void **state) {
  MosaicExportOptions options = {.print = paper("2x4in"), .dpi = 100};
  g_autofree char *path = scene_export(scene_opaque(), "out.png", options, 0);
  g_autoptr(MosaicPicture) read = read_picture(path);
  g_autoptr(MosaicPicture) middle = scene_draw(scene_opaque(), 600, (MosaicRect){200, 0, 200, 400});
  assert_true(mean_difference(read, middle) == 0);
}

static void keep_notice(MosaicNotice kind, const char *message, gpointer data) {
  g_string_append(data, message);
}

static void large_tiles_come_from_the_originals_and_larger_ones_warn(void **state) {
  const char *folder = test_folder();
  g_autofree char *photo = g_build_path("/", folder, "grain.png", NULL),
                  *path = g_build_path("/", folder, "out.png", NULL);
  g_autoptr(MosaicPicture) original = test_picture_noise(1, 200, 200);
  write_png(original, photo);
  g_autoptr(MosaicLibrary) library =
      mosaic_library_open((const char *[]){photo, NULL}, &(MosaicLibraryOptions){.side = 32}, NULL, NULL);
  g_autoptr(MosaicGrid) grid = mosaic_grid_new(original, &(MosaicGridOptions){.columns = 1, .aspect = 1}, NULL, NULL);
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(1);
  plan->placements[0].photo = 0;
  g_autoptr(MosaicPicture) black = test_picture_flat(200, 200, 0, 0, 0);
  g_autoptr(MosaicRenderer) renderer =
      mosaic_renderer_new(&(MosaicScene){black, library, grid, plan, .look = {.background = {0, 0, 0, 255}}}, NULL);
  g_autoptr(GString) said = g_string_new(NULL);
  MosaicTask task = {.notice = keep_notice, .data = said};

  assert_true(mosaic_export(renderer, path, &(MosaicExportOptions){.tile_pixels = 200}, &task, NULL));
  g_autoptr(MosaicPicture) read = read_picture(path);
  assert_true(mean_difference(read, original) == 0);
  assert_string_equal(said->str, "");
  assert_true(mosaic_export(renderer, path, &(MosaicExportOptions){.tile_pixels = 500}, &task, NULL));
  assert_non_null(strstr(said->str, "“grain.png” (200 × 200 pixels), are too small"));
}

static void assert_is_srgb(const void *bytes, gsize length) {
  cmsHPROFILE profile = cmsOpenProfileFromMem(bytes, length), lab = cmsCreateLab4Profile(NULL);
  assert_non_null(profile);
  cmsHTRANSFORM transform = cmsCreateTransform(profile, TYPE_RGB_8, lab, TYPE_Lab_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);
  cmsCIELab colours[2];
  cmsDoTransform(transform, (guint8[]){255, 0, 0, 119, 119, 119}, colours, 2);
  assert_float_equal(colours[0].L, 54.3, 0.1);
  assert_float_equal(colours[0].a, 80.8, 0.1);
  assert_float_equal(colours[1].L, 50.0, 0.1);
  cmsDeleteTransform(transform);
  cmsCloseProfile(profile);
  cmsCloseProfile(lab);
}

/* libvips 8.14 reads a WebP's Exif only if it has the heading of a JPEG's, which the format leaves out. */
static void assert_exif_says(VipsImage *image, ExifTag tag, double expected) {
  const void *bytes = NULL;
  gsize length = 0;
  assert_int_equal(vips_image_get_blob(image, VIPS_META_EXIF_NAME, &bytes, &length), 0);
  g_autoptr(GByteArray) headed = g_byte_array_append(g_byte_array_new(), (const guint8 *)"Exif\0", 6);
  g_byte_array_append(headed, bytes, length);
  ExifData *exif = exif_data_new_from_data(headed->data, headed->len);
  ExifRational value =
      exif_get_rational(exif_content_get_entry(exif->ifd[EXIF_IFD_0], tag)->data, exif_data_get_byte_order(exif));
  exif_data_unref(exif);
  assert_float_equal((double)value.numerator / value.denominator, expected, 0);
}

static void assert_has_resolution_and_profile(const char *name, double dpi) {
  g_autofree char *path = scene_export(scene_opaque(), name, (MosaicExportOptions){.dpi = dpi}, 0);
  g_autoptr(MosaicVipsImage) image = vips_image_new_from_file(path, NULL);
  assert_non_null(image);
  if (g_str_has_suffix(path, ".webp")) {
    assert_exif_says(image, EXIF_TAG_X_RESOLUTION, dpi);
    assert_exif_says(image, EXIF_TAG_Y_RESOLUTION, dpi);
  } else {
    /* A PNG holds whole pixels a metre. */
    double tolerance = g_str_has_suffix(path, ".png") ? 0.5 * MOSAIC_INCH / 1000 : dpi * 1e-6;
    assert_float_equal(image->Xres * MOSAIC_INCH, dpi, tolerance);
    assert_float_equal(image->Yres * MOSAIC_INCH, dpi, tolerance);
  }
  const void *profile = NULL;
  gsize length = 0;
  assert_int_equal(vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &length), 0);
  assert_is_srgb(profile, length);
}

static void every_picture_has_its_resolution_and_profile(void **state) {
  static const char *const names[] = {"out.jpg", "out.png", "out.tif", "out.webp"};
  static const double resolutions[] = {240, 72.5, 1.125, 9599.999};
  mosaic_vips_start();
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    for (gsize j = 0; j < G_N_ELEMENTS(resolutions); j++)
      assert_has_resolution_and_profile(names[i], resolutions[j]);
}

static void a_jpeg_gives_no_rounded_resolution_beside_the_exact_one(void **state) {
  g_autofree char *path = scene_export(scene_opaque(), "out.jpg", (MosaicExportOptions){.dpi = 72.5}, 0);
  g_autoptr(GBytes) bytes = test_read_file(path);
  assert_null(test_search(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "JFIF", sizeof "JFIF"));
}

/* Begins a TIFF, and returns the version in its header. */
static int tiff_version(MosaicRenderer *renderer, int width) {
  const MosaicScene *scene = mosaic_renderer_scene(renderer);
  g_autofree char *path = g_build_path("/", test_folder(), "out.tif", NULL);
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(MosaicProfile) profile = mosaic_profile_open(NULL, NULL);
  MosaicTask task = {.cancellable = cancellable};
  MosaicExportJob job = {.drawing.renderer = renderer, .task = &task, .path = path, .file = file, .profile = profile};
  assert_true(mosaic_sheet_init(&job.drawing.sheet, &(MosaicExportOptions){.width = width}, scene->picture, scene->grid,
                                &scene->look, NULL));
  g_cancellable_cancel(cancellable);
  assert_false(mosaic_write_tiff(&job, NULL));
  guint8 header[4] = {0};
  assert_int_equal(mosaic_read_at(mosaic_output_file_descriptor(file), header, sizeof header, 0), sizeof header);
  return header[2];
}

static void a_tiff_that_could_pass_4_gib_is_a_bigtiff(void **state) {
  enum { CLASSIC = 42, BIG = 43 };
  assert_int_equal(tiff_version(scene_opaque(), 45000), CLASSIC);
  assert_int_equal(tiff_version(scene_opaque(), 46400), BIG);
  assert_int_equal(tiff_version(scene_clear(), 45000), BIG);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(png_and_tiff_lose_nothing),
      cmocka_unit_test(jpeg_strips_decode_like_one_picture),
      cmocka_unit_test(webp_is_close_and_keeps_transparency_exactly),
      cmocka_unit_test(a_print_of_another_ratio_shows_the_middle_unstretched),
      cmocka_unit_test(large_tiles_come_from_the_originals_and_larger_ones_warn),
      cmocka_unit_test(every_picture_has_its_resolution_and_profile),
      cmocka_unit_test(a_jpeg_gives_no_rounded_resolution_beside_the_exact_one),
      cmocka_unit_test(a_tiff_that_could_pass_4_gib_is_a_bigtiff),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
