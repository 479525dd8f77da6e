#include "library/faces.h"

#include "base/i18n.h"
#include "library/face-module.h"
#include "library/pixels.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>

/* At this many pixels the detector finds faces down to about an eighth of a photo's short side. */
enum { SEARCHED_PIXELS = 896 * 672, MOST_FACES = 32 };

static MosaicDetectFaces *detect;

/* The first two places are in a build folder. */
static void load_module(void) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : "/");
  static const char *const places[] = {"../library", "../src/library", MOSAIC_MODULE_DIR_FROM_PROGRAM};
  void *module = NULL;
  for (gsize i = 0; !module && i < G_N_ELEMENTS(places); i++) {
    g_autofree char *place = g_canonicalize_filename(places[i], folder);
    g_autofree char *path = g_build_filename(place, "mosaic-faces.so", NULL);
    module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  }
  if (module)
    detect = (MosaicDetectFaces *)dlsym(module, "mosaic_detect_faces");
}

gboolean mosaic_faces_available(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_module);
  return detect != NULL;
}

void mosaic_faces_warn_if_missing(MosaicCropMode crop, MosaicTask *task) {
  if (crop == MOSAIC_CROP_FACE && !mosaic_faces_available())
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       _("The face detector is not installed, so photos are cropped by attention."));
}

/* With room for hair, ears and chin. */
static MosaicArea head_around(MosaicFace face, const MosaicPicture *picture) {
  double left = CLAMP((face.x - 0.25 * face.side) / picture->width, 0, 1);
  double right = CLAMP((face.x + 1.25 * face.side) / picture->width, 0, 1);
  double top = CLAMP((face.y - 0.65 * face.side) / picture->height, 0, 1);
  double bottom = CLAMP((face.y + 1.2 * face.side) / picture->height, 0, 1);
  return (MosaicArea){left, top, right - left, bottom - top};
}

static int larger_first(gconstpointer first, gconstpointer second) {
  const MosaicArea *one = first, *other = second;
  double difference = other->width * other->height - one->width * one->height;
  return (difference > 0) - (difference < 0);
}

GArray *mosaic_find_heads(const MosaicPicture *picture) {
  GArray *heads = g_array_new(FALSE, FALSE, sizeof(MosaicArea));
  if (!mosaic_faces_available())
    return heads;
  /* Enlarging more than twice shows the detector nothing new. */
  double scale = MIN(sqrt((double)SEARCHED_PIXELS / picture->width / picture->height), 2);
  g_autoptr(MosaicPicture) searched =
      mosaic_picture_resample(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA),
                              (int)ceil(picture->width * scale), (int)ceil(picture->height * scale));
  MosaicFace faces[MOST_FACES];
  int count = detect(searched->pixels, searched->width, searched->height, faces, MOST_FACES);
  for (int i = 0; i < count; i++) {
    MosaicArea head = head_around(faces[i], searched);
    g_array_append_val(heads, head);
  }
  g_array_sort(heads, larger_first);
  return heads;
}
