#include "decoding.h"

#include "formats/jpeg-codec.h"
#include "library/pixels.h"
#include "sources/sidecar.h"

#include <glib/gstdio.h>

static char *xmp_of(const char *description) {
  return g_strconcat("<?xpacket begin='\xEF\xBB\xBF'?><x:xmpmeta xmlns:x='adobe:ns:meta/'>"
                     "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
                     "<rdf:Description xmlns:tiff='http://ns.adobe.com/tiff/1.0/' "
                     "xmlns:photoshop='http://ns.adobe.com/photoshop/1.0/' ",
                     description, "</rdf:Description></rdf:RDF></x:xmpmeta>", NULL);
}

static const char *write_sidecar(const char *folder, const char *name, int orientation) {
  g_autofree char *description = g_strdup_printf("tiff:Orientation='%d'>", orientation), *xmp = xmp_of(description);
  return test_write_file(folder, name, xmp, strlen(xmp));
}

static void assert_turned(const char *path, MosaicPicture *stored, int orientation) {
  g_autoptr(MosaicPicture) picture = test_load(path), expected = mosaic_picture_upright(stored, orientation);
  assert_int_equal(picture->width, expected->width);
  assert_memory_equal(picture->pixels, expected->pixels, mosaic_picture_bytes(expected));
}

static void each_way_to_name_a_sidecar_and_each_orientation(void **state) {
  static const char *const names[] = {"a.b.jpg.xmp", "a.b.xmp", "a.b.jpg.XMP", "a.b.XMP"};
  g_autoptr(MosaicPicture) scene = test_picture_scene(1, 48, 32);
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(scene, 90);
  g_autoptr(MosaicPicture) stored = mosaic_jpeg_decode(jpeg, 3, 1, NULL);
  for (int orientation = 1; orientation <= 8; orientation++) {
    const char *folder = test_folder();
    const char *path = test_write_file(folder, "a.b.jpg", g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg));
    write_sidecar(folder, names[orientation % 4], orientation);
    assert_turned(path, stored, orientation);
    g_auto(MosaicDecoded) photo = {0};
    assert_int_equal(mosaic_decode_photo(path, (MosaicDecodeRequest){.short_side = 32}, NULL, &photo),
                     MOSAIC_SKIP_NONE);
    /* The file's own bytes may stand for the photo only if they show it upright. */
    assert_int_equal(photo.encoded != NULL, orientation == 1);
  }
}

static int orientation_by(const void *xmp, gsize length) {
  const char *folder = test_folder();
  test_write_file(folder, "a.xmp", xmp, length);
  return mosaic_sidecar_read(test_path(folder, "a.jpg")).orientation;
}

static void only_the_photos_own_orientation_counts(void **state) {
  static const struct {
    const char *description;
    int orientation;
  } cases[] = {
      {"><tiff:Orientation>\r\n 8\r\n</tiff:Orientation>", 8},
      {"xmlns:t='http://ns.adobe.com/tiff/1.0/' t:Orientation = \"3\">", 3},
      {"tiff:Make='caf\xE9' tiff:Orientation='6'>", 6},
      {"tiff:Orientation='6' photoshop:SidecarForExtension='JPG'>", 6},
      {"tiff:Orientation='6' photoshop:SidecarForExtension='CR2'>", 0},
      {"xmlns:o='urn:other' o:Orientation='6'>", 0},
      {"><o:Source><rdf:Description tiff:Orientation='6'/></o:Source>", 0},
      {"><!-- tiff:Orientation='6' -->", 0},
      {"tiff:Orientation='9'>", 0},
      {"tiff:Orientation=''>", 0},
      {"<<", 0},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *xmp = xmp_of(cases[i].description);
    if (orientation_by(xmp, strlen(xmp)) != cases[i].orientation)
      fail_msg("%s does not give %d", cases[i].description, cases[i].orientation);
  }
  g_autofree char *xmp = xmp_of("tiff:Orientation='6'>"), *marked = g_strconcat("\xEF\xBB\xBF", xmp, NULL);
  assert_int_equal(orientation_by(marked, strlen(marked)), 6);
  gsize length;
  g_autofree char *wide = g_convert(marked, -1, "UTF-16BE", "UTF-8", NULL, &length, NULL);
  assert_int_equal(orientation_by(wide, length), 6);
}

/* Each is stored on its side, and says so: in EXIF, or in the container that its decoder obeys. */
static void a_sidecar_replaces_the_files_orientation(void **state) {
  static const char *const names[] = {"formats/orientation-6.jpg", "formats/phone.heic"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *original = test_data_path(names[i]);
    g_autoptr(GByteArray) bytes = test_bytes_of(original);
    const char *folder = test_folder(), *path = test_write_file(folder, "a", bytes->data, bytes->len);
    g_autoptr(MosaicPicture) upright = test_load(path), stored = mosaic_picture_upright(upright, 8);
    write_sidecar(folder, "a.xmp", 6);
    assert_turned(path, stored, 6);
    write_sidecar(folder, "a.xmp", 3);
    assert_turned(path, stored, 3);
  }
}

static void assert_opens(const char *path, int width, int prepared) {
  TestListener listener = {0};
  g_autoptr(MosaicLibrary) library =
      test_open_library(path, (MosaicLibraryOptions){.side = 16}, test_listen(&listener));
  assert_int_equal(mosaic_library_photo(library, 0)->width, width);
  assert_int_equal(listener.prepared, prepared);
}

static void the_cache_follows_a_sidecar(void **state) {
  const char *folder = test_folder_of_scenes(1, 48, 32), *photo = test_path(folder, "0.jpg");
  assert_opens(photo, 48, 1);
  const char *sidecar = write_sidecar(folder, "0.xmp", 6);
  assert_opens(photo, 32, 1);
  assert_opens(photo, 32, 0);
  /* In a folder, the sidecar is tried as a photo each time. */
  write_sidecar(folder, "0.xmp", 3);
  assert_opens(folder, 48, 2);
  assert_opens(folder, 48, 1);
  write_sidecar(folder, "0.xmp", 8);
  assert_opens(folder, 32, 2);
  assert_int_equal(g_remove(sidecar), 0);
  assert_opens(folder, 48, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_way_to_name_a_sidecar_and_each_orientation),
      cmocka_unit_test(only_the_photos_own_orientation_counts),
      cmocka_unit_test(a_sidecar_replaces_the_files_orientation),
      cmocka_unit_test(the_cache_follows_a_sidecar),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
