#include "render/guide.h"

#include "image/light-patch.h"

#include <stdatomic.h>

enum { STENCIL_SIDE = 32, MOST_KEPT_VIEWS = 65536 };

typedef union {
  guint64 word;
  struct {
    gint16 l, a, b, known;
  };
} PackedColour;

struct MosaicGuide {
  MosaicPicture *picture;
  MosaicGrid *grid;
  _Atomic guint64 *cell_colours;          /* PackedColour */
  _Atomic(MosaicLightSum *) *cell_lights; /* each the finest view; NULL for a grid too large to keep them */
  pthread_mutex_t lock;
  MosaicField *field;
  gboolean has_packing;
  MosaicPacking packing;
  MosaicPyramid *visibility;
};

MosaicGuide *mosaic_guide_new(MosaicPicture *picture, MosaicGrid *grid) {
  MosaicGuide *guide = g_atomic_rc_box_new0(MosaicGuide);
  guide->picture = mosaic_picture_ref(picture);
  guide->grid = mosaic_grid_ref(grid);
  guide->cell_colours = g_malloc0_n(mosaic_grid_cell_count(grid), sizeof *guide->cell_colours);
  if (mosaic_grid_cell_count(grid) <= MOST_KEPT_VIEWS)
    guide->cell_lights = g_malloc0_n(mosaic_grid_cell_count(grid), sizeof *guide->cell_lights);
  pthread_mutex_init(&guide->lock, NULL);
  return guide;
}

MosaicGuide *mosaic_guide_ref(MosaicGuide *guide) {
  return g_atomic_rc_box_acquire(guide);
}

static void clear_guide(gpointer data) {
  MosaicGuide *guide = data;
  for (int index = 0; guide->cell_lights && index < mosaic_grid_cell_count(guide->grid); index++)
    g_aligned_free(guide->cell_lights[index]);
  g_free(guide->cell_lights);
  mosaic_picture_unref(guide->picture);
  mosaic_grid_unref(guide->grid);
  g_free(guide->cell_colours);
  pthread_mutex_destroy(&guide->lock);
  g_free(guide->field);
  g_clear_pointer(&guide->visibility, mosaic_pyramid_unref);
}

void mosaic_guide_unref(MosaicGuide *guide) {
  g_atomic_rc_box_release_full(guide, clear_guide);
}

const MosaicField *mosaic_guide_field(MosaicGuide *guide) {
  const MosaicCellClass *cells = mosaic_grid_class(guide->grid, mosaic_grid_class(guide->grid, 0)->host);
  pthread_mutex_lock(&guide->lock);
  if (!guide->field)
    guide->field = mosaic_field_new(mosaic_grid_silhouette(guide->grid)->mask, cells->unit_y / cells->unit_x);
  pthread_mutex_unlock(&guide->lock);
  return guide->field;
}

MosaicPacking mosaic_guide_packing(MosaicGuide *guide) {
  pthread_mutex_lock(&guide->lock);
  if (!guide->has_packing)
    guide->packing = mosaic_grid_measure_packing(guide->grid);
  guide->has_packing = TRUE;
  pthread_mutex_unlock(&guide->lock);
  return guide->packing;
}

/* Half-transparent areas become all or nothing. Along their edges the levels stay, since they place the edge. */
static MosaicPicture *hardened(const MosaicPicture *visible) {
  int width = visible->width, height = visible->height;
  MosaicPicture *hard = mosaic_picture_new(width, height, 1);
  for (int y = 0; y < height; y++) {
    const guint8 *line = mosaic_picture_at(visible, 0, y);
    const guint8 *above = line - (y > 0 ? width : 0), *below = line + (y + 1 < height ? width : 0);
    guint8 *levels = mosaic_picture_at(hard, 0, y);
    for (int x = 0; x < width; x++) {
      int on = mosaic_is_on(line[x]) + mosaic_is_on(above[x]) + mosaic_is_on(below[x]) +
               mosaic_is_on(line[MAX(x - 1, 0)]) + mosaic_is_on(line[MIN(x + 1, width - 1)]);
      levels[x] = on == 0 ? 0 : on == 5 ? 255 : line[x];
    }
  }
  return hard;
}

void mosaic_guide_visibility(MosaicGuide *guide, int width, int height, MosaicRect region, guint8 *levels) {
  pthread_mutex_lock(&guide->lock);
  if (!guide->visibility) {
    g_autoptr(MosaicPicture) hard = hardened(mosaic_grid_visible(guide->grid));
    guide->visibility = mosaic_pyramid_new(hard);
  }
  pthread_mutex_unlock(&guide->lock);
  mosaic_pyramid_stretch(guide->visibility, width, height, region, levels);
  mosaic_sharpen_edges(levels, (gsize)region.width * region.height, (double)width / guide->picture->width);
}

/* A box in a picture, and the stencil that is stretched over it, if any. */
typedef struct {
  const MosaicPicture *picture;
  MosaicArea box;
  const MosaicPicture *stencil;
  gboolean mirrored;
} Patch;

/* A large patch is sampled. The stride is odd, so as not to fall in step with a fine pattern. */
static MosaicColour mean_of(Patch patch) {
  enum { MOST_SAMPLES = 2 * STENCIL_SIDE };
  MosaicRect pixels = mosaic_pixels_under(patch.box, patch.picture->width, patch.picture->height);
  int across = pixels.width / STENCIL_SIDE | 1, down = pixels.height / STENCIL_SIDE | 1, column_count = 0;
  guint8 columns[MOST_SAMPLES];
  for (int x = across / 2; patch.stencil && x < pixels.width; x += across) {
    int column = CLAMP((int)((pixels.x + x + 0.5 - patch.box.x) * STENCIL_SIDE / patch.box.width), 0, STENCIL_SIDE - 1);
    columns[column_count++] = patch.mirrored ? STENCIL_SIDE - 1 - column : column;
  }

  const float *linear = mosaic_linear_levels();
  MosaicLight sum = {0};
  int count = 0, bands = patch.picture->bands;
  for (int y = pixels.y + down / 2; y < pixels.y + pixels.height; y += down) {
    int row = CLAMP((int)((y + 0.5 - patch.box.y) * STENCIL_SIDE / patch.box.height), 0, STENCIL_SIDE - 1);
    const guint8 *inside = patch.stencil ? mosaic_picture_at(patch.stencil, 0, row) : NULL;
    const guint8 *line = mosaic_picture_at(patch.picture, pixels.x, y);
    for (int x = across / 2, i = 0; x < pixels.width; x += across, i++)
      if (!inside || inside[columns[i]]) {
        const guint8 *rgb = line + (gsize)x * bands;
        sum = (MosaicLight){sum.red + linear[rgb[0]], sum.green + linear[rgb[1]], sum.blue + linear[rgb[2]]};
        count++;
      }
  }
  if (count == 0 && patch.stencil)
    return mean_of((Patch){.picture = patch.picture, .box = patch.box});
  float share = 1.0f / MAX(count, 1);
  return mosaic_lab_from_light((MosaicLight){sum.red * share, sum.green * share, sum.blue * share});
}

static MosaicColour cell_colour(MosaicGuide *guide, int index, const MosaicPicture *stencil) {
  PackedColour packed = {atomic_load_explicit(&guide->cell_colours[index], memory_order_relaxed)};
  if (!packed.known) {
    MosaicArea box = mosaic_grid_cell(guide->grid, index)->box;
    MosaicColour mean = mean_of((Patch){guide->picture, box, stencil, FALSE});
    packed.l = (gint16)(mean.l * MOSAIC_UNIT);
    packed.a = (gint16)(mean.a * MOSAIC_UNIT);
    packed.b = (gint16)(mean.b * MOSAIC_UNIT);
    packed.known = TRUE;
    atomic_store_explicit(&guide->cell_colours[index], packed.word, memory_order_relaxed);
  }
  return (MosaicColour){(float)packed.l / MOSAIC_UNIT, (float)packed.a / MOSAIC_UNIT, (float)packed.b / MOSAIC_UNIT};
}

MosaicColour mosaic_guide_difference(MosaicGuide *guide, int index, const MosaicPicture *tile, gboolean mirrored) {
  guint8 inside[STENCIL_SIDE * STENCIL_SIDE];
  MosaicPicture room = {STENCIL_SIDE, STENCIL_SIDE, 1, inside}, *stencil = NULL;
  if (!mosaic_grid_silhouette(guide->grid)->is_plain ||
      mosaic_grid_cell(guide->grid, index)->visibility != MOSAIC_CELL_WHOLE) {
    stencil = &room;
    mosaic_grid_stencil(guide->grid, index, stencil);
  }
  MosaicColour wanted = cell_colour(guide, index, stencil);
  MosaicColour found = mean_of((Patch){tile, {0, 0, tile->width, tile->height}, stencil, mirrored});
  return (MosaicColour){wanted.l - found.l, wanted.a - found.a, wanted.b - found.b};
}

static void reduce_cell(const MosaicGuide *guide, int index, MosaicLightSum light[MOSAIC_VIEW_PIXELS]) {
  MosaicArea box = mosaic_grid_cell(guide->grid, index)->box;
  g_auto(MosaicLightPatch) patch = {0};
  mosaic_light_patch_fill(&patch, guide->picture, box);
  mosaic_light_patch_reduce(&patch, box, light);
}

static const MosaicLightSum *kept_light(MosaicGuide *guide, int index) {
  MosaicLightSum *kept = atomic_load(&guide->cell_lights[index]);
  if (kept)
    return kept;
  MosaicLightSum *light = g_aligned_alloc(MOSAIC_VIEW_PIXELS, sizeof *light, sizeof *light);
  reduce_cell(guide, index, light);
  if (atomic_compare_exchange_strong(&guide->cell_lights[index], &kept, light))
    return light;
  g_aligned_free(light);
  return kept;
}

void mosaic_guide_views(MosaicGuide *guide, int index, MosaicViews *views, guint8 stencil[MOSAIC_VIEW_PIXELS]) {
  MosaicLightSum light[MOSAIC_VIEW_PIXELS];
  if (!guide->cell_lights)
    reduce_cell(guide, index, light);
  mosaic_grid_stencil(guide->grid, index, &(MosaicPicture){MOSAIC_VIEW_SIDE, MOSAIC_VIEW_SIDE, 1, stencil});
  mosaic_views_take(views, guide->cell_lights ? kept_light(guide, index) : light, stencil, FALSE);
}
