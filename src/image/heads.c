#include "image/heads.h"

gboolean mosaic_can_find_heads(void) {
  return FALSE;
}

void mosaic_warn_if_heads_cannot_be_found(MosaicTask *task) {}

GArray *mosaic_find_heads(const MosaicPicture *picture) {
  return g_array_new(FALSE, FALSE, sizeof(MosaicArea));
}

GArray *mosaic_find_faces(const MosaicPicture *picture) {
  return g_array_new(FALSE, FALSE, sizeof(MosaicArea));
}

MosaicArea mosaic_head_around(MosaicArea face) {
  double left = MAX(face.x - 0.2 * face.width, 0), right = MIN(face.x + 1.2 * face.width, 1);
  double top = MAX(face.y - 0.3 * face.height, 0), bottom = MIN(face.y + 1.05 * face.height, 1);
  return (MosaicArea){left, top, right - left, bottom - top};
}
