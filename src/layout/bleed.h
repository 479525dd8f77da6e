/* Transparent pixels have colours too, often black, which would darken whatever is averaged across their edge. */
#pragma once

#include "base/picture.h"

/* Gives them the colours of the visible pixels nearby. Their transparency stays, and so does a picture without any. */
void mosaic_picture_bleed(MosaicPicture *picture);
