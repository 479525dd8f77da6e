#include "support/support.h"

#include "formats/binary.h"
#include "formats/png-codec.h"
#include "layout/mcs.h"
#include "layout/shape.h"

#include <sys/stat.h>

static MosaicShape *opened(const char *name) {
  g_autoptr(GError) error = NULL;
  MosaicShape *shape = mosaic_shape_open(name, &error);
  assert_no_error(error);
  return shape;
}

static void assert_same_shape(const MosaicShape *shape, const MosaicShape *other) {
  assert_string_equal(shape->name, other->name);
  assert_int_equal(shape->mask->width, other->mask->width);
  assert_memory_equal(shape->mask->pixels, other->mask->pixels, mosaic_picture_bytes(shape->mask));
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    assert_int_equal(mosaic_shape_get(shape, field), mosaic_shape_get(other, field));
}

static void magnifiques_shapes_have_its_values(void **state) {
  g_autofree char *table = test_data_path("magnifique/shapes.tsv"), *text = NULL;
  assert_true(g_file_get_contents(table, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  assert_int_equal(g_strv_length(lines), 11);
  for (char **line = lines + 1; *line; line++) {
    g_autofree char *file = g_strndup(*line, strcspn(*line, "\t")), *folder = test_data_path("magnifique/shapes");
    g_autofree char *path = g_build_path("/", folder, file, NULL);
    g_autoptr(MosaicShape) shape = opened(path);
    g_autoptr(GString) found = g_string_new(file);
    g_string_append_printf(found, "\t%s\t%d", shape->name, shape->mask->width);
    for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
      g_string_append_printf(found, "\t%d", mosaic_shape_get(shape, field));
    g_string_append_printf(found, "\t%d", mosaic_shape_area(shape));
    assert_string_equal(found->str, *line);
    gboolean tiles = strstr(file, "Hexagon") || strstr(file, "Triangle") || strstr(file, "Puzzle");
    assert_int_equal(mosaic_shape_coverage(shape) == 1, tiles);
  }
}

static void built_in_shapes_never_overlap_and_most_leave_no_gap(void **state) {
  assert_int_equal(g_strv_length((char **)mosaic_shape_names()), 9);
  for (const char *const *name = mosaic_shape_names(); *name; name++) {
    g_autoptr(MosaicShape) shape = opened(*name);
    assert_string_equal(shape->name, *name);
    double coverage = mosaic_shape_coverage(shape);
    assert_true(coverage == (double)mosaic_shape_area(shape) / (shape->row_spacing * shape->column_spacing));
    assert_int_equal(coverage < 1, g_str_equal(*name, "circle") || g_str_equal(*name, "star"));
  }
  g_autoptr(MosaicShape) capital = opened("Hexagon");
  assert_string_equal(capital->name, "hexagon");
}

/* What the kept files hold. */
static MosaicShape *kept_shape(void) {
  static const guint8 pixels[] = {255, 0, 0, 255, 255, 0, 255, 255, 255};
  g_autoptr(MosaicPicture) mask = mosaic_picture_new(3, 3, 1);
  memcpy(mask->pixels, pixels, sizeof pixels);
  MosaicShape *shape = mosaic_shape_new("Größe 🧩", mask);
  *shape = (MosaicShape){shape->name, mask, 3, 4, 5, 0, -1, 2, TRUE, FALSE, FALSE, TRUE};
  return shape;
}

static char *kept_path(int version) {
  return g_strdup_printf("%s/fuzz/seeds/mcs/version-%d.mcs", g_getenv("G_TEST_SRCDIR"), version);
}

static void kept_files_of_both_versions_open(void **state) {
  g_autoptr(MosaicShape) expected = kept_shape();
  for (int version = 7; version <= 8; version++) {
    g_autofree char *path = kept_path(version);
    g_autoptr(MosaicShape) shape = opened(path);
    assert_same_shape(shape, expected);
  }
}

static void a_saved_shape_is_version_8_and_reads_back(void **state) {
  g_autoptr(MosaicShape) shape = kept_shape();
  g_autofree char *path = g_build_path("/", test_folder(), "saved.mcs", NULL), *bytes = NULL;
  assert_true(mosaic_shape_save(shape, path, NULL));
  gsize length;
  assert_true(g_file_get_contents(path, &bytes, &length, NULL));
  assert_memory_equal(bytes, "\x87\xAE\xCF\xB1\0\0\0\x08\0\0\0\x10\0G", 14);
  assert_memory_equal(bytes + length - 28, "\0\0\0\3\0\0\0\4\0\0\0\5\0\0\0\0\xFF\xFF\xFF\xFF\0\0\0\2\1\0\0\1", 28);
  g_autoptr(MosaicShape) again = opened(path);
  assert_same_shape(again, shape);
}

static void assert_bytes_refused(GBytes *bytes, MosaicError code, const char *cause) {
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_mcs_decode(bytes, &error));
  assert_error(error, code, cause);
}

static void every_truncation_is_refused(void **state) {
  for (int version = 7; version <= 8; version++) {
    g_autofree char *path = kept_path(version), *whole = NULL;
    gsize length;
    assert_true(g_file_get_contents(path, &whole, &length, NULL));
    while (length-- > 0) {
      g_autoptr(GBytes) part = g_bytes_new(whole, length);
      assert_bytes_refused(part, MOSAIC_ERROR_INPUT, length < 4 ? "not a shape" : "cut short");
    }
  }
}

static GBytes *file_with(guint32 version, int width, int height, int bands) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(width, height, bands);
  memset(picture->pixels, 128, bands);
  g_autoptr(GBytes) png = mosaic_png_encode(picture);
  GByteArray *bytes = g_byte_array_new();
  mosaic_write_u32(bytes, 0x87AECFB1);
  mosaic_write_u32(bytes, version);
  mosaic_write_u32(bytes, MOSAIC_NO_LENGTH);
  mosaic_write_blob(bytes, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  for (int i = 0; i < 7; i++)
    mosaic_write_u32(bytes, width);
  return g_byte_array_free_to_bytes(bytes);
}

static void a_coloured_mask_and_no_name_are_fine(void **state) {
  for (int bands = 3; bands <= 4; bands++) {
    g_autoptr(GBytes) bytes = file_with(8, 5, 5, bands);
    g_autoptr(MosaicShape) shape = mosaic_mcs_decode(bytes, NULL);
    assert_string_equal(shape->name, "");
    assert_int_equal(mosaic_shape_area(shape), 1);
  }
}

static void odd_files_are_refused_with_their_cause(void **state) {
  g_autoptr(GBytes) newer = file_with(9, 5, 5, 1), oblong = file_with(8, 5, 4, 1), huge = file_with(8, 4097, 1, 1);
  assert_bytes_refused(newer, MOSAIC_ERROR_INPUT, "version 9");
  assert_bytes_refused(oblong, MOSAIC_ERROR_INPUT, "not square");
  assert_bytes_refused(huge, MOSAIC_ERROR_LIMIT, "4096");
}

static void a_wrong_path_is_named(void **state) {
  g_autoptr(GError) missing = NULL, special = NULL;
  assert_null(mosaic_shape_open("hexagn", &missing));
  assert_error(missing, MOSAIC_ERROR_INPUT, "“hexagn”");
  assert_error(missing, MOSAIC_ERROR_INPUT, "brick, hexagon");
  g_autofree char *pipe_path = g_build_path("/", test_folder(), "pipe.mcs", NULL);
  test_make_pipe(pipe_path);
  assert_null(mosaic_shape_open(pipe_path, &special));
  assert_error(special, MOSAIC_ERROR_INPUT, "a pipe");
}

static void a_picture_becomes_a_centred_mask(void **state) {
  g_autoptr(MosaicPicture) light = test_picture_flat(6, 2, 200, 200, 200), opaque = mosaic_picture_new(2, 2, 4);
  g_autoptr(MosaicShape) bar = mosaic_shape_from_picture("bar", light);
  assert_true(bar->mask->width == 6 && mosaic_shape_area(bar) == 12 && *mosaic_picture_at(bar->mask, 0, 2));
  assert_true(mosaic_shape_coverage(bar) == 1);
  opaque->pixels[3] = 255;
  g_autoptr(MosaicShape) dot = mosaic_shape_from_picture("dot", opaque);
  assert_true(mosaic_shape_coverage(dot) == 0.25);

  /* Transparency too slight to see is not the outline. */
  memcpy(opaque->pixels, (guint32[]){G_MAXUINT32, G_MAXUINT32, G_MAXUINT32, GUINT32_TO_BE(254)}, 16);
  g_autoptr(MosaicShape) corner = mosaic_shape_from_picture("corner", opaque);
  assert_int_equal(mosaic_shape_area(corner), 3);
}

static void the_preview_shows_gaps_and_overlaps(void **state) {
  g_autoptr(MosaicPicture) light = test_picture_flat(10, 10, 255, 255, 255);
  g_autoptr(MosaicShape) shape = mosaic_shape_from_picture("square", light);
  shape->alternate_column_spacing = 8;
  shape->column_spacing = 12;
  g_autoptr(MosaicPicture) preview = mosaic_shape_preview(shape, 40, 4, 20);
  const guint8 *alone = mosaic_picture_at(preview, 4, 1), *overlap = mosaic_picture_at(preview, 18, 1);
  assert_true(alone[3] == 255 && alone[2] > alone[0]);
  assert_true(overlap[3] == 255 && overlap[0] > 4 * overlap[2]);
  assert_int_equal(mosaic_picture_at(preview, 38, 1)[3], 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(magnifiques_shapes_have_its_values),
      cmocka_unit_test(built_in_shapes_never_overlap_and_most_leave_no_gap),
      cmocka_unit_test(kept_files_of_both_versions_open),
      cmocka_unit_test(a_saved_shape_is_version_8_and_reads_back),
      cmocka_unit_test(every_truncation_is_refused),
      cmocka_unit_test(a_coloured_mask_and_no_name_are_fine),
      cmocka_unit_test(odd_files_are_refused_with_their_cause),
      cmocka_unit_test(a_wrong_path_is_named),
      cmocka_unit_test(a_picture_becomes_a_centred_mask),
      cmocka_unit_test(the_preview_shows_gaps_and_overlaps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
