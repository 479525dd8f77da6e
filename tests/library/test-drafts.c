#include "support/photos.h"

#include "formats/binary.h"
#include "formats/jpeg-codec.h"

enum { COUNT = 100 };

/* Red photos whose thumbnails an editor has left blue. */
static const char *write_edited_photos(void) {
  static const char start[] = "Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\x0E\0\x02"
                              "\x02\x01\0\x04\0\0\0\x01\0\0\0\x2C\x02\x02\0\x04\0\0\0\x01";
  const char *folder = test_folder();
  g_autoptr(MosaicPicture) red = test_picture_flat(64, 36, 200, 0, 0), blue = test_picture_flat(32, 24, 0, 0, 200);
  g_autoptr(GBytes) photo = mosaic_jpeg_encode(red, 90), thumbnail = mosaic_jpeg_encode(blue, 90);
  gsize length = sizeof start - 1 + 10 + g_bytes_get_size(thumbnail);
  g_autoptr(GByteArray) bytes =
      g_byte_array_append(g_byte_array_new(), (guint8[]){0xFF, 0xD8, 0xFF, 0xE1, length >> 8, length & 0xFF}, 6);
  g_byte_array_append(bytes, (const guint8 *)start, sizeof start - 1);
  mosaic_write_u32(bytes, g_bytes_get_size(thumbnail));
  mosaic_write_u32(bytes, 0);
  g_byte_array_append(bytes, g_bytes_get_data(thumbnail, NULL), g_bytes_get_size(thumbnail));
  g_byte_array_append(bytes, (const guint8 *)g_bytes_get_data(photo, NULL) + 2, g_bytes_get_size(photo) - 2);
  for (int i = 0; i < COUNT; i++) {
    g_autofree char *name = g_strdup_printf("%03d.jpg", i);
    mosaic_write_u8(bytes, i);
    test_write_file(folder, name, bytes->data, bytes->len);
  }
  return folder;
}

static int count_blue(MosaicLibrary *library) {
  int count = 0;
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    g_autoptr(MosaicPicture) preview = mosaic_library_preview(library, photo, NULL);
    count += preview->pixels[2] > 100;
  }
  return count;
}

static void note_draft(MosaicLibrary *draft, gpointer blue) {
  *(int *)blue += count_blue(draft);
}

/* The first sleep has the next step reported, which then makes the folder look like a long job. */
static void dawdle(const char *stage, gint64 done, gint64 total, gpointer data) {
  if (total == COUNT && done <= 1)
    g_usleep(G_USEC_PER_SEC / (done ? 4 : 20));
}

static void thumbnails_reach_the_drafts_and_nothing_else(void **state) {
  const char *paths[] = {write_edited_photos(), NULL};
  for (int is_cached = FALSE; is_cached <= TRUE; is_cached++) {
    int blue = 0;
    g_autoptr(MosaicLibrary) library = mosaic_library_open_with_drafts(
        paths, &(MosaicLibraryOptions){.side = 16, .is_quick = TRUE}, &(MosaicDrafts){note_draft, &blue},
        &(MosaicTask){.threads = 1, .progress = dawdle}, NULL);
    assert_int_equal(blue > 0, !is_cached);
    assert_int_equal(mosaic_library_count(library), COUNT);
    assert_int_equal(count_blue(library), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(thumbnails_reach_the_drafts_and_nothing_else)};
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
