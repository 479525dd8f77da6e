#include "base/parallel.h"
#include "image/light-patch.h"
#include "image/retouch.h"
#include "mosaic/i18n.h"
#include "sample/classes.h"
#include "sample/eye.h"
#include "sample/photo-kinds.h"
#include "sample/row.h"

typedef struct {
  ClassTiles *own;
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
static MosaicPicture *square_of(const ClassTiles *own, int photo, GError **error) {
  gboolean divides =
      MOSAIC_PREVIEW_SIDE % own->reduction.width == 0 && MOSAIC_PREVIEW_SIDE % own->reduction.height == 0;
  return divides ? mosaic_library_preview(own->library, photo, error)
                 : mosaic_library_stored(own->library, photo, error);
}

/* The whole photo, with two pixels or more for each reduced pixel of its plain crop. */
static MosaicPicture *whole_of(const ClassTiles *own, int photo, GError **error) {
  const MosaicPhoto *facts = mosaic_library_photo(own->library, photo);
  int side = 2 * MAX(own->reduction.width, own->reduction.height);
  if (side <= MOSAIC_PREVIEW_SIDE)
    return mosaic_library_overview(own->library, photo, error);
  double scale = MIN(1, (double)side / MIN(facts->width, facts->height));
  return mosaic_library_draw(own->library, photo, (MosaicArea){0, 0, 1, 1}, (int)ceil(facts->width * scale),
                             (int)ceil(facts->height * scale), NULL, error);
}

static MosaicArea pixels_of(const Source *source, MosaicArea area) {
  MosaicArea shows = source->shows;
  double width = source->picture->width, height = source->picture->height;
  return (MosaicArea){(area.x - shows.x) / shows.width * width, (area.y - shows.y) / shows.height * height,
                      area.width / shows.width * width, area.height / shows.height * height};
}

static gboolean sample_photo(gint64 number, int worker, gpointer data, GError **error) {
  const Sampler *sampler = data;
  const ClassTiles *own = sampler->own;
  const Reduction *reduction = &own->reduction;
  int photo = g_array_index(own->photos, int, number);
  const MosaicPhoto *facts = mosaic_library_photo(own->library, photo);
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
      MosaicArea crop = mosaic_variant_area(facts, variant, own->framing);
      Source *source =
          variant == 0 && own->framing.aspect == 1 && mosaic_area_equal(crop, facts->crop) ? &square : &whole;
      if (!source->picture) {
        g_autoptr(MosaicPicture) untoned = (source == &square ? square_of : whole_of)(own, photo, error);
        if (!untoned)
          return FALSE;
        source->picture = mosaic_picture_toned(untoned, own->correction.tone);
        if (is_eye)
          mosaic_light_patch_fill(&source->light, source->picture, pixels_of(source, source->shows));
      }
      MosaicArea area = pixels_of(source, crop);
      if (is_eye)
        mosaic_light_patch_reduce(&source->light, area, light);
      else
        mosaic_picture_average(source->picture, area, reduced);
    }
    gint16 *row = mosaic_rows_at(&own->rows, (int)number * sampler->variant_count + i);
    if (is_eye) {
      MosaicViews views;
      mosaic_views_take(&views, light, own->shown->pixels, mirrored);
      mosaic_eye_row(&reduction->allowance, &views, FALSE, row);
    } else {
      mosaic_pixel_row(reduction, reduced, own->shown, mirrored, row);
    }
  }
  mosaic_task_advance(sampler->task, 1);
  return TRUE;
}

/* A tile's averages should leave out what the mask hides, but one row serves all cells. So they take the pixels that a
 * good part of the cells show. */
static MosaicPicture *usually_shown(const MosaicGrid *grid, const MosaicCellClass *cells, const Reduction *reduction) {
  enum { POLLED = 61 };
  MosaicPicture *shown = mosaic_picture_new(reduction->width, reduction->height, 1);
  if (reduction->metric != MOSAIC_METRIC_EYE && reduction->allowance.of_mean[0] == 0)
    return shown;
  g_autoptr(MosaicPicture) stencil = mosaic_picture_new(reduction->width, reduction->height, 1);
  int polled = MIN(cells->count, POLLED);
  for (int i = 0; i < polled; i++) {
    mosaic_grid_stencil(grid, cells->first + (int)((gint64)cells->count * i / polled), stencil);
    for (gsize pixel = 0; pixel < mosaic_picture_bytes(shown); pixel++)
      shown->pixels[pixel] += stencil->pixels[pixel];
  }
  for (gsize pixel = 0; pixel < mosaic_picture_bytes(shown); pixel++)
    shown->pixels[pixel] = shown->pixels[pixel] > polled / 4;
  return shown;
}

static void clear_class(gpointer data) {
  ClassTiles *own = data;
  mosaic_library_unref(own->library);
  g_array_unref(own->photos);
  mosaic_reduction_clear(&own->reduction);
  g_clear_pointer(&own->shown, mosaic_picture_unref);
  g_aligned_free(own->rows.values);
}

static void class_unref(ClassTiles *own) {
  g_atomic_rc_box_release_full(own, clear_class);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassTiles, class_unref)

static gboolean same_photos(const GArray *photos, const GArray *others) {
  return photos->len == others->len &&
         (photos->len == 0 || memcmp(photos->data, others->data, photos->len * sizeof(int)) == 0);
}

static ClassTiles *find_same(const MosaicTileSamples *tiles, const ClassTiles *wanted) {
  for (int i = 0; tiles && i < tiles->class_count; i++) {
    ClassTiles *own = tiles->classes[i];
    if (own && own->library == wanted->library && same_photos(own->photos, wanted->photos) &&
        own->framing.aspect == wanted->framing.aspect && own->framing.keeps_heads == wanted->framing.keeps_heads &&
        own->variants == wanted->variants && own->reduction.metric == wanted->reduction.metric &&
        mosaic_corrections_match_alike(own->correction, wanted->correction) &&
        own->reduction.width == wanted->reduction.width && own->reduction.height == wanted->reduction.height &&
        own->rows.values && memcmp(own->shown->pixels, wanted->shown->pixels, mosaic_picture_bytes(own->shown)) == 0)
      return own;
  }
  return NULL;
}

static void clear_tiles(gpointer data) {
  MosaicTileSamples *tiles = data;
  for (int i = 0; i < tiles->class_count; i++)
    g_clear_pointer(&tiles->classes[i], class_unref);
}

static gboolean has_cells_or_guests(const MosaicGrid *grid, int host) {
  gboolean has_any = FALSE;
  for (int i = 0; i < mosaic_grid_class_count(grid); i++)
    has_any |= mosaic_grid_class(grid, i)->host == host && mosaic_grid_class(grid, i)->count > 0;
  return has_any;
}

static ClassTiles *class_new(MosaicLibrary *library, const MosaicGrid *grid, int class_index,
                             const MosaicSampling *sampling, const MosaicTileSamples *so_far,
                             const MosaicTileSamples *previous, MosaicTask *task, GError **error) {
  const MosaicCellClass *cells = mosaic_grid_class(grid, class_index);
  gboolean is_needed = has_cells_or_guests(grid, class_index);
  g_autoptr(ClassTiles) own = g_atomic_rc_box_new0(ClassTiles);
  own->library = mosaic_library_ref(library);
  own->photos = mosaic_photos_of_kind(library, mosaic_grid_kinds(grid), cells->kind);
  own->framing = (MosaicFraming){cells->cell_width / cells->cell_height, sampling->keeps_heads};
  own->variants = sampling->variants;
  own->correction = sampling->correction;
  Sampler sampler = {.own = own, .task = task};
  sampler.variant_count = mosaic_variant_numbers(sampling->variants, sampler.variants);
  int photos = (int)own->photos->len, count = photos * sampler.variant_count;
  if (!mosaic_reduction_choose(&own->reduction, cells, sampling, is_needed ? count : 0, error))
    return NULL;
  own->shown = usually_shown(grid, cells, &own->reduction);
  if (!is_needed) {
    own->rows = (MosaicRows){count, own->reduction.samples, NULL};
    return g_steal_pointer(&own);
  }

  ClassTiles *same = find_same(so_far, own);
  same = same ? same : find_same(previous, own);
  if (same)
    return g_atomic_rc_box_acquire(same);
  own->rows = mosaic_reduction_rows(&own->reduction, count);
  mosaic_task_begin(task, _("Preparing tiles"), photos);
  return mosaic_parallel_for(task, photos, sample_photo, &sampler, error) ? g_steal_pointer(&own) : NULL;
}

MosaicTileSamples *mosaic_tile_samples_new(MosaicLibrary *library, const MosaicGrid *grid,
                                           const MosaicSampling *sampling, MosaicTileSamples *previous,
                                           MosaicTask *task, GError **error) {
  int classes = mosaic_grid_class_count(grid);
  g_autoptr(MosaicTileSamples) tiles =
      g_atomic_rc_box_alloc0(sizeof(MosaicTileSamples) + classes * sizeof(ClassTiles *));
  tiles->class_count = classes;
  /* Hosts come after the classes that they stand for. */
  for (int i = classes - 1; i >= 0; i--) {
    int host = mosaic_grid_class(grid, i)->host;
    tiles->classes[i] = host == i ? class_new(library, grid, i, sampling, tiles, previous, task, error)
                                  : g_atomic_rc_box_acquire(tiles->classes[host]);
    if (!tiles->classes[i])
      return NULL;
  }
  if (previous && previous->class_count == classes &&
      memcmp(previous->classes, tiles->classes, classes * sizeof(ClassTiles *)) == 0)
    return mosaic_tile_samples_ref(previous);
  return g_steal_pointer(&tiles);
}

const int *mosaic_tile_samples_photos(const MosaicTileSamples *tiles, int class_index) {
  return (const int *)tiles->classes[class_index]->photos->data;
}

MosaicTileSamples *mosaic_tile_samples_ref(MosaicTileSamples *tiles) {
  return g_atomic_rc_box_acquire(tiles);
}

void mosaic_tile_samples_unref(MosaicTileSamples *tiles) {
  g_atomic_rc_box_release_full(tiles, clear_tiles);
}
