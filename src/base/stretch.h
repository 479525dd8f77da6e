/* Parts of a picture at any size, at a cost that depends only on the part's size. */
#pragma once

#include "base/picture.h"

/* Writes `region` of `picture` as it is at `width` × `height`, interpolated, in packed rows and without transparency.
 * It is for enlarging, and for shrinking to no less than half. */
void mosaic_stretch(const MosaicPicture *picture, int width, int height, MosaicRect region, guint8 *pixels);

/* Enlarging a mask spreads each edge over many pixels; this gathers it into one again. */
void mosaic_sharpen_edges(guint8 *levels, gsize count, double enlargement);
