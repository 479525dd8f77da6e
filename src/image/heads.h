/* Finds people's faces and heads. Every machine finds the same ones. Without the face model there are none. */
#pragma once

#include "base/picture.h"
#include "base/task.h"
#include "mosaic/library.h"

#define MOSAIC_MOST_HEADS 32

struct MosaicHead {
  MosaicArea area;  /* with hair, ears and chin, as far as they lie inside the picture */
  double certainty; /* how likely it is to be a head: above 0, up to 1 */
};

/* These take three or four bands. Areas are fractions of the picture, and the largest come first. */

/* A quick look at a photo: an array of MosaicHead, doubtful ones too. */
GArray *mosaic_find_heads(const MosaicPicture *picture);
/* A closer look at the main picture, at several scales: an array of MosaicArea, each from a forehead to its chin. */
GArray *mosaic_find_faces(const MosaicPicture *picture);

/* The area of the head that has this face. */
MosaicArea mosaic_head_around(MosaicArea face);
