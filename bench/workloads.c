#include "workloads.h"

#include "image/area.h"
#include "layout/shape.h"
#include "pipeline/drawing-options.h"

const Workload workloads[] = {
    {"small", TILES_PHOTOS, 315, 1, 64, 50, .repeat_addition = 300},
    {"poster", TILES_PHOTOS, 4000, 1, 32, 100, .repeat_addition = 300},
    {"mural", TILES_DERIVED, 100000, 2, 16, 100, .repeat_addition = 300},
    {"noise", TILES_NOISE, 1000, 0.25, 32, 100, .repeat_addition = 300},
    {"grain", TILES_NOISE, 1000, 0.25, 8, 100, .repeat_addition = 300},
    {"penalty", TILES_PHOTOS, 1000, 0.5, 32, 100, .repeat_addition = 100000},
    {"hexagons", TILES_PHOTOS, 4000, 1, 96, 100, 300, "hexagon", .size_steps = 2},
    {"texture", TILES_TEXTURE, 4000, 1, .cell = 32},
    {NULL},
};

const Workload *workload_find(const char *name) {
  const Workload *workload = workloads;
  while (!g_str_equal(workload->name, name))
    workload++;
  return workload;
}

static gboolean has_style(const Workload *workload) {
  return workload->kind >= TILES_TEXTURE;
}

static MosaicSettings settings_of(const Workload *workload) {
  MosaicSettings settings = {0};
  mosaic_settings_set_number(&settings, MOSAIC_SETTING_STYLE,
                             workload->kind == TILES_TEXTURE ? MOSAIC_STYLE_TEXTURE : MOSAIC_STYLE_ALBUM);
  return settings;
}

MosaicMetric workload_metric(const Workload *workload) {
  MosaicSettings settings = settings_of(workload);
  return has_style(workload) ? mosaic_settings_integer(&settings, MOSAIC_SETTING_METRIC) : MOSAIC_METRIC_CIE76;
}

gboolean workload_defeats_pruning(const Workload *workload) {
  return workload->kind == TILES_NOISE || workload->repeat_addition > 100 * workload->cell;
}

MosaicRules workload_rules(const Workload *workload) {
  MosaicSettings settings = settings_of(workload);
  if (!has_style(workload))
    return (MosaicRules){.repeat_range = 20, .repeat_addition = (gint64)workload->repeat_addition * MOSAIC_UNIT};
  return (MosaicRules){.repeat_range = mosaic_settings_integer(&settings, MOSAIC_SETTING_REPEAT_RANGE),
                       .repeat_addition =
                           (gint64)mosaic_settings_integer(&settings, MOSAIC_SETTING_REPEAT_ADDITION) * MOSAIC_UNIT,
                       .min_distance = mosaic_settings_integer(&settings, MOSAIC_SETTING_MIN_DISTANCE)};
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

/* A seeded crop of a photo, with its exposure and each band changed. At a strength of 1 the crop is 60–100%, it may be
 * mirrored, and the changes are up to 20% and 10%. Then `part` of that. */
static MosaicPicture *derive(gconstpointer library, int source, guint64 seed, double strength, MosaicArea part) {
  g_autoptr(MosaicPicture) photo = photo_tile(source, library);
  double size = 1 - 0.4 * strength + 0.4 * strength * next_random(&seed);
  double exposure = 1 - 0.2 * strength + 0.4 * strength * next_random(&seed), gains[3];
  MosaicArea area = {.width = size, .height = size};
  area.x = (1 - size) * next_random(&seed);
  area.y = (1 - size) * next_random(&seed);
  for (int band = 0; band < 3; band++)
    gains[band] = exposure * (1 - 0.1 * strength + 0.2 * strength * next_random(&seed));
  return framed(photo, mosaic_area_within(area, part), strength == 1 && next_random(&seed) < 0.5, gains);
}

static MosaicPicture *derived_tile(int tile, gconstpointer library) {
  return derive(library, tile % mosaic_library_count(library), tile, 1, (MosaicArea){0, 0, 1, 1});
}

enum { GENTLE_VARIANTS = 1 + MOSAIC_GENTLE_CROP_COUNT };

static MosaicArea gentle_part(int tile) {
  const double size = 0.95;
  int corner = tile % GENTLE_VARIANTS - 1;
  return corner < 0 ? (MosaicArea){0, 0, 1, 1}
                    : (MosaicArea){(1 - size) * (corner & 1), (1 - size) * (corner >> 1), size, size};
}

/* The library's own photos come first. */
static MosaicPicture *album_tile(int tile, gconstpointer library) {
  int photo = tile / GENTLE_VARIANTS, count = mosaic_library_count(library);
  return derive(library, photo % count, photo, photo >= count, gentle_part(tile));
}

static MosaicPicture *burst_tile(int tile, gconstpointer library) {
  return derive(library, 0, tile / GENTLE_VARIANTS, 0.03, gentle_part(tile));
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

Jobs *workload_jobs(const Workload *workload, MosaicMetric metric, BenchInputs inputs, GError **error) {
  static const struct {
    TileMaker make;
    int variants;
  } kinds[] = {{photo_tile, 1},
               {derived_tile, 1},
               {noise_tile, 1},
               {variant_tile, MOSAIC_VARIANT_COUNT},
               {album_tile, GENTLE_VARIANTS},
               {burst_tile, GENTLE_VARIANTS}};
  g_autoptr(MosaicShape) shape = NULL;
  if (workload->shape && !(shape = mosaic_shape_open(workload->shape, error)))
    return NULL;
  g_autoptr(MosaicPicture) scaled = main_picture(workload, inputs.picture);
  MosaicSettings settings = settings_of(workload);
  gboolean is_made_up = workload->kind != TILES_PHOTOS && workload->kind != TILES_TEXTURE;
  JobRecipe recipe = {
      .picture = scaled,
      .grid = {.shape = shape, .cell_size = workload->cell, .size_steps = workload->size_steps},
      .sampling = {.metric = metric, .detail = workload->detail, .scheme = workload->scheme},
      .photos = is_made_up ? workload->photos : MIN(workload->photos, mosaic_library_count(inputs.library)),
      .variants = kinds[workload->kind].variants,
      .make_tile = kinds[workload->kind].make,
      .data = inputs.library,
  };
  if (has_style(workload))
    recipe.sampling.correction = mosaic_settings_look(&settings).correction;
  return jobs_new(&recipe, error);
}
