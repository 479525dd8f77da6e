#include "support/photos.h"

#include "image/area.h"
#include "image/face-model.h"
#include "image/heads.h"
#include "library/decode.h"
#include "library/pixels.h"

static MosaicPicture *load(const char *relative) {
  test_need_face_model();
  g_autofree char *path = test_data_path(relative);
  return mosaic_picture_load(path, NULL, NULL);
}

static char *digest_of(const GArray *sightings) {
  return g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)sightings->data,
                                     sightings->len * sizeof(MosaicSighting));
}

/* A face's outline, eyes, nose and mouth on a ramp, drawn with integers alone. */
static MosaicPicture *drawn_face(int width, int height) {
  static const struct {
    int x, y, across, down;
    guint8 rgb[3];
  } ovals[] = {{48, 40, 26, 28, {50, 35, 25}}, {48, 50, 21, 28, {220, 170, 140}}, {39, 44, 4, 2, {40, 30, 30}},
               {57, 44, 4, 2, {40, 30, 30}},   {48, 55, 4, 2, {170, 120, 100}},   {48, 65, 8, 2, {160, 70, 70}}};
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      memcpy(mosaic_picture_at(picture, x, y), (guint8[]){x, y, 150}, 3);
      for (gsize i = 0; i < G_N_ELEMENTS(ovals); i++) {
        int across = (x - ovals[i].x) * ovals[i].down, down = (y - ovals[i].y) * ovals[i].across;
        int radius = ovals[i].across * ovals[i].down;
        if (across * across + down * down <= radius * radius)
          memcpy(mosaic_picture_at(picture, x, y), ovals[i].rgb, 3);
      }
    }
  return picture;
}

/* With no least score, every output of the network is in the digest. */
static void every_instruction_set_gives_the_same_bits(void **state) {
  test_need_face_model();
  g_autoptr(MosaicPicture) picture = drawn_face(160, 96);
  for (MosaicInstructionSet set = MOSAIC_CPU_PORTABLE; set < MOSAIC_CPU_SET_COUNT; set++) {
    if (!mosaic_cpu_supports(set))
      continue;
    g_autoptr(GArray) sightings = mosaic_network_run(mosaic_face_network(), set, picture, 0);
    g_autofree char *digest = digest_of(sightings);
    assert_string_equal(digest, "2ff5890d40bac5d7a1f2c4aef7b65100");
  }
}

/* The figures are ONNX Runtime's for the same picture. */
static void the_network_agrees_with_its_reference(void **state) {
  test_need_face_model();
  g_autoptr(MosaicPicture) picture = drawn_face(320, 320);
  g_autoptr(GArray) sightings = mosaic_network_run(mosaic_face_network(), MOSAIC_CPU_PORTABLE, picture, 0);
  MosaicSighting best = {0};
  for (guint i = 0; i < sightings->len; i++)
    if (g_array_index(sightings, MosaicSighting, i).score > best.score)
      best = g_array_index(sightings, MosaicSighting, i);
  assert_float_equal(best.score, 0.907238, 1e-5);
  assert_float_equal(best.box.x, 0.087011, 1e-5);
  assert_float_equal(best.box.y, 0.079994, 1e-5);
  assert_float_equal(best.box.width, 0.129210, 1e-5);
  assert_float_equal(best.box.height, 0.156925, 1e-5);
  assert_float_equal(best.nose_x, 0.153618, 1e-5);
}

static gboolean lies_in(MosaicArea face, const MosaicPicture *picture, MosaicArea label) {
  face = mosaic_picture_area(picture, face);
  return mosaic_area_size(mosaic_area_overlap(face, label)) > 0.6 * mosaic_area_size(face);
}

static void the_portraits_faces_are_found_and_no_others(void **state) {
  static const struct {
    const char *file;
    MosaicArea faces[5];
  } pictures[] = {
      {"photos/portraits/couple.jpg", {{1010, 205, 400, 565}, {1370, 378, 395, 580}}},
      {"photos/portraits/family.jpg",
       {{478, 155, 270, 370}, {405, 570, 270, 280}, {772, 400, 260, 340}, {1135, 218, 330, 310}}},
      {"photos/portraits/wedding.jpg", {{1005, 595, 218, 225}, {1218, 525, 220, 248}}},
      {"photos/targets/poster.jpg", {{1850, 200, 1222, 1650}}},
      {.file = "photos/targets/parrots.jpg"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++) {
    g_autoptr(MosaicPicture) picture = load(pictures[i].file);
    g_autoptr(GArray) faces = mosaic_find_faces(picture);
    guint count = 0;
    for (const MosaicArea *label = pictures[i].faces; label->width > 0; label++, count++) {
      int inside = 0;
      for (guint face = 0; face < faces->len; face++)
        inside += lies_in(g_array_index(faces, MosaicArea, face), picture, *label);
      assert_int_equal(inside, 1);
    }
    assert_int_equal(faces->len, count);
  }
}

static void a_face_is_found_at_any_size(void **state) {
  g_autoptr(MosaicPicture) couple = load("photos/portraits/couple.jpg");
  const MosaicArea face = {1060, 290, 330, 480};
  static const int heights[] = {1500, 700, 200, 100};
  for (gsize i = 0; i < G_N_ELEMENTS(heights); i++) {
    g_autoptr(MosaicPicture) sized = mosaic_picture_resample(couple, face, heights[i] * 11 / 16, heights[i]);
    g_autoptr(MosaicPicture) picture = test_picture_flat(i == 0 ? sized->width : 2000, 1500, 120, 130, 140);
    for (int y = 0; y < sized->height; y++)
      memcpy(mosaic_picture_at(picture, 0, y), mosaic_picture_at(sized, 0, y), (gsize)sized->width * 3);
    g_autoptr(GArray) faces = mosaic_find_faces(picture), heads = mosaic_find_heads(picture);
    assert_int_equal(faces->len, 1);
    assert_true(lies_in(g_array_index(faces, MosaicArea, 0), picture, (MosaicArea){0, 0, sized->width, sized->height}));
    assert_true(heads->len > 0 && g_array_index(heads, MosaicHead, 0).certainty > 0.5);
  }
}

static void a_transparent_face_is_not_seen(void **state) {
  test_need_face_model();
  g_autoptr(MosaicPicture) opaque = drawn_face(96, 96), picture = mosaic_picture_new(96, 96, 4);
  for (int alpha = 0; alpha <= 255; alpha += 255) {
    for (int i = 0; i < 96 * 96; i++) {
      memcpy(picture->pixels + 4 * i, opaque->pixels + 3 * i, 3);
      picture->pixels[4 * i + 3] = alpha;
    }
    g_autoptr(GArray) faces = mosaic_find_faces(picture);
    assert_int_equal(faces->len, alpha > 0);
  }
}

static void any_shape_can_be_searched(void **state) {
  test_need_face_model();
  static const int sizes[][2] = {{1, 1}, {1, 900}, {60000, 2}, {33, 31}};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(MosaicPicture) picture = test_picture_flat(sizes[i][0], sizes[i][1], 90, 110, 130);
    g_autoptr(GArray) faces = mosaic_find_faces(picture), heads = mosaic_find_heads(picture);
    assert_int_equal(faces->len, 0);
    assert_true(heads->len == 0 || g_array_index(heads, MosaicHead, 0).certainty < 0.5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_instruction_set_gives_the_same_bits),
      cmocka_unit_test(the_network_agrees_with_its_reference),
      cmocka_unit_test(the_portraits_faces_are_found_and_no_others),
      cmocka_unit_test(a_face_is_found_at_any_size),
      cmocka_unit_test(a_transparent_face_is_not_seen),
      cmocka_unit_test(any_shape_can_be_searched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
