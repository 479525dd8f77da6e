/* Variants stay inside the photo, are never stretched, and keep faces and the subject. */
#include "support/support.h"

#include "library/variants.h"

#include <math.h>

static gboolean holds(MosaicArea area, MosaicArea inner) {
  const double slack = 1e-9;
  return inner.x >= area.x - slack && inner.x + inner.width <= area.x + area.width + slack &&
         inner.y >= area.y - slack && inner.y + inner.height <= area.y + area.height + slack;
}

static MosaicArea part_of(GRand *random, MosaicArea area, double width, double height) {
  double x = area.x + (area.width - width) * g_rand_double(random);
  return (MosaicArea){x, area.y + (area.height - height) * g_rand_double(random), width, height};
}

static void every_variant_is_a_fair_crop(void **state) {
  const MosaicArea whole = {0, 0, 1, 1};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int trial = 0; trial < 2000; trial++) {
    MosaicPhoto photo = {.width = 1000, .height = g_rand_int_range(random, 300, 3000)};
    double side = MIN(photo.width, photo.height), aspect = trial % 3 ? 1 : g_rand_double_range(random, 0.5, 2);
    photo.crop = part_of(random, whole, side / photo.width, side / photo.height);
    double head = trial % 2 ? g_rand_double_range(random, 0.05, aspect == 1 ? 1 : 0.5) : 0;
    photo.faces = part_of(random, photo.crop, head * photo.crop.width, head * photo.crop.height);

    MosaicArea plain = mosaic_variant_area(&photo, 0, (MosaicFraming){aspect, FALSE});
    MosaicArea middle = {plain.x + plain.width / 2, plain.y + plain.height / 2, 0, 0};
    for (int variant = 0; variant < MOSAIC_VARIANT_COUNT; variant++) {
      MosaicArea area = mosaic_variant_area(&photo, variant, (MosaicFraming){aspect, FALSE});
      assert_true(holds(whole, area));
      assert_true(fabs(area.width * photo.width / (area.height * photo.height) - aspect) < 1e-9);
      assert_true(holds(area, head > 0 ? photo.faces : middle));
    }
  }
}

static void each_set_has_its_own_variants(void **state) {
  int numbers[MOSAIC_VARIANT_COUNT];
  assert_int_equal(mosaic_variant_numbers(MOSAIC_VARIANTS_NONE, numbers), 1);
  assert_int_equal(numbers[0], 0);
  assert_int_equal(mosaic_variant_numbers(MOSAIC_VARIANTS_MIRROR, numbers), 2);
  assert_true(mosaic_variant_is_mirrored(numbers[1]));
  assert_int_equal(mosaic_variant_numbers(MOSAIC_VARIANTS_ALL, numbers), MOSAIC_VARIANT_COUNT);
  assert_int_equal(mosaic_variant_numbers(MOSAIC_VARIANTS_CROPS, numbers), MOSAIC_CROP_COUNT);
  for (int i = 0; i < MOSAIC_CROP_COUNT; i++)
    assert_false(mosaic_variant_is_mirrored(numbers[i]));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_variant_is_a_fair_crop),
      cmocka_unit_test(each_set_has_its_own_variants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
