#include "support/photos.h"

#include "library/decode.h"
#include "library/pixels.h"

static void paste(MosaicPicture *target, const MosaicPicture *source, int left, int top) {
  for (int y = 0; y < source->height; y++)
    memcpy(mosaic_picture_at(target, left, top + y), mosaic_picture_at(source, 0, y), (gsize)source->width * 3);
}

/* It takes over the picture. */
static MosaicPhoto cropped(MosaicPicture *picture, MosaicCropMode mode) {
  const char *path = test_write_photo(test_folder(), "a.jpg", picture);
  g_autoptr(MosaicLibrary) library = test_open_library(path, (MosaicLibraryOptions){.side = 32, .crop = mode}, NULL);
  return *mosaic_library_photo(library, 0);
}

static gboolean holds(MosaicPhoto photo, MosaicRect subject) {
  MosaicArea crop = mosaic_picture_area(&(MosaicPicture){photo.width, photo.height, 3, NULL}, photo.crop);
  assert_true(crop.width == crop.height);
  return crop.x <= subject.x && crop.y <= subject.y && crop.x + crop.width >= subject.x + subject.width &&
         crop.y + crop.height >= subject.y + subject.height;
}

static void each_mode_but_centre_finds_the_subject(void **state) {
  g_autoptr(MosaicPicture) subject = test_picture_scene(1, 60, 60);
  for (int tall = 0; tall < 2; tall++)
    for (MosaicCropMode mode = MOSAIC_CROP_CENTRE; mode <= MOSAIC_CROP_FACE; mode++) {
      MosaicPicture *picture = test_picture_flat(tall ? 100 : 300, tall ? 300 : 100, 90, 110, 130);
      MosaicRect place = {tall ? 20 : 220, 20, 60, 60};
      paste(picture, subject, place.x, place.y);
      MosaicRect middle = {tall ? 0 : 100, tall ? 100 : 0, 100, 100};
      assert_true(holds(cropped(picture, mode), mode == MOSAIC_CROP_CENTRE ? middle : place));
    }
}

static void face_keeps_a_head_that_attention_loses(void **state) {
  test_need_face_model();
  g_autofree char *path = test_data_path("formats/rgb.bmp");
  g_autoptr(MosaicPicture) portrait = mosaic_picture_load(path, NULL, NULL), clutter = test_picture_scene(1, 300, 300);
  for (MosaicCropMode mode = MOSAIC_CROP_ATTENTION; mode <= MOSAIC_CROP_FACE; mode += 2) {
    MosaicPicture *picture = test_picture_flat(300, 640, 90, 110, 130);
    paste(picture, portrait, 90, 20);
    paste(picture, clutter, 0, 340);
    assert_int_equal(holds(cropped(picture, mode), (MosaicRect){120, 22, 70, 85}), mode == MOSAIC_CROP_FACE);
  }
}

static void a_circle_stays_round(void **state) {
  MosaicPicture *picture = test_picture_flat(300, 100, 255, 255, 255);
  for (int y = 0; y < 100; y++)
    for (int x = 0; x < 300; x++)
      if ((2 * x - 299) * (2 * x - 299) + (2 * y - 99) * (2 * y - 99) < 80 * 80)
        memset(mosaic_picture_at(picture, x, y), 0, 3);
  const char *path = test_write_photo(test_folder(), "circle.png", picture);
  for (MosaicCropMode mode = MOSAIC_CROP_CENTRE; mode <= MOSAIC_CROP_FACE; mode++) {
    g_autoptr(MosaicLibrary) library = test_open_library(path, (MosaicLibraryOptions){.side = 50, .crop = mode}, NULL);
    g_autoptr(MosaicPicture) square = mosaic_library_stored(library, 0, NULL);
    int across = 0, down = 0;
    for (int i = 0; i < 50; i++) {
      across += *mosaic_picture_at(square, i, 25) < 128;
      down += *mosaic_picture_at(square, 25, i) < 128;
    }
    assert_in_range(across, 39, 41);
    assert_in_range(down, 39, 41);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_mode_but_centre_finds_the_subject),
      cmocka_unit_test(face_keeps_a_head_that_attention_loses),
      cmocka_unit_test(a_circle_stays_round),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
