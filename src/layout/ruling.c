#include "layout/ruling.h"

#include "image/focus.h"
#include "layout/survey.h"

#include <math.h>

MosaicRuling *mosaic_ruling_new(const MosaicSubject *subject, double width, double height) {
  const double slack = 1e-6;
  const MosaicPicture *picture = subject->picture;
  int columns = MAX((int)(picture->width / width + slack), 1), rows = MAX((int)(picture->height / height + slack), 1);
  MosaicRuling *ruling = g_malloc0(sizeof *ruling + (gsize)columns * rows * sizeof(MosaicSpot));
  *ruling = (MosaicRuling){columns, rows, width, height};

  MosaicArea ruled = {0, 0, columns * width, rows * height};
  g_autoptr(MosaicPicture) colours = mosaic_picture_new(columns, rows, 3);
  g_autoptr(MosaicPicture) visible = mosaic_visible_part(picture, subject->keep);
  g_autoptr(MosaicPicture) visibility = mosaic_picture_new(columns, rows, 1);
  mosaic_picture_average(picture, ruled, colours);
  if (visible)
    mosaic_picture_average(visible, ruled, visibility);
  for (int row = 0; row < rows; row++)
    for (int col = 0; col < columns; col++) {
      MosaicSpot *spot = mosaic_ruling_spot(ruling, col, row);
      memcpy(spot->colour, mosaic_picture_at(colours, col, row), sizeof spot->colour);
      spot->is_visible = !visible || *mosaic_picture_at(visibility, col, row) == 255;
      if (subject->focus)
        spot->focus = (guint8)(255 * mosaic_focus_at(subject->focus, (col + 0.5) * width / picture->width,
                                                     (row + 0.5) * height / picture->height));
    }
  return ruling;
}

MosaicRuling *mosaic_ruling_flush(const MosaicSubject *subject, double width, double aspect, GError **error) {
  const MosaicPicture *picture = subject->picture;
  double columns = MAX(round(picture->width / width), 1);
  double rows = MAX(round(picture->height * aspect * columns / picture->width), 1);
  if (columns * rows > MOSAIC_MAX_CELLS) {
    mosaic_fail_as_too_many_cells(error);
    return NULL;
  }
  return mosaic_ruling_new(subject, picture->width / columns, picture->height / rows);
}

void mosaic_ruling_take(MosaicRuling *ruling, MosaicRect spots) {
  for (int row = spots.y; row < spots.y + spots.height; row++)
    for (int col = spots.x; col < spots.x + spots.width; col++)
      mosaic_ruling_spot(ruling, col, row)->is_taken = TRUE;
}
