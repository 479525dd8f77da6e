/* zlib must read back whatever is deflated. */
#include "support/support.h"

#include "export/deflate.h"

#include <zlib.h>

static void assert_inflates_to(const GByteArray *stream, const guint8 *bytes, gsize length) {
  g_autofree guint8 *read = g_malloc(length);
  uLong read_length = length, used = stream->len;
  assert_int_equal(uncompress2(read, &read_length, stream->data, &used), Z_OK);
  assert_int_equal(used, stream->len);
  assert_int_equal(read_length, length);
  assert_int_equal(memcmp(read, bytes, length), 0);
}

static gsize round_trip(const guint8 *bytes, gsize length) {
  g_autoptr(GByteArray) stream = g_byte_array_new();
  mosaic_deflate_zlib(bytes, length, stream);
  assert_inflates_to(stream, bytes, length);
  return stream->len;
}

static void takes_runs_of_every_length_at_every_place(void **state) {
  for (gsize start = 0; start < 10; start++)
    for (gsize run = 1; run < 540; run++) {
      g_autofree guint8 *bytes = g_malloc0(start + run);
      memset(bytes, 7, start);
      round_trip(bytes, start + run);
    }
}

static void joins_blocks_of_random_makeup(void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 200; round++) {
    int length = g_rand_int_range(random, 1, 20000), range = g_rand_int_range(random, 1, 257);
    g_autofree guint8 *bytes = g_malloc0(length);
    for (int at = 0; at < length; at += g_rand_int_range(random, 0, 50) ? 1 : g_rand_int_range(random, 1, 400))
      bytes[at] = g_rand_int_range(random, 0, range);
    g_autoptr(GByteArray) stream = g_byte_array_append(g_byte_array_new(), (const guint8 *)MOSAIC_ZLIB_HEADER, 2);
    for (int at = 0, block; at < length; at += block) {
      block = g_rand_int_range(random, 1, length - at + 1);
      mosaic_deflate(bytes + at, block, at + block == length, stream);
    }
    mosaic_append_number(stream, adler32(1, bytes, length));
    assert_inflates_to(stream, bytes, length);
  }
}

/* Counts that double would give the rarest byte a code of 20 bits. */
static void keeps_codes_short_enough(void **state) {
  enum { LENGTH = 1 << 20 };
  g_autofree guint8 *bytes = g_malloc(LENGTH);
  for (guint at = 0; at < LENGTH; at++)
    bytes[at] = g_bit_storage(at);
  assert_in_range(round_trip(bytes, LENGTH), LENGTH * 2 / 8, LENGTH * 2.02 / 8);
}

/* The TIFF writer counts on this when it chooses between TIFF and BigTIFF. */
static void hardly_grows_noise_and_shrinks_flat_parts(void **state) {
  g_autoptr(MosaicPicture) noise = test_picture_noise(1, 256, 256);
  g_autoptr(MosaicPicture) flat = mosaic_picture_new(256, 256, 3);
  gsize length = mosaic_picture_bytes(noise);
  assert_in_range(round_trip(noise->pixels, length), length, length * 1.005);
  assert_in_range(round_trip(flat->pixels, length), 1, length / 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(takes_runs_of_every_length_at_every_place),
      cmocka_unit_test(joins_blocks_of_random_makeup),
      cmocka_unit_test(keeps_codes_short_enough),
      cmocka_unit_test(hardly_grows_noise_and_shrinks_flat_parts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
