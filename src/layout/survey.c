#include "layout/survey.h"

#include "layout/mask.h"

#include <math.h>

MosaicPicture *mosaic_visible_part(const MosaicPicture *picture, const MosaicPicture *keep) {
  if (!keep && picture->bands != 4)
    return NULL;
  g_autoptr(MosaicPicture) levels = keep ? mosaic_mask_light_parts(keep) : NULL;
  g_autoptr(MosaicPicture) visible = keep ? mosaic_mask_fit(levels, picture->width, picture->height)
                                          : mosaic_picture_new(picture->width, picture->height, 1);
  gsize count = mosaic_picture_bytes(visible);
  if (!keep)
    memset(visible->pixels, 255, count);
  for (gsize i = 0; picture->bands == 4 && i < count; i++)
    visible->pixels[i] = MIN(visible->pixels[i], picture->pixels[4 * i + 3]);
  for (gsize i = 0; i < count; i++)
    if (!mosaic_is_on(visible->pixels[i]))
      return g_steal_pointer(&visible);
  return NULL;
}

static gint64 count_visible(const MosaicPicture *visible, MosaicRect pixels) {
  gint64 count = 0;
  for (int y = pixels.y; y < pixels.y + pixels.height; y++) {
    const guint8 *line = mosaic_picture_at(visible, pixels.x, y);
    for (int x = 0; x < pixels.width; x++)
      count += mosaic_is_on(line[x]);
  }
  return count;
}

/* The slightest overlap counts, or a magnified mosaic would have holes. */
static gboolean meets_visible(const MosaicGrid *grid, const MosaicCell *cell) {
  const MosaicCellClass *own = &grid->classes[cell->class_index];
  const MosaicSilhouette *silhouette = mosaic_grid_silhouette(grid);
  MosaicPlace place = cell->place;
  for (int y = 0; y < silhouette->side; y++) {
    int count;
    const MosaicRun *runs = mosaic_silhouette_runs(silhouette, place.flips, y, &count);
    for (int i = 0; i < count; i++) {
      MosaicArea area = {(double)(place.x + runs[i].start) * own->unit_x, (double)(place.y + y) * own->unit_y,
                         (runs[i].end - runs[i].start) * own->unit_x, own->unit_y};
      if (count_visible(grid->visible, mosaic_pixels_under(area, grid->width, grid->height)))
        return TRUE;
    }
  }
  return FALSE;
}

MosaicCellVisibility mosaic_survey_visibility(const MosaicGrid *grid, const MosaicCell *cell) {
  if (grid->visible) {
    MosaicRect pixels = mosaic_pixels_under(cell->box, grid->width, grid->height);
    gint64 count = count_visible(grid->visible, pixels);
    if (count < (gint64)pixels.width * pixels.height)
      return count && (mosaic_grid_silhouette(grid)->is_plain || meets_visible(grid, cell)) ? MOSAIC_CELL_CUT
                                                                                            : MOSAIC_CELL_FORCED;
  }
  MosaicArea box = cell->box;
  gboolean is_inside = box.x >= 0 && box.y >= 0 && box.x + box.width <= grid->width + MOSAIC_EDGE_SLACK &&
                       box.y + box.height <= grid->height + MOSAIC_EDGE_SLACK;
  return is_inside ? MOSAIC_CELL_WHOLE : MOSAIC_CELL_CUT;
}

static void count_greys(const MosaicGrid *grid, const MosaicPicture *picture, const MosaicCell *cell, int counts[256]) {
  const MosaicCellClass *own = &grid->classes[cell->class_index];
  const MosaicSilhouette *silhouette = mosaic_grid_silhouette(grid);
  MosaicArea box = cell->box;
  for (int y = mosaic_pixel_from(box.y, grid->height), bottom = mosaic_pixel_from(box.y + box.height, grid->height);
       y < bottom; y++) {
    int count, row = MIN((int)((y + 0.5 - box.y) / own->unit_y), silhouette->side - 1);
    const MosaicRun *runs = mosaic_silhouette_runs(silhouette, cell->place.flips, row, &count);
    const guint8 *line = mosaic_picture_at(picture, 0, y);
    const guint8 *visible = grid->visible ? mosaic_picture_at(grid->visible, 0, y) : NULL;
    for (int i = 0, bands = picture->bands; i < count; i++) {
      int end = mosaic_pixel_from(box.x + runs[i].end * own->unit_x, grid->width);
      for (int x = mosaic_pixel_from(box.x + runs[i].start * own->unit_x, grid->width); x < end; x++)
        if (!visible || mosaic_is_on(visible[x]))
          counts[mosaic_grey(line + (gsize)x * bands)]++;
    }
  }
}

double mosaic_survey_entropy(const MosaicGrid *grid, const MosaicPicture *picture, const MosaicCell *cell) {
  int counts[256] = {0};
  count_greys(grid, picture, cell, counts);
  double total = 0, sum = 0;
  for (int grey = 0; grey < 256; grey++) {
    total += counts[grey];
    if (counts[grey] > 1)
      sum += counts[grey] * log2(counts[grey]);
  }
  return total > 0 ? log2(total) - sum / total : 0;
}
