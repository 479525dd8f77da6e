/* A photo is known by its look after an edit, and another picture is not taken for it. */
#include "support/photos.h"

#include "formats/jpeg-codec.h"
#include "library/pixels.h"
#include "library/prepare.h"

/* It takes over the picture. */
static MosaicFingerprint look_of(MosaicPicture *picture) {
  MosaicFingerprint look = mosaic_prepare_fingerprint(picture);
  mosaic_picture_unref(picture);
  return look;
}

static gboolean same(MosaicFingerprint first, MosaicFingerprint second) {
  return mosaic_fingerprints_same_photo(&first, &second);
}

static MosaicPicture *saved_again(const MosaicPicture *picture) {
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(picture, 60);
  return mosaic_jpeg_decode(jpeg, 3, 2, NULL);
}

static MosaicPicture *toned(const MosaicPicture *picture, const int percents[3]) {
  MosaicPicture *result = mosaic_picture_new(picture->width, picture->height, 3);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    result->pixels[i] = MIN(picture->pixels[i] * percents[i % 3] / 100, 255);
  return result;
}

static void edits_keep_the_look_and_other_scenes_lack_it(void **state) {
  enum { SCENES = 60 };
  MosaicFingerprint looks[SCENES];
  for (int seed = 0; seed < SCENES; seed++) {
    g_autoptr(MosaicPicture) photo = test_picture_scene(seed, 200, 150);
    looks[seed] = look_of(mosaic_picture_ref(photo));
    assert_true(same(looks[seed], look_of(saved_again(photo))));
    assert_true(same(looks[seed], look_of(toned(photo, (int[]){120, 120, 120}))));
    assert_true(same(looks[seed], look_of(toned(photo, (int[]){108, 100, 90}))));
    assert_true(same(looks[seed], look_of(mosaic_picture_resample(photo, (MosaicArea){4, 3, 192, 144}, 96, 72))));
    for (int other = 0; other < seed; other++)
      assert_false(same(looks[seed], looks[other]));
  }
}

static MosaicPicture *marked(const guint8 ground[3], const guint8 ink[3], MosaicRect mark) {
  MosaicPicture *picture = test_picture_flat(128, 128, ground[0], ground[1], ground[2]);
  for (int y = mark.y; y < mark.y + mark.height; y++)
    for (int x = mark.x; x < mark.x + mark.width; x++)
      memcpy(mosaic_picture_at(picture, x, y), ink, 3);
  return picture;
}

static void plain_pictures_are_told_apart(void **state) {
  static const guint8 grey[] = {120, 120, 120}, lighter[] = {130, 130, 130}, white[] = {255, 255, 255};
  static const guint8 red[] = {200, 30, 30}, green[] = {30, 130, 30};
  const MosaicRect none = {0}, top = {0, 0, 128, 50}, block = {20, 30, 50, 70}, dot = {9, 9, 12, 12};
  MosaicPicture *pictures[] = {
      marked(grey, red, none),     marked(lighter, red, none),
      marked(red, red, none),      marked(white, red, top),
      marked(white, green, top),   marked(white, red, block),
      marked(white, green, block), marked(grey, white, dot),
      marked(green, white, dot),   marked(grey, white, (MosaicRect){70, 100, 12, 12}),
  };
  MosaicFingerprint looks[G_N_ELEMENTS(pictures)];
  for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++) {
    MosaicFingerprint again = look_of(saved_again(pictures[i]));
    looks[i] = look_of(pictures[i]);
    assert_true(same(looks[i], again));
    for (gsize other = 0; other < i; other++)
      if (same(looks[i], looks[other]))
        fail_msg("pictures %zu and %zu pass for one", other, i);
  }
}

static void an_original_overwritten_by_a_picture_of_its_colours_is_not_drawn(void **state) {
  const char *folder = test_folder(), *path = test_write_photo(folder, "a.png", test_picture_noise(1, 200, 200));
  g_autoptr(MosaicLibrary) library = test_open_library(path, (MosaicLibraryOptions){.side = 32}, NULL);
  test_write_photo(folder, "a.png", test_picture_noise(2, 200, 200));
  TestListener listener;
  mosaic_picture_unref(mosaic_library_draw(library, 0, MOSAIC_WHOLE_AREA, 200, 200, test_listen(&listener), NULL));
  assert_non_null(strstr(listener.warning, "have changed"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(edits_keep_the_look_and_other_scenes_lack_it),
      cmocka_unit_test(plain_pictures_are_told_apart),
      cmocka_unit_test(an_original_overwritten_by_a_picture_of_its_colours_is_not_drawn),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
