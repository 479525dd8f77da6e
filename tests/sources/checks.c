#include "sources/checks.h"

#include "library/pixels.h"

MosaicLibrary *open_small(const char *path) {
  return test_open_library(path, (MosaicLibraryOptions){.side = 16}, NULL);
}

const char *write_scene(const char *folder, const char *name, guint32 seed) {
  return test_write_photo(folder, name, test_picture_scene(seed, 80, 60));
}

const char *write_text(const char *folder, const char *name, const char *text) {
  return test_write_file(folder, name, text, strlen(text));
}

void assert_names(const MosaicLibrary *library, const char *names) {
  g_autoptr(GString) seen = g_string_new(NULL);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    g_string_append_printf(seen, "%s|", mosaic_library_photo(library, photo)->name);
  assert_string_equal(seen->str, names);
}

int count_skips(const MosaicLibrary *library, MosaicSkipCause cause) {
  const GArray *skips = mosaic_library_skipped(library);
  int count = 0;
  for (guint i = 0; i < skips->len; i++)
    count += g_array_index(skips, MosaicSkip, i).cause == cause;
  return count;
}

void assert_refused(const char *path, MosaicError code, const char *part_of_message) {
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_library_open((const char *[]){path, NULL}, NULL, NULL, &error));
  assert_error(error, code, part_of_message);
}

MosaicPicture *draw_from_original(MosaicLibrary *library, int photo) {
  TestListener listener;
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  MosaicPicture *picture =
      mosaic_library_draw(library, photo, MOSAIC_WHOLE_AREA, facts->width, facts->height, test_listen(&listener), NULL);
  assert_non_null(picture);
  assert_int_equal(listener.warnings, 0);
  return picture;
}
