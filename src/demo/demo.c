#include "demo/demo.h"

#include "base/output-file.h"
#include "base/parallel.h"
#include "demo/scenes.h"
#include "library/decode.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <errno.h>
#include <math.h>
#include <vips/vips.h>

#define PHOTO_SIDE 256
#define MAIN_WIDTH 2400
#define MAIN_HEIGHT 1600
#define MAIN_SEED 4

static const struct {
  const char *name;
  MosaicScene paint;
} scenes[] = {
    {"mountains", mosaic_paint_mountains}, {"flower", mosaic_paint_flower}, {"sea", mosaic_paint_sea},
    {"butterfly", mosaic_paint_butterfly}, {"forest", mosaic_paint_forest}, {"fish", mosaic_paint_fish},
    {"planet", mosaic_paint_planet},       {"leaves", mosaic_paint_leaves}, {"city", mosaic_paint_city},
    {"balloon", mosaic_paint_balloon},     {"fruit", mosaic_paint_fruit},   {"waves", mosaic_paint_waves},
};

typedef struct {
  const char *folder;
  MosaicTask *task;
} Studio;

/* A sequence that fills 0 … 1 evenly; those of different irrational `stride`s are unrelated. */
static double spread(int index, double stride) {
  return fmod(0.5 + index * stride, 1);
}

/* Most keys are bright and strong, since a photo's shadows and lights dull it. Greens look more alike and more garish
 * than other hues, so they are fewer and darker. */
static MosaicBrush brush_for_photo(int index) {
  double from_green = 2 * G_PI * spread(index, 0.8191725134), greenness = pow((1 + cos(from_green)) / 2, 6);
  return (MosaicBrush){
      .hue = 120 + (from_green + 0.6 * sin(from_green)) * 180 / G_PI,
      .saturation = 0.95 - 0.87 * pow(spread(index, 0.6710436067), 2.4),
      .value = (1 - 0.78 * pow(spread(index, 0.5497004779), 2.4)) * (1 - 0.22 * greenness),
  };
}

static gboolean save_jpeg(cairo_surface_t *surface, const char *path, GError **error) {
  if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
    return mosaic_fail_to_write(path, ENOMEM, error);
  int width = cairo_image_surface_get_width(surface), height = cairo_image_surface_get_height(surface);
  cairo_surface_flush(surface);
  /* Rows of four-byte pixels have no padding. */
  const guint32 *painted = (const guint32 *)cairo_image_surface_get_data(surface);
  gsize count = (gsize)width * height, length = 0;
  g_autofree guint8 *rgb = g_malloc(count * 3);
  for (gsize i = 0; i < count; i++)
    for (int band = 0; band < 3; band++)
      rgb[i * 3 + band] = (guint8)(painted[i] >> (16 - 8 * band));

  g_autoptr(GObject) image = G_OBJECT(vips_image_new_from_memory(rgb, count * 3, width, height, 3, VIPS_FORMAT_UCHAR));
  g_autofree void *jpeg = NULL;
  if (!image || vips_jpegsave_buffer(VIPS_IMAGE(image), &jpeg, &length, "Q", 92, "strip", TRUE, NULL) != 0)
    return mosaic_fail_to_write(path, ENOMEM, error);
  return mosaic_save_bytes(path, jpeg, length, error);
}

static gboolean paint(const char *path, MosaicScene scene, MosaicBrush brush, guint32 seed, int width, int height,
                      GError **error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return TRUE;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  brush.random = random;
  brush.width = (double)width / height;
  brush.cairo = cairo_create(surface);
  cairo_scale(brush.cairo, height, height);
  scene(&brush);
  cairo_destroy(brush.cairo);
  gboolean saved = save_jpeg(surface, path, error);
  cairo_surface_destroy(surface);
  return saved;
}

/* Picture 0 is the main one; the photos count from 1. */
static gboolean write_picture(gint64 index, int worker, gpointer data, GError **error) {
  const Studio *studio = data;
  int number = (int)index, scene = number % (int)G_N_ELEMENTS(scenes);
  mosaic_task_advance(studio->task, 1);
  if (number == 0) {
    g_autofree char *path = g_build_path("/", studio->folder, MOSAIC_DEMO_PICTURE, NULL);
    return paint(path, mosaic_paint_main_picture, (MosaicBrush){0}, MAIN_SEED, MAIN_WIDTH, MAIN_HEIGHT, error);
  }
  g_autofree char *name = g_strdup_printf("%03d-%s.jpg", number, scenes[scene].name);
  g_autofree char *path = g_build_path("/", studio->folder, MOSAIC_DEMO_PHOTOS, name, NULL);
  return paint(path, scenes[scene].paint, brush_for_photo(number), number, PHOTO_SIDE, PHOTO_SIDE, error);
}

gboolean mosaic_demo_write(const char *folder, MosaicTask *task, GError **error) {
  g_autofree char *photos = g_build_path("/", folder, MOSAIC_DEMO_PHOTOS, NULL);
  if (g_mkdir_with_parents(photos, 0777) != 0)
    return mosaic_fail_to_write(photos, errno, error);
  mosaic_vips_start();
  mosaic_task_begin(task, _("Painting the sample pictures"), MOSAIC_DEMO_PHOTO_COUNT + 1);
  return mosaic_parallel_for(task, MOSAIC_DEMO_PHOTO_COUNT + 1, write_picture, &(Studio){folder, task}, error);
}
