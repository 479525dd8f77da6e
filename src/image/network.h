/* YuNet, the neural network that finds faces. It gives the same bits with every instruction set. */
#pragma once

#include "base/instruction-set.h"
#include "base/picture.h"

/* The sides of its input are multiples of this. */
#define MOSAIC_NETWORK_STRIDE 32

typedef struct MosaicNetwork MosaicNetwork;

/* From the bytes of the very model that face-model.c names. */
MosaicNetwork *mosaic_network_new(GBytes *model);

typedef struct {
  MosaicArea box; /* in fractions of the picture; it may reach outside */
  double nose_x;
  double score; /* 0 to 1 */
} MosaicSighting;

/* An array of MosaicSighting: what may be a face in a three-band picture, with at least this score. One face is usually
 * sighted several times. */
GArray *mosaic_network_run(const MosaicNetwork *network, MosaicInstructionSet set, const MosaicPicture *picture,
                           double least_score);
