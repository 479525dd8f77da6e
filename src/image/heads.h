/* Finds people's faces and heads. Every machine finds the same ones. Without the face model there are none. */
#pragma once

#include "base/picture.h"
#include "base/task.h"

/* Whether the model is there, and is the right file. */
gboolean mosaic_can_find_heads(void);

/* If it is not, says why and how to get it: once in a process, to the first task that listens. */
void mosaic_warn_if_heads_cannot_be_found(MosaicTask *task);

/* These take three or four bands, and give an array of MosaicArea in fractions of the picture, the largest first. */

/* A quick look at a photo. */
GArray *mosaic_find_heads(const MosaicPicture *picture);
/* A closer look, at several scales, for the main picture. A face reaches from the forehead to the chin. */
GArray *mosaic_find_faces(const MosaicPicture *picture);

/* With hair, ears and chin, as far as they lie inside the picture. */
MosaicArea mosaic_head_around(MosaicArea face);
