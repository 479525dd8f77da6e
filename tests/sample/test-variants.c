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

static MosaicPhoto any_photo(GRand *random) {
  MosaicPhoto photo = {.width = 1000, .height = g_rand_int_range(random, 300, 3000), .knows_heads = TRUE};
  double side = MIN(photo.width, photo.height);
  photo.crop = part_of(random, (MosaicArea){0, 0, 1, 1}, side / photo.width, side / photo.height);
  return photo;
}

/* Sure heads inside `room`, the largest first. */
static void add_heads(GRand *random, MosaicPhoto *photo, MosaicArea room, MosaicHead *heads, int count) {
  double size = g_rand_double_range(random, 0.1, 0.45);
  for (int i = 0; i < count; i++, size *= g_rand_double_range(random, 0.4, 0.7))
    heads[i] = (MosaicHead){part_of(random, room, size * photo->crop.width, size * photo->crop.height), 1};
  photo->heads = heads;
  photo->head_count = count;
}

static void crops_are_as_large_as_fits_and_hold_the_heads_that_do(void **state) {
  const MosaicArea whole = {0, 0, 1, 1};
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int trial = 0; trial < 3000; trial++) {
    MosaicPhoto photo = any_photo(random);
    MosaicFraming framing = {trial % 3 ? 1 : g_rand_double_range(random, 0.5, 2), TRUE};
    MosaicArea largest = mosaic_variant_area(&photo, 0, framing);
    gboolean all_fit = trial % 2;
    MosaicHead heads[4];
    add_heads(random, &photo, all_fit ? part_of(random, whole, 0.9 * largest.width, 0.9 * largest.height) : whole,
              heads, 1 + trial / 2 % 4);
    for (int variant = 0; variant <= MOSAIC_LAST_VARIANT; variant += 2) {
      MosaicArea area = mosaic_variant_area(&photo, variant, framing);
      double shown = MAX(area.width, area.height) * MAX(area.width, area.height);
      assert_true(holds(whole, area));
      assert_true(fabs(area.width * photo.width / (area.height * photo.height) - framing.aspect) < 1e-9);
      assert_true(shown > (variant == 0 ? 1 - 1e-9 : variant >= MOSAIC_VARIANT_COUNT ? 0.91 : 0));
      for (int i = 0; all_fit && i < photo.head_count; i++)
        assert_true(holds(area, heads[i].area));
      assert_true(holds(area, heads[0].area));
    }
  }
}

static void a_head_that_does_not_fit_is_left_out_whole(void **state) {
  const MosaicHead heads[] = {{{0.3, 0.2, 0.15, 0.4}, 1}, {{0.75, 0.2, 0.1, 0.3}, 1}, {{0.02, 0.6, 0.2, 0.1}, 0.01}};
  const MosaicPhoto photo = {.width = 2000, .height = 1000, .crop = {0.5, 0, 0.5, 1}, .head_count = 3, .heads = heads};
  int variants[MOSAIC_VARIANT_COUNT], count = mosaic_variant_numbers(MOSAIC_VARIANTS_GENTLE, variants);
  for (int i = 0; i < count; i++) {
    MosaicArea area = mosaic_variant_area(&photo, variants[i], (MosaicFraming){1, TRUE});
    assert_true(holds(area, heads[0].area) && area.x + area.width <= heads[1].area.x);
    assert_false(mosaic_variant_is_mirrored(variants[i]));
  }
}

static void heads_move_neither_the_stored_crops_variants_nor_a_crop_by_hand(void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int trial = 0; trial < 300; trial++) {
    MosaicPhoto bare = any_photo(random), photo = bare;
    MosaicHead heads[3];
    add_heads(random, &photo, (MosaicArea){0, 0, 1, 1}, heads, 3);
    MosaicPhoto by_hand = photo;
    by_hand.crop = by_hand.faces = part_of(random, photo.crop, photo.crop.width / 2, photo.crop.height / 2);
    by_hand.cropped_by_hand = TRUE;
    double aspect = trial % 2 ? 1 : g_rand_double_range(random, 0.5, 2);
    for (int variant = 0; variant <= MOSAIC_LAST_VARIANT; variant++) {
      MosaicArea chosen = mosaic_variant_area(&by_hand, variant, (MosaicFraming){aspect, TRUE});
      assert_true(holds(by_hand.crop, chosen) && (aspect != 1 || holds(chosen, by_hand.crop)));
      MosaicArea area = mosaic_variant_area(&photo, variant, (MosaicFraming){aspect, FALSE});
      MosaicArea due = mosaic_variant_area(&bare, variant, (MosaicFraming){aspect, FALSE});
      if (variant < MOSAIC_VARIANT_COUNT)
        assert_memory_equal(&area, &due, sizeof area);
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
      cmocka_unit_test(crops_are_as_large_as_fits_and_hold_the_heads_that_do),
      cmocka_unit_test(a_head_that_does_not_fit_is_left_out_whole),
      cmocka_unit_test(heads_move_neither_the_stored_crops_variants_nor_a_crop_by_hand),
      cmocka_unit_test(each_set_has_its_own_variants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
