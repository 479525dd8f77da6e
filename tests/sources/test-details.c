#include "sources/checks.h"

#define XMP(properties)                                                                                                \
  "<x:xmpmeta><rdf:RDF><rdf:Description xmlns:xmp='http://ns.adobe.com/xap/1.0/' "                                     \
  "xmlns:exif='http://ns.adobe.com/exif/1.0/' " properties "/></rdf:RDF></x:xmpmeta>"

/* Three stars in its first directory, and a date in its second. */
static const char exif[] = "Exif\0\0MM\0*\0\0\0\x08"
                           "\0\x02\x47\x46\0\x03\0\0\0\x01\0\x03\0\0\x87\x69\0\x04\0\0\0\x01\0\0\0\x26\0\0\0\0"
                           "\0\x01\x90\x03\0\x02\0\0\0\x14\0\0\0\x38\0\0\0\0"
                           "2019:12:31 23:30:00";
static const char xmp[] = "http://ns.adobe.com/xap/1.0/\0" XMP("xmp:Rating='-1' exif:UserComment='Screenshot'");

static void write_with_block(const char *folder, const char *name, guint32 seed, const char *block, gsize length) {
  g_autoptr(GBytes) plain = test_read_file(write_scene(folder, name, seed));
  const guint8 head[] = {0xFF, 0xD8, 0xFF, 0xE1, (length + 2) >> 8, (length + 2) & 0xFF};
  g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), head, sizeof head);
  g_byte_array_append(bytes, (const guint8 *)block, length);
  g_byte_array_append(bytes, (const guint8 *)g_bytes_get_data(plain, NULL) + 2, g_bytes_get_size(plain) - 2);
  test_write_file(folder, name, bytes->data, bytes->len);
}

static void details_come_from_the_photo_its_sidecar_and_its_name(void **state) {
  const char *folder = test_folder();
  write_with_block(folder, "a.jpg", 1, exif, sizeof exif);
  write_with_block(folder, "b.jpg", 2, exif, sizeof exif);
  write_text(folder, "b.xmp", XMP("xmp:Rating='5' exif:DateTimeOriginal='1975-06-01T12:00'"));
  write_with_block(folder, "c.jpg", 3, xmp, sizeof xmp - 1);
  write_scene(folder, "d-20200229-WA0001.jpg", 4);
  write_scene(folder, "e-120200229-20210229.jpg", 5);
  write_scene(folder, "f/Bildschirmfoto 2022-03-04 um 10.11.12.png", 6);
  static const MosaicDetails due[] = {
      {20191231, TRUE, 3, FALSE}, {19750601, TRUE, 5, FALSE}, {0, TRUE, -1, TRUE}, {20200229, FALSE, 0, FALSE}, {0},
      {20220304, FALSE, 0, TRUE}};
  g_autoptr(MosaicLibrary) fresh = open_small(folder), cached = open_small(folder);
  g_autoptr(MosaicLibrary) resized = mosaic_library_restyle(cached, 24, MOSAIC_CROP_CENTRE, NULL, NULL);
  g_autoptr(MosaicLibrary) saved = open_small(test_save_library(resized, test_folder(), "a.mil"));
  for (int photo = 0; photo < (int)G_N_ELEMENTS(due); photo++) {
    assert_memory_equal(&mosaic_library_photo(fresh, photo)->details, &due[photo], sizeof *due);
    assert_memory_equal(&mosaic_library_photo(saved, photo)->details, &due[photo], sizeof *due);
  }
}

static void a_day_in_utc_does_not_correct_the_cameras(void **state) {
  MosaicDetails details = {.taken = 20191231};
  mosaic_details_update(&details, (MosaicDetails){.taken = 20200101});
  assert_int_equal(details.taken, 20191231);
  mosaic_details_update(&details, (MosaicDetails){.taken = 20200102});
  assert_int_equal(details.taken, 20200102);
}

static void a_heics_thumbnail_serves_only_when_asked_whatever_is_cached(void **state) {
  g_autofree char *path = test_data_path("formats/phone.heic");
  MosaicPicture *stored[4];
  for (int run = 0; run < 4; run++) {
    TestListener listener;
    g_autoptr(MosaicLibrary) library =
        test_open_library(path, (MosaicLibraryOptions){.is_quick = run % 2}, test_listen(&listener));
    assert_int_equal(listener.prepared, run < 2);
    assert_true(mosaic_library_photo(library, 0)->width > 2000);
    stored[run] = mosaic_library_stored(library, 0, NULL);
    if (run == 1)
      mosaic_picture_unref(draw_from_original(library, 0));
  }
  assert_true(test_difference(stored[0], stored[2]) == 0 && test_difference(stored[1], stored[3]) == 0);
  assert_true(test_difference(stored[0], stored[1]) > 0 && test_difference(stored[0], stored[1]) < 6);
  for (int run = 0; run < 4; run++)
    mosaic_picture_unref(stored[run]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(details_come_from_the_photo_its_sidecar_and_its_name),
      cmocka_unit_test(a_day_in_utc_does_not_correct_the_cameras),
      cmocka_unit_test(a_heics_thumbnail_serves_only_when_asked_whatever_is_cached),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
