#include "image/focus.h"
#include "image/heads.h"
#include "library/pixels.h"

/* In fractions of the picture. It is the middle if nothing stands out. */
static MosaicArea most_detailed_part(const MosaicPicture *picture) {
  enum { STEPS = 16 };
  const double size = 0.22, step = (1 - size) / STEPS;
  g_autoptr(MosaicPicture) detail = mosaic_focus_on_detail(picture);
  g_autoptr(MosaicPicture) mean = mosaic_picture_new(1, 1, 1);
  MosaicArea best = {(1 - size) / 2, (1 - size) / 2, size, size};
  int most = 0;
  for (int row = 0; row <= STEPS; row++)
    for (int column = 0; column <= STEPS; column++) {
      MosaicArea part = {column * step, row * step, size, size};
      mosaic_picture_average(detail, mosaic_picture_area(detail, part), mean);
      if (mean->pixels[0] > most) {
        most = mean->pixels[0];
        best = part;
      }
    }
  return best;
}

MosaicArea mosaic_picture_find_subject(const MosaicPicture *picture, const GArray *known_faces) {
  if (known_faces && known_faces->len > 0) {
    MosaicRect face = g_array_index(known_faces, MosaicRect, 0);
    return (MosaicArea){face.x, face.y, face.width, face.height};
  }
  g_autoptr(GArray) faces = known_faces ? NULL : mosaic_find_faces(picture);
  MosaicArea part = faces && faces->len > 0 ? g_array_index(faces, MosaicArea, 0) : most_detailed_part(picture);
  return mosaic_picture_area(picture, part);
}
