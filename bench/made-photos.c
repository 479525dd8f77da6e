#include "small-photos.h"

#include "base/parallel.h"
#include "formats/jpeg-codec.h"

typedef struct {
  MosaicLibrary *source;
  const char *folder;
} Inputs;

static gboolean write_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Inputs *inputs = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(index);
  g_autoptr(MosaicPicture) photo =
      mosaic_library_preview(inputs->source, index % mosaic_library_count(inputs->source), error);
  if (!photo)
    return FALSE;
  double side = photo->width * g_rand_double_range(random, 0.4, 1), spare = photo->width - side;
  g_autoptr(MosaicPicture) crop = mosaic_picture_new(MOSAIC_PREVIEW_SIDE, MOSAIC_PREVIEW_SIDE, 3);
  MosaicArea area = {.x = spare * g_rand_double(random), .width = side, .height = side};
  area.y = spare * g_rand_double(random);
  mosaic_picture_average(photo, area, crop);
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(crop, 89);
  g_autofree char *path = g_strdup_printf("%s/%06d.jpg", inputs->folder, (int)index);
  return g_file_set_contents_full(path, g_bytes_get_data(jpeg, NULL), (gssize)g_bytes_get_size(jpeg),
                                  G_FILE_SET_CONTENTS_NONE, 0600, error);
}

const char *small_photos_library(const char *source, int count) {
  g_autoptr(MosaicLibrary) photos = test_open_library(source, (MosaicLibraryOptions){0}, NULL);
  Inputs inputs = {photos, test_folder()};
  g_autoptr(GError) error = NULL;
  if (!mosaic_parallel_for(NULL, count, write_photo, &inputs, &error))
    g_error("%s", error->message);
  MosaicLibraryOptions options = {.side = MOSAIC_PREVIEW_SIDE, .keep_copies = TRUE};
  g_autoptr(MosaicLibrary) library = test_open_library(inputs.folder, options, NULL);
  return test_save_library(library, test_folder(), "large.mil");
}
