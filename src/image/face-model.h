/* The file that the face network is read from, when it is first needed. */
#pragma once

#include "image/network.h"

/* NULL if the model is missing, or is not the right file. */
const MosaicNetwork *mosaic_face_network(void);
