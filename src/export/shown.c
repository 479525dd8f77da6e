#include "export/shown.h"

#include "image/area.h"
#include "library/pixels.h"

#include <math.h>

GArray *mosaic_shown_cells(const MosaicDrawing *drawing) {
  const MosaicScene *scene = mosaic_renderer_scene(drawing->renderer);
  MosaicRect inside = drawing->sheet.inside;
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(MosaicShownCell));
  for (int number = mosaic_grid_class_count(scene->grid) - 1; number >= 0; number--) {
    const MosaicCellClass *own = mosaic_grid_class(scene->grid, number);
    for (int index = own->first; index < own->first + own->count; index++) {
      MosaicArea box = mosaic_grid_cell(scene->grid, index)->box;
      MosaicShownCell cell = {index, mosaic_sheet_place(&drawing->sheet, scene->picture, box),
                              &scene->plan->placements[index]};
      MosaicArea seen = mosaic_area_overlap(cell.box, (MosaicArea){inside.x, inside.y, inside.width, inside.height});
      if (cell.placement->photo != MOSAIC_NO_PHOTO && mosaic_area_size(seen) > 0)
        g_array_append_val(cells, cell);
    }
  }
  return cells;
}

gboolean mosaic_shown_cell_is_whole(const MosaicDrawing *drawing, const MosaicShownCell *cell) {
  const MosaicScene *scene = mosaic_renderer_scene(drawing->renderer);
  MosaicRect inside = drawing->sheet.inside, whole = drawing->sheet.whole;
  double across = (double)scene->picture->width / whole.width, down = (double)scene->picture->height / whole.height;
  int left = (int)floor((inside.x - whole.x) * across), right = (int)ceil((inside.x + inside.width - whole.x) * across);
  int top = (int)floor((inside.y - whole.y) * down), bottom = (int)ceil((inside.y + inside.height - whole.y) * down);
  return mosaic_grid_shows_whole(scene->grid, cell->index, (MosaicRect){left, top, right - left, bottom - top});
}

/* A library may come from any system, so both kinds of slash end a folder's name. */
const char *mosaic_shown_name(const MosaicPhoto *photo) {
  const char *start = photo->name + strlen(photo->name);
  while (start > photo->name && start[-1] != '/' && start[-1] != '\\')
    start--;
  return start;
}

MosaicArea mosaic_shown_area(const MosaicPhoto *photo) {
  return photo->cropped_by_hand ? photo->crop : MOSAIC_WHOLE_AREA;
}

MosaicPicture *mosaic_shown_photo(MosaicLibrary *library, int photo, double pixels, GError **error) {
  const double longest_side = 8000;
  const MosaicPhoto *facts = mosaic_library_photo(library, photo);
  MosaicArea area = mosaic_shown_area(facts);
  double width = area.width * facts->width, height = area.height * facts->height;
  double scale = MIN(MIN(sqrt(pixels / (width * height)), longest_side / MAX(width, height)), 1);
  return mosaic_library_draw(library, photo, area, (int)MAX(lround(width * scale), 1),
                             (int)MAX(lround(height * scale), 1), NULL, error);
}
