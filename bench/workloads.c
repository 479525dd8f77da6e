#include "workloads.h"

#include "layout/shape.h"

const Workload workloads[] = {
    {"small", TILES_PHOTOS, 315, 1, 64, 50, 300, 0, NULL, 0},
    {"poster", TILES_PHOTOS, 4000, 1, 32, 100, 300, 0, NULL, 0},
    {"mural", TILES_DERIVED, 100000, 2, 16, 100, 300, 0, NULL, 0},
    {"noise", TILES_NOISE, 1000, 0.25, 32, 100, 300, 0, NULL, 0},
    {"grain", TILES_NOISE, 1000, 0.25, 8, 100, 300, 0, NULL, 0},
    {"penalty", TILES_PHOTOS, 1000, 0.5, 32, 100, 100000, 0, NULL, 0},
    {"hexagons", TILES_PHOTOS, 4000, 1, 96, 100, 300, 0, "hexagon", 2},
    {"default", TILES_VARIANTS, 4000, 1, 32, 100, 60, 5, NULL, 0},
    {NULL},
};

gboolean workload_defeats_pruning(const Workload *workload) {
  return workload->kind == TILES_NOISE || workload->repeat_addition > 100 * workload->cell;
}

MosaicRules workload_rules(const Workload *workload) {
  return (MosaicRules){.repeat_range = 20,
                       .repeat_addition = (gint64)workload->repeat_addition * MOSAIC_UNIT,
                       .min_distance = workload->min_distance};
}

static MosaicPicture *or_exit(MosaicPicture *picture, GError **error) {
  if (!picture) {
    g_printerr("%s\n", (*error)->message);
    exit(EXIT_FAILURE);
  }
  return picture;
}

static MosaicPicture *photo_tile(int tile, gconstpointer library) {
  GError *error = NULL;
  return or_exit(mosaic_library_preview((MosaicLibrary *)library, tile, &error), &error);
}

/* A hash, since seeding a GRand for each tile would take longer than the match. */
static double next_random(guint64 *state) {
  guint64 bits = *state += 0x9E3779B97F4A7C15;
  for (int round = 0; round < 2; round++)
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
  return (double)(bits >> 11) / (double)((guint64)1 << 53);
}

static MosaicPicture *noise_picture(guint64 seed, int width, int height) {
  MosaicPicture *picture = mosaic_picture_new(width, height, 3);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = (guint8)(256 * next_random(&seed));
  return picture;
}

static MosaicPicture *noise_tile(int tile, gconstpointer library) {
  return noise_picture(tile + 1, MOSAIC_PREVIEW_SIDE, MOSAIC_PREVIEW_SIDE);
}

static MosaicPicture *framed(const MosaicPicture *photo, MosaicArea area, gboolean mirrored, const double gains[3]) {
  enum { SIDE = 16 };
  g_autoptr(MosaicPicture) crop = mosaic_picture_new(SIDE, SIDE, 3);
  mosaic_picture_average(photo,
                         (MosaicArea){area.x * photo->width, area.y * photo->height, area.width * photo->width,
                                      area.height * photo->height},
                         crop);
  MosaicPicture *tile = mosaic_picture_new(SIDE, SIDE, 3);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      for (int band = 0; band < 3; band++)
        mosaic_picture_at(tile, mirrored ? SIDE - 1 - x : x, y)[band] =
            (guint8)MIN(gains[band] * mosaic_picture_at(crop, x, y)[band], 255);
  return tile;
}

/* A seeded crop of 60–100%, mirrored or not, with its exposure and each band changed by up to 20% and 10%. */
static MosaicPicture *derived_tile(int tile, gconstpointer library) {
  guint64 seed = tile;
  g_autoptr(MosaicPicture) photo = photo_tile(tile % mosaic_library_count(library), library);
  double size = 0.6 + 0.4 * next_random(&seed), exposure = 0.8 + 0.4 * next_random(&seed), gains[3];
  MosaicArea area = {.width = size, .height = size};
  area.x = (1 - size) * next_random(&seed);
  area.y = (1 - size) * next_random(&seed);
  for (int band = 0; band < 3; band++)
    gains[band] = exposure * (0.9 + 0.2 * next_random(&seed));
  return framed(photo, area, next_random(&seed) < 0.5, gains);
}

static MosaicPicture *variant_tile(int tile, gconstpointer library) {
  int photo = tile / MOSAIC_VARIANT_COUNT, variant = tile % MOSAIC_VARIANT_COUNT;
  GError *error = NULL;
  g_autoptr(MosaicPicture) whole = or_exit(mosaic_library_overview((MosaicLibrary *)library, photo, &error), &error);
  return framed(whole, mosaic_variant_area(mosaic_library_photo(library, photo), variant, (MosaicFraming){1, FALSE}),
                mosaic_variant_is_mirrored(variant), (const double[]){1, 1, 1});
}

/* Whatever the user's picture, it is brought to the workload's number of pixels. */
static MosaicPicture *main_picture(const Workload *workload, const MosaicPicture *picture) {
  double scale = workload->picture_scale * sqrt(3072.0 * 2048 / picture->width / picture->height);
  int width = (int)ceil(picture->width * scale), height = (int)ceil(picture->height * scale);
  if (workload->kind == TILES_NOISE)
    return noise_picture(0, width, height);
  MosaicPicture *scaled = mosaic_picture_new(width, height, 3);
  mosaic_picture_average(picture, (MosaicArea){0, 0, picture->width, picture->height}, scaled);
  return scaled;
}

Jobs *workload_jobs(const Workload *workload, MosaicMetric metric, const MosaicPicture *picture, MosaicLibrary *library,
                    GError **error) {
  static const TileMaker makers[] = {photo_tile, derived_tile, noise_tile, variant_tile};
  g_autoptr(MosaicShape) shape = NULL;
  if (workload->shape && !(shape = mosaic_shape_open(workload->shape, error)))
    return NULL;
  g_autoptr(MosaicPicture) scaled = main_picture(workload, picture);
  gboolean is_made_up = workload->kind == TILES_DERIVED || workload->kind == TILES_NOISE;
  gboolean is_default = workload->kind == TILES_VARIANTS;
  JobRecipe recipe = {
      .picture = scaled,
      .grid = {.shape = shape, .cell_size = workload->cell, .size_steps = workload->size_steps},
      .sampling = {.metric = metric, .detail = workload->detail, .correction.colour_adjust = is_default ? 0.35 : 0},
      .photos = is_made_up ? workload->photos : MIN(workload->photos, mosaic_library_count(library)),
      .variants = is_default ? MOSAIC_VARIANT_COUNT : 1,
      .make_tile = makers[workload->kind],
      .data = library,
  };
  return jobs_new(&recipe, error);
}
