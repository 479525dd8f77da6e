/* How far each point lies inside a mask, smoothed so that its contours have no steps. */
#pragma once

#include "layout/shape.h"

/* Distances are in widths of the mask's pixels, and negative outside. */
typedef struct {
  int size;      /* samples a side */
  double origin; /* where sample 0 lies in the mask, across and down */
  double pitch;  /* from one sample to the next */
  double reach;  /* contours this far outside are still closed */
  float distances[];
} MosaicField;

/* The mask's pixels are drawn `stretch` times as high as wide. Free it with g_free. */
MosaicField *mosaic_field_new(const MosaicPicture *mask, double stretch);
