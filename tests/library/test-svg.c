#include "decoding.h"

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xi='http://www.w3.org/2001/XInclude' "
#define RIGHT_HALF "<rect x='10' width='10' height='10' fill='#c83c28' fill-opacity='0.6'/></svg>"

static MosaicPicture *draw(const char *svg, int width, int height, GError **error) {
  return mosaic_picture_load_mask(test_write_file(test_folder(), "mask.svg", svg, strlen(svg)), width, height, NULL,
                                  error);
}

static void assert_right_half_is_drawn(const char *svg, int width, int height) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicPicture) picture = draw(svg, width, height, &error);
  assert_no_error(error);
  assert_true(picture->width == width && picture->height == height && picture->bands == 4);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      assert_int_equal(mosaic_picture_at(picture, x, y)[3], x < width / 2 ? 0 : 153);
  assert_memory_equal(mosaic_picture_at(picture, width - 1, 0), ((guint8[]){200, 60, 40}), 3);
}

static void it_is_stretched_to_the_size_however_it_gives_its_own(void **state) {
  assert_right_half_is_drawn(SVG "viewBox='0 0 20 10'>" RIGHT_HALF, 60, 90);
  assert_right_half_is_drawn(SVG "width='20' height='10'>" RIGHT_HALF, 60, 90);
  assert_right_half_is_drawn(SVG "width='2in' height='1in' viewBox='0 0 20 10'>" RIGHT_HALF, 60, 90);
  assert_right_half_is_drawn(SVG "width='100%' height='100%' viewBox='0 0 20 10'>" RIGHT_HALF, 60, 90);
  assert_right_half_is_drawn(SVG ">" RIGHT_HALF, 60, 90);
  assert_right_half_is_drawn(
      "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- A logo -->" SVG "viewBox='0 0 20 10'>" RIGHT_HALF, 40000, 2);
}

static void other_pictures_keep_their_size(void **state) {
  const char *path = test_write_photo(test_folder(), "mask.png", test_picture_noise(1, 8, 4));
  g_autoptr(MosaicPicture) picture = mosaic_picture_load_mask(path, 60, 90, NULL, NULL);
  assert_int_equal(picture->width, 8);
}

static void faults_name_the_file(void **state) {
  g_autoptr(GError) broken = NULL, text = NULL, vast = NULL;
  assert_null(draw(SVG "><rect", 8, 8, &broken));
  assert_error(broken, MOSAIC_ERROR_INPUT, "mask.svg” as an SVG");
  assert_null(draw("Dear diary", 8, 8, &text));
  assert_error(text, MOSAIC_ERROR_INPUT, "not a picture");
  assert_null(draw(SVG ">" RIGHT_HALF, 100000, 100000, &vast));
  assert_error(vast, MOSAIC_ERROR_LIMIT, "too large");
}

static gboolean shows_anything(const char *folder, const char *svg) {
  const char *path = test_write_file(folder, "mask.svg", svg, strlen(svg));
  g_autoptr(MosaicPicture) picture = mosaic_picture_load_mask(path, 8, 8, NULL, NULL);
  return picture && (picture->bands == 3 || mosaic_picture_at(picture, 4, 4)[3] > 0);
}

/* Each way to refer to something, with `place` before the names of the files that the test has written. */
static void assert_nothing_is_drawn_from(const char *folder, const char *place) {
  static const char *const references[] = {
      SVG "viewBox='0 0 8 8'><image width='8' height='8' href='@other.png'/></svg>",
      SVG "viewBox='0 0 8 8'><use href='@other.svg#square'/></svg>",
      SVG "viewBox='0 0 8 8'><xi:include href='@other.svg'/></svg>",
      SVG "viewBox='0 0 8 8' fill='none'><style>@import url('@other.css');</style><rect width='8' height='8'/></svg>",
      "<!DOCTYPE svg [<!ENTITY other SYSTEM '@other.svg'>]>" SVG "viewBox='0 0 8 8'>&other;</svg>",
  };
  g_autofree char *start = g_strconcat(place, "other", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(references); i++) {
    g_autoptr(GString) svg = g_string_new(references[i]);
    g_string_replace(svg, "@other", start, 0);
    if (shows_anything(folder, svg->str))
      fail_msg("%s draws from elsewhere", svg->str);
  }
}

static void it_reads_no_other_file(void **state) {
  static const char svg[] = SVG "><rect id='square' width='8' height='8'/></svg>", css[] = "rect { fill: red }";
  const char *folder = test_folder();
  test_write_file(folder, "other.svg", svg, strlen(svg));
  test_write_file(folder, "other.css", css, strlen(css));
  g_autoptr(GBytes) png = test_read_file(test_write_photo(folder, "other.png", test_picture_flat(8, 8, 9, 9, 9)));
  g_autofree char *absolute = g_strconcat(folder, "/", NULL), *address = g_strconcat("file://", absolute, NULL);
  assert_nothing_is_drawn_from(folder, "");
  assert_nothing_is_drawn_from(folder, absolute);
  assert_nothing_is_drawn_from(folder, address);

  g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  g_autofree char *within = g_strconcat(
      SVG "viewBox='0 0 8 8'><image width='8' height='8' href='data:image/png;base64,", data, "'/></svg>", NULL);
  assert_true(shows_anything(folder, within));
}

static void it_connects_to_no_address(void **state) {
  g_autoptr(GSocket) server = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  assert_true(g_socket_bind(server, any_port, FALSE, NULL) && g_socket_listen(server, NULL));
  g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server, NULL);
  g_autofree char *address =
      g_strdup_printf("http://127.0.0.1:%d/", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  assert_nothing_is_drawn_from(test_folder(), address);
  assert_int_equal(g_socket_condition_check(server, G_IO_IN), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_is_stretched_to_the_size_however_it_gives_its_own),
      cmocka_unit_test(other_pictures_keep_their_size),
      cmocka_unit_test(faults_name_the_file),
      cmocka_unit_test(it_reads_no_other_file),
      cmocka_unit_test(it_connects_to_no_address),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
