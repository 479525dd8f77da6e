#include "base/i18n.h"
#include "base/parallel.h"
#include "image/light-patch.h"
#include "image/retouch.h"
#include "sample/eye.h"
#include "sample/row.h"
#include "sample/steps.h"

typedef struct {
  StepTiles *step;
  int variant_count, variants[MOSAIC_VARIANT_COUNT];
  MosaicTask *task;
} Sampler;

/* A picture of a photo, and the part of the photo that it shows. */
typedef struct {
  MosaicPicture *picture;
  MosaicArea shows;
  MosaicLightPatch light;
} Source;

static void source_clear(Source *source) {
  g_clear_pointer(&source->picture, mosaic_picture_unref);
  mosaic_light_patch_clear(&source->light);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

/* The preview gives the stored square's averages only for sizes that divide it. */
static MosaicPicture *square_of(const StepTiles *step, int photo, GError **error) {
  gboolean divides =
      MOSAIC_PREVIEW_SIDE % step->reduction.width == 0 && MOSAIC_PREVIEW_SIDE % step->reduction.height == 0;
  return (divides ? mosaic_library_preview : mosaic_library_stored)(step->library, photo, error);
}

/* The whole photo, with two pixels or more for each reduced pixel of its plain crop. */
static MosaicPicture *whole_of(const StepTiles *step, int photo, GError **error) {
  const MosaicPhoto *facts = mosaic_library_photo(step->library, photo);
  int side = 2 * MAX(step->reduction.width, step->reduction.height);
  if (side <= MOSAIC_PREVIEW_SIDE)
    return mosaic_library_overview(step->library, photo, error);
  double scale = MIN(1, (double)side / MIN(facts->width, facts->height));
  return mosaic_library_draw(step->library, photo, (MosaicArea){0, 0, 1, 1}, (int)ceil(facts->width * scale),
                             (int)ceil(facts->height * scale), NULL, error);
}

static MosaicArea pixels_of(const Source *source, MosaicArea area) {
  MosaicArea shows = source->shows;
  double width = source->picture->width, height = source->picture->height;
  return (MosaicArea){(area.x - shows.x) / shows.width * width, (area.y - shows.y) / shows.height * height,
                      area.width / shows.width * width, area.height / shows.height * height};
}

static gboolean sample_photo(gint64 photo, int worker, gpointer data, GError **error) {
  const Sampler *sampler = data;
  const StepTiles *step = sampler->step;
  const Reduction *reduction = &step->reduction;
  const MosaicPhoto *facts = mosaic_library_photo(step->library, (int)photo);
  gboolean is_eye = reduction->metric == MOSAIC_METRIC_EYE;
  g_auto(Source) square = {.shows = facts->crop};
  g_auto(Source) whole = {.shows = {0, 0, 1, 1}};
  g_autoptr(MosaicPicture) reduced = mosaic_picture_new(reduction->width, reduction->height, 3);
  MosaicLightSum light[MOSAIC_VIEW_PIXELS];

  for (int i = 0; i < sampler->variant_count; i++) {
    int variant = sampler->variants[i];
    gboolean mirrored = mosaic_variant_is_mirrored(variant);
    /* A mirrored variant follows its plain one, and has the same pixels. */
    if (!mirrored) {
      MosaicArea crop = mosaic_variant_area(facts, variant, step->framing);
      Source *source =
          variant == 0 && step->framing.aspect == 1 && mosaic_area_equal(crop, facts->crop) ? &square : &whole;
      if (!source->picture) {
        g_autoptr(MosaicPicture) own = (source == &square ? square_of : whole_of)(step, (int)photo, error);
        if (!own)
          return FALSE;
        source->picture = mosaic_picture_toned(own, step->correction.tone);
        if (is_eye)
          mosaic_light_patch_fill(&source->light, source->picture, pixels_of(source, source->shows));
      }
      MosaicArea area = pixels_of(source, crop);
      if (is_eye)
        mosaic_light_patch_reduce(&source->light, area, light);
      else
        mosaic_picture_average(source->picture, area, reduced);
    }
    gint16 *row = mosaic_rows_at(&step->rows, (int)photo * sampler->variant_count + i);
    if (is_eye) {
      MosaicViews views;
      mosaic_views_take(&views, light, step->shown->pixels, mirrored);
      mosaic_eye_row(&reduction->allowance, &views, FALSE, row);
    } else {
      mosaic_pixel_row(reduction, reduced, step->shown, mirrored, row);
    }
  }
  mosaic_task_advance(sampler->task, 1);
  return TRUE;
}

/* A tile's averages should leave out what the mask hides, but one row serves all cells. So they take the pixels that a
 * good part of the cells show. */
static MosaicPicture *usually_shown(const MosaicGrid *grid, MosaicGridStep step, const Reduction *reduction) {
  enum { POLLED = 61 };
  MosaicPicture *shown = mosaic_picture_new(reduction->width, reduction->height, 1);
  if (reduction->metric != MOSAIC_METRIC_EYE && reduction->allowance.of_mean[0] == 0)
    return shown;
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new(reduction->width, reduction->height, 1);
  int polled = MIN(step.count, POLLED);
  for (int i = 0; i < polled; i++) {
    mosaic_grid_stencil(grid, step.first + (int)((gint64)step.count * i / polled), stencil);
    for (gsize pixel = 0; pixel < mosaic_picture_bytes(shown); pixel++)
      shown->pixels[pixel] += stencil->pixels[pixel];
  }
  for (gsize pixel = 0; pixel < mosaic_picture_bytes(shown); pixel++)
    shown->pixels[pixel] = shown->pixels[pixel] > polled / 4;
  return shown;
}

static void clear_step(gpointer data) {
  StepTiles *step = data;
  mosaic_library_unref(step->library);
  mosaic_reduction_clear(&step->reduction);
  g_clear_pointer(&step->shown, mosaic_picture_unref);
  g_aligned_free(step->rows.values);
}

static void step_unref(StepTiles *step) {
  g_atomic_rc_box_release_full(step, clear_step);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StepTiles, step_unref)

static StepTiles *find_same(const MosaicTileSamples *tiles, const StepTiles *wanted) {
  for (int i = 0; tiles && i < tiles->step_count; i++) {
    StepTiles *step = tiles->steps[i];
    if (step->library == wanted->library && step->framing.aspect == wanted->framing.aspect &&
        step->framing.keeps_heads == wanted->framing.keeps_heads && step->variants == wanted->variants &&
        step->reduction.metric == wanted->reduction.metric &&
        mosaic_corrections_match_alike(step->correction, wanted->correction) &&
        step->reduction.width == wanted->reduction.width && step->reduction.height == wanted->reduction.height &&
        step->rows.values && memcmp(step->shown->pixels, wanted->shown->pixels, mosaic_picture_bytes(step->shown)) == 0)
      return step;
  }
  return NULL;
}

static void clear_tiles(gpointer data) {
  MosaicTileSamples *tiles = data;
  for (int i = 0; i < tiles->step_count; i++)
    step_unref(tiles->steps[i]);
}

static StepTiles *step_new(MosaicLibrary *library, const MosaicGrid *grid, const MosaicSampling *sampling,
                           const MosaicTileSamples *so_far, const MosaicTileSamples *previous, MosaicTask *task,
                           GError **error) {
  MosaicGridStep cells = mosaic_grid_step(grid, so_far->step_count);
  g_autoptr(StepTiles) step = g_atomic_rc_box_new0(StepTiles);
  step->library = mosaic_library_ref(library);
  step->framing = (MosaicFraming){cells.cell_width / cells.cell_height, sampling->keeps_heads};
  step->variants = sampling->variants;
  step->correction = sampling->correction;
  Sampler sampler = {.step = step, .task = task};
  sampler.variant_count = mosaic_variant_numbers(sampling->variants, sampler.variants);
  int photos = mosaic_library_count(library), count = photos * sampler.variant_count;
  if (!mosaic_reduction_choose(&step->reduction, cells, sampling, cells.count > 0 ? count : 0, error))
    return NULL;
  step->shown = usually_shown(grid, cells, &step->reduction);
  if (cells.count == 0) {
    step->rows = (MosaicRows){count, step->reduction.samples, NULL};
    return g_steal_pointer(&step);
  }

  StepTiles *same = find_same(so_far, step);
  same = same ? same : find_same(previous, step);
  if (same)
    return g_atomic_rc_box_acquire(same);
  step->rows = mosaic_reduction_rows(&step->reduction, count);
  mosaic_task_begin(task, _("Preparing tiles"), photos);
  return mosaic_parallel_for(task, photos, sample_photo, &sampler, error) ? g_steal_pointer(&step) : NULL;
}

MosaicTileSamples *mosaic_tile_samples_new(MosaicLibrary *library, const MosaicGrid *grid,
                                           const MosaicSampling *sampling, MosaicTileSamples *previous,
                                           MosaicTask *task, GError **error) {
  int steps = mosaic_grid_step_count(grid);
  g_autoptr(MosaicTileSamples) tiles = g_atomic_rc_box_alloc0(sizeof(MosaicTileSamples) + steps * sizeof(StepTiles *));
  for (; tiles->step_count < steps; tiles->step_count++) {
    tiles->steps[tiles->step_count] = step_new(library, grid, sampling, tiles, previous, task, error);
    if (!tiles->steps[tiles->step_count])
      return NULL;
  }
  if (previous && previous->step_count == steps &&
      memcmp(previous->steps, tiles->steps, steps * sizeof(StepTiles *)) == 0)
    return mosaic_tile_samples_ref(previous);
  return g_steal_pointer(&tiles);
}

MosaicTileSamples *mosaic_tile_samples_ref(MosaicTileSamples *tiles) {
  return g_atomic_rc_box_acquire(tiles);
}

void mosaic_tile_samples_unref(MosaicTileSamples *tiles) {
  g_atomic_rc_box_release_full(tiles, clear_tiles);
}
