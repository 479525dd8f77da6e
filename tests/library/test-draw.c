#include "support/photos.h"

#include "library/decode.h"
#include "library/library.h"
#include "library/pixels.h"

#include <unistd.h>

static MosaicPicture *draw(MosaicLibrary *library, MosaicArea area, int width, int height, MosaicTask *task) {
  MosaicPicture *picture = mosaic_library_draw(library, 0, area, width, height, task, NULL);
  assert_non_null(picture);
  return picture;
}

static void any_area_at_any_size_shows_that_part_of_the_photo(void **state) {
  g_autoptr(MosaicPicture) photo = test_picture_scene(1, 901, 603);
  const char *path = test_write_photo(test_folder(), "a.jpg", mosaic_picture_ref(photo));
  g_autoptr(MosaicLibrary) library = test_open_library(path, (MosaicLibraryOptions){0}, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 60; i++) {
    double size = g_rand_double_range(random, 0.3, 1);
    MosaicArea area = {g_rand_double(random) * (1 - size), g_rand_double(random) * (1 - size), size, size};
    area = i % 3 ? area : mosaic_library_photo(library, 0)->crop;
    int width = 1 + i * i / 8, height = width + i % 2;
    g_autoptr(MosaicPicture) drawn = draw(library, area, width, height, NULL);
    g_autoptr(MosaicPicture) expected = mosaic_picture_averaged(photo, mosaic_picture_area(photo, area), width, height);
    double difference = test_difference(drawn, expected);
    if (difference > (width < 20 ? 8 : 2.5))
      fail_msg("%d × %d is off by %.1f", width, height, difference);
  }
}

static void large_tiles_come_from_the_original_while_it_is_there(void **state) {
  g_autoptr(MosaicPicture) photo = test_picture_noise(1, 200, 200);
  const char *folder = test_folder(), *path = test_write_photo(folder, "a.png", mosaic_picture_ref(photo));
  g_autoptr(MosaicLibrary) found = test_open_library(path, (MosaicLibraryOptions){.side = 32}, NULL);
  const char *mil = test_save_library(found, folder, "a.mil");
  enum { THERE, REPLACED, GONE };
  for (int original = THERE; original <= GONE; original++) {
    if (original == REPLACED)
      test_write_photo(folder, "a.png", test_picture_flat(200, 200, 255, 0, 0));
    if (original == GONE)
      unlink(path);
    TestListener listener;
    MosaicTask *task = test_listen(&listener);
    g_autoptr(MosaicLibrary) library = test_open_library(mil, (MosaicLibraryOptions){0}, task);
    g_autoptr(MosaicPicture) stored = mosaic_library_stored(library, 0, NULL);
    g_autoptr(MosaicPicture) enlarged = mosaic_picture_resample(stored, (MosaicArea){0, 0, 32, 32}, 200, 200);
    for (int i = 0; i < 2; i++) {
      g_autoptr(MosaicPicture) drawn = draw(library, MOSAIC_WHOLE_AREA, 200, 200, task);
      assert_true(test_difference(drawn, original == THERE ? photo : enlarged) == 0);
    }
    assert_int_equal(listener.warnings, original != THERE);
  }
}

/* Red, and in thirds opaque, half transparent, and transparent with green hidden in it. */
static MosaicPicture *cut_out(int width, int height) {
  static const guint8 thirds[3][4] = {{200, 30, 30, 255}, {200, 30, 30, 128}, {0, 255, 0, 0}};
  MosaicPicture *picture = mosaic_picture_new(width, height, 4);
  for (int i = 0; i < width * height; i++)
    memcpy(picture->pixels + 4 * i, thirds[i % width * 3 / width], 4);
  return picture;
}

static void assert_cut_out(MosaicPicture *picture) {
  assert_int_equal(picture->bands, 4);
  const int columns[] = {0, picture->width / 2, picture->width - 1}, alphas[] = {255, 128, 0};
  for (int third = 0; third < 3; third++) {
    const guint8 *pixel = mosaic_picture_at(picture, columns[third], picture->height / 2);
    assert_true(abs(pixel[3] - alphas[third]) <= 3);
    assert_true(third == 2 || (abs(pixel[0] - 200) <= 8 && abs(pixel[1] - 30) <= 8));
  }
  mosaic_picture_unref(picture);
}

static void assert_drawn_cut_out(MosaicLibrary *library, MosaicArea area, int side) {
  g_autoptr(MosaicPicture) over_white = draw(library, area, side, side, NULL);
  g_autoptr(MosaicPicture) mask = mosaic_library_draw_mask(library, 0, area, side, side, NULL, NULL);
  assert_cut_out(mosaic_picture_cut_out(over_white, mask));
}

static void a_cut_out_keeps_its_transparency_from_every_source(void **state) {
  const char *folder = test_folder(), *path = test_write_photo(folder, "a.png", cut_out(1500, 1200));
  g_autoptr(MosaicLibrary) found = test_open_library(path, (MosaicLibraryOptions){0}, NULL);
  g_autoptr(MosaicLibrary) by_hand = mosaic_library_crop(found, 0, &(MosaicArea){0.2, 0, 0.6, 0.75}, NULL, NULL);
  const char *mil = test_save_library(by_hand, folder, "a.mil");
  g_autoptr(MosaicLibrary) saved = mosaic_library_open_file(mil, NULL, NULL);
  for (int side = 16; side <= 1024; side *= 4) {
    assert_drawn_cut_out(found, mosaic_library_photo(found, 0)->crop, side);
    assert_drawn_cut_out(saved, MOSAIC_WHOLE_AREA, side);
  }
  unlink(path);
  g_autoptr(MosaicLibrary) smaller = mosaic_library_restyle(saved, 100, MOSAIC_CROP_CENTRE, NULL, NULL);
  assert_drawn_cut_out(smaller, MOSAIC_WHOLE_AREA, 90);
  int count;
  assert_true(mosaic_library_extract(mil, folder, &count, NULL, NULL));
  assert_cut_out(mosaic_picture_load(path, NULL, NULL));
}

static void resampling_keeps_a_flat_colour(void **state) {
  g_autoptr(MosaicPicture) flat = test_picture_flat(37, 23, 255, 1, 128);
  for (int side = 1; side < 100; side += 7) {
    g_autoptr(MosaicPicture) resampled = mosaic_picture_resample(flat, (MosaicArea){0.5, 0, 36.5, 23}, side, side);
    g_autoptr(MosaicPicture) expected = test_picture_flat(side, side, 255, 1, 128);
    assert_true(test_difference(resampled, expected) == 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_area_at_any_size_shows_that_part_of_the_photo),
      cmocka_unit_test(large_tiles_come_from_the_original_while_it_is_there),
      cmocka_unit_test(a_cut_out_keeps_its_transparency_from_every_source),
      cmocka_unit_test(resampling_keeps_a_flat_colour),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
