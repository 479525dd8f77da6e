/* Relighting: an exposure for each of red, green and blue that varies smoothly across a tile. It depends on no output
 * size. colour/correction.h says how far the light moves. */
#pragma once

#include "base/picture.h"
#include "colour/views.h"

/* The side of the copy of a tile from which its lighting is worked out. */
enum { MOSAIC_RELIGHT_SIDE = 2 * MOSAIC_VIEW_SIDE };

/* Control points, row by row, each in the middle of a part of the tile. A value is what mid-grey becomes, 0–1. */
typedef struct {
  int side;
  float greys[MOSAIC_VIEW_PIXELS][3];
} MosaicLighting;

typedef struct {
  double relight;   /* 0–1 */
  double own_light; /* 0–1: how far the change is held back, until the photo looks like itself */
  const MosaicViews *cell;
  const guint8 *stencil; /* of the finest view */
  const float *focus;    /* for each pixel of the views */
  const MosaicPicture *tile;
  gboolean mirrored;
} MosaicRelighting;

/* Returns the share that the lighting closes of the gap between the mean colours. */
double mosaic_lighting_solve(const MosaicRelighting *relighting, MosaicLighting *lighting);

/* Relights the RGB pixels of a tile that fills `frame`. They are one run for each row of `part`, end to end. */
void mosaic_lighting_apply(const MosaicLighting *lighting, MosaicRect frame, MosaicRect part, const MosaicRun *runs,
                           guint8 *pixels);
