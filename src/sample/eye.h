/* The eye metric: a cell as it is seen from four distances, at 1, 2, 4 and 8 pixels a side, averaged in linear light.
 * Each view has the same weight, and colours are compared in a space where plain distance is close to CIEDE2000. */
#pragma once

#include "base/picture.h"
#include "colour/lab.h"

enum { EYE_SIDE = 8, EYE_PIXELS = EYE_SIDE * EYE_SIDE, EYE_SAMPLES = 96 };

/* Linear red, green and blue, and a spare value that makes it a vector. */
typedef float Light __attribute__((vector_size(4 * sizeof(float))));

/* The part of a picture that has been turned into linear light. */
typedef struct {
  MosaicRect rect;
  Light *pixels;
  gsize room;
} LightPatch;

/* Makes the patch hold what there is of `area`, reusing its memory. A new patch is all zeros. */
void mosaic_light_patch_fill(LightPatch *patch, const MosaicPicture *picture, MosaicArea area);
void mosaic_light_patch_clear(LightPatch *patch);

/* The area averages of `area`, row by row; black where the patch has nothing. */
void mosaic_light_patch_reduce(const LightPatch *patch, MosaicArea area, Light reduced[EYE_PIXELS]);

void mosaic_eye_weigh(const guint8 stencil[EYE_PIXELS], guint8 weights[EYE_SAMPLES]);

/* Writes a row. The coarser views average only what the stencil covers. */
void mosaic_eye_row(const Light reduced[EYE_PIXELS], const guint8 stencil[EYE_PIXELS], gboolean mirrored,
                    float colour_adjust, gint16 *row);
