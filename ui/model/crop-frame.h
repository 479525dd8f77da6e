/* A square on a photo, as it is placed by hand. */
#pragma once

#include "model/viewport.h"

typedef struct {
  double aspect;   /* the photo's width over its height */
  double size;     /* the square's side over the photo's shorter one */
  AppPoint centre; /* in fractions of the photo; it may lie nearer an edge than the square can go */
} AppCropFrame;

/* Where the photo's crop is now. */
AppCropFrame app_crop_frame_of(const MosaicPhoto *photo);
/* In fractions of the photo, and always inside it. */
MosaicArea app_crop_frame_area(const AppCropFrame *frame);
void app_crop_frame_move(AppCropFrame *frame, double right, double down);
