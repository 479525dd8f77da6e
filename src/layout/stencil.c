/* A cell's mask at the size at which it is compared. */
#include "layout/grid-private.h"

#include <stdatomic.h>

/* The mask at one size and with one set of flips. A grid keeps a list of them that only grows, so readers need no
 * lock. */
struct MosaicMaskCopy {
  MosaicMaskCopy *next;
  int flips;
  MosaicPicture *coverage; /* 0–255 */
  MosaicPicture *stencil;  /* of a whole cell */
};

void mosaic_mask_copies_free(MosaicMaskCopy *copies) {
  for (MosaicMaskCopy *next; copies; copies = next) {
    next = copies->next;
    mosaic_picture_unref(copies->coverage);
    mosaic_picture_unref(copies->stencil);
    g_free(copies);
  }
}

/* A pixel is in if it lies in `inside` and is mostly under the mask and mostly visible. If none is, the nearest miss
 * stands for the cell. `visible` may be NULL. */
static void cut_stencil(const MosaicPicture *coverage, const MosaicPicture *visible, MosaicRect inside,
                        MosaicPicture *stencil) {
  gboolean any = FALSE;
  gsize nearest = 0;
  int highest = 0;
  memset(stencil->pixels, 0, mosaic_picture_bytes(stencil));
  for (int y = inside.y; y < inside.y + inside.height; y++)
    for (int x = inside.x; x < inside.x + inside.width; x++) {
      gsize i = (gsize)y * stencil->width + x;
      guint8 masked = coverage->pixels[i], seen = visible ? visible->pixels[i] : 255;
      stencil->pixels[i] = mosaic_is_on(masked) && mosaic_is_on(seen);
      any |= stencil->pixels[i];
      if ((masked + 1) * (seen + 1) > highest) {
        highest = (masked + 1) * (seen + 1);
        nearest = i;
      }
    }
  if (!any)
    stencil->pixels[nearest] = 1;
}

/* The area of each pixel that the flipped mask covers. */
static MosaicPicture *coverage_of(const MosaicSilhouette *silhouette, int flips, int width, int height) {
  g_autoptr(MosaicPicture) mask = mosaic_picture_new(silhouette->side, silhouette->side, 1);
  for (int y = 0; y < silhouette->side; y++) {
    int count;
    const MosaicRun *runs = mosaic_silhouette_runs(silhouette, flips, y, &count);
    for (int i = 0; i < count; i++)
      memset(mosaic_picture_at(mask, runs[i].start, y), 255, runs[i].end - runs[i].start);
  }
  MosaicPicture *coverage = mosaic_picture_new(width, height, 1);
  mosaic_picture_average(mask, (MosaicArea){0, 0, silhouette->side, silhouette->side}, coverage);
  return coverage;
}

static const MosaicMaskCopy *mask_copy(const MosaicGrid *grid, int flips, int width, int height) {
  _Atomic(MosaicMaskCopy *) *list = &((MosaicGrid *)grid)->mask_copies;
  for (const MosaicMaskCopy *copy = atomic_load(list); copy; copy = copy->next)
    if (copy->flips == flips && copy->stencil->width == width && copy->stencil->height == height)
      return copy;

  MosaicMaskCopy *copy = g_new(MosaicMaskCopy, 1);
  *copy = (MosaicMaskCopy){atomic_load(list), flips, coverage_of(mosaic_grid_silhouette(grid), flips, width, height),
                           mosaic_picture_new(width, height, 1)};
  cut_stencil(copy->coverage, NULL, (MosaicRect){0, 0, width, height}, copy->stencil);
  while (!atomic_compare_exchange_weak(list, &copy->next, copy))
    ;
  return copy;
}

/* The stencil's pixels that have some part in the main picture. */
static MosaicRect part_in_picture(const MosaicGrid *grid, MosaicArea box, const MosaicPicture *stencil) {
  double across = stencil->width / box.width, down = stencil->height / box.height;
  MosaicArea picture = {-box.x * across, -box.y * down, grid->width * across, grid->height * down};
  return mosaic_pixels_under(picture, stencil->width, stencil->height);
}

void mosaic_grid_stencil(const MosaicGrid *grid, int index, MosaicPicture *stencil) {
  const MosaicCell *cell = mosaic_grid_cell(grid, index);
  const MosaicMaskCopy *copy = mask_copy(grid, cell->place.flips, stencil->width, stencil->height);
  if (cell->visibility == MOSAIC_CELL_WHOLE) {
    memcpy(stencil->pixels, copy->stencil->pixels, mosaic_picture_bytes(stencil));
    return;
  }

  MosaicArea box = cell->box;
  g_autoptr(MosaicPicture) visible = NULL;
  if (mosaic_grid_is_clipped(grid, index)) {
    visible = mosaic_picture_new(stencil->width, stencil->height, 1);
    mosaic_picture_average(grid->visible, box, visible);
  }
  cut_stencil(copy->coverage, visible, part_in_picture(grid, box, stencil), stencil);
}
