#include "made-photos.h"

#include "base/parallel.h"
#include "formats/jpeg-codec.h"
#include "library/pixels.h"

#include <lcms2.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAMERA_WIDTH = 4032, CAMERA_HEIGHT = 3024, PATCH = 252 };

typedef struct {
  MosaicLibrary *source;
  const char *folder;
} Inputs;

static MosaicPicture *random_crop(MosaicLibrary *source, GRand *random, int width, int height) {
  int photo = g_rand_int_range(random, 0, mosaic_library_count(source));
  double size = g_rand_double_range(random, 0.4, 1);
  MosaicArea area = {g_rand_double(random) * (1 - size), g_rand_double(random) * (1 - size), size, size};
  return mosaic_library_draw(source, photo, area, width, height, NULL, NULL);
}

static gboolean write_jpeg(const Inputs *inputs, gint64 index, GBytes *jpeg, GError **error) {
  g_autofree char *path = g_strdup_printf("%s/%06d.jpg", inputs->folder, (int)index);
  return g_file_set_contents_full(path, g_bytes_get_data(jpeg, NULL), (gssize)g_bytes_get_size(jpeg),
                                  G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static void add_segment(GByteArray *jpeg, guint8 marker, const GByteArray *contents) {
  g_byte_array_append(jpeg, (const guint8[]){0xFF, marker, (contents->len + 2) >> 8, (contents->len + 2) & 0xFF}, 4);
  g_byte_array_append(jpeg, contents->data, contents->len);
}

/* An empty directory, and then the thumbnail's. */
static void add_exif(GByteArray *jpeg, const MosaicPicture *picture) {
  static const char start[] = "Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\x0E\0\x02"
                              "\x02\x01\0\x04\0\0\0\x01\0\0\0\x2C\x02\x02\0\x04\0\0\0\x01";
  g_autoptr(MosaicPicture) small =
      mosaic_picture_averaged(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA), 160, 120);
  g_autoptr(GBytes) thumbnail = mosaic_jpeg_encode(small, 85);
  g_autoptr(GByteArray) exif = g_byte_array_append(g_byte_array_new(), (const guint8 *)start, sizeof start - 1);
  mosaic_write_u32(exif, g_bytes_get_size(thumbnail));
  mosaic_write_u32(exif, 0);
  add_segment(jpeg, 0xE1, g_byte_array_append(exif, g_bytes_get_data(thumbnail, NULL), g_bytes_get_size(thumbnail)));
}

static void add_display_p3(GByteArray *jpeg) {
  static const char start[] = "ICC_PROFILE\0\1\1";
  cmsToneCurve *curve =
      cmsBuildParametricToneCurve(NULL, 4, (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
  cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                                            &(cmsCIExyYTRIPLE){{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}},
                                            (cmsToneCurve *[]){curve, curve, curve});
  guint8 bytes[1 << 12];
  cmsUInt32Number length = sizeof bytes;
  cmsSaveProfileToMem(profile, bytes, &length);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
  g_autoptr(GByteArray) segment = g_byte_array_append(g_byte_array_new(), (const guint8 *)start, sizeof start - 1);
  add_segment(jpeg, 0xE2, g_byte_array_append(segment, bytes, length));
}

/* With grain, so that it is as costly to decode as a phone's: about 3.5 MB, with a thumbnail and a profile. */
static gboolean write_camera_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Inputs *inputs = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(index);
  g_autoptr(MosaicPicture) picture = random_crop(inputs->source, random, CAMERA_WIDTH, CAMERA_HEIGHT);
  g_autoptr(MosaicPicture) grain = test_picture_noise(index, PATCH, PATCH);
  for (int y = 0; y < CAMERA_HEIGHT; y++)
    for (int left = 0; left < CAMERA_WIDTH; left += PATCH) {
      guint8 *row = mosaic_picture_at(picture, left, y);
      for (int i = 0; i < PATCH * 3; i++)
        row[i] = (7 * row[i] + mosaic_picture_at(grain, 0, y % PATCH)[i]) / 8;
    }
  g_autoptr(GBytes) plain = mosaic_jpeg_encode(picture, 89);
  const guint8 *bytes = g_bytes_get_data(plain, NULL);
  GByteArray *jpeg = g_byte_array_append(g_byte_array_new(), bytes, 2);
  add_exif(jpeg, picture);
  add_display_p3(jpeg);
  g_autoptr(GBytes) whole =
      g_byte_array_free_to_bytes(g_byte_array_append(jpeg, bytes + 2, g_bytes_get_size(plain) - 2));
  return write_jpeg(inputs, index, whole, error);
}

static gboolean write_small_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Inputs *inputs = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(index);
  g_autoptr(MosaicPicture) picture = random_crop(inputs->source, random, 40, 32);
  g_autoptr(GBytes) jpeg = mosaic_jpeg_encode(picture, 89);
  return write_jpeg(inputs, index, jpeg, error);
}

/* In a process of its own: a child's peak memory starts at its parent's. */
static const char *make_photos(const char *source, int count, MosaicLoopBody write_photo) {
  const char *folder = test_folder();
  int status;
  if (fork() == 0) {
    Inputs inputs = {test_open_library(source, (MosaicLibraryOptions){0}, NULL), folder};
    _exit(!mosaic_parallel_for(NULL, count, write_photo, &inputs, NULL));
  }
  if (wait(&status) < 0 || status != 0)
    g_error("Cannot make photos from %s", source);
  return folder;
}

const char *make_camera_photos(const char *source, int count) {
  return make_photos(source, count, write_camera_photo);
}

const char *make_small_photos(const char *source, int count) {
  return make_photos(source, count, write_small_photo);
}

/* To a HEIC the ending is an empty box, and to a JPEG what follows its last marker. */
const char *make_copies(GStrv originals, int count) {
  const char *folder = test_folder();
  for (int i = 0; i < count; i++) {
    const char *original = originals[i % g_strv_length(originals)];
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(test_read_file(original));
    g_byte_array_append(bytes, (const guint8 *)"\0\0\0\14free", 8);
    mosaic_write_u32(bytes, i);
    g_autofree char *name = g_strdup_printf("%06d%s", i, strrchr(original, '.'));
    test_write_file(folder, name, bytes->data, bytes->len);
  }
  return folder;
}

static int bytewise(gconstpointer one, gconstpointer other) {
  return strcmp(*(char *const *)one, *(char *const *)other);
}

GStrv list_files(const char *folder) {
  GPtrArray *paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(listing));)
    g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, bytewise);
  return (GStrv)g_ptr_array_free(paths, FALSE);
}
