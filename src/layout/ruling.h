/* The main picture ruled into columns and rows, with what each of those spots holds: what the layouts choose by. */
#pragma once

#include "base/picture.h"

typedef struct {
  guint8 colour[3];
  guint8 focus; /* 0–255 */
  guint8 is_visible;
  guint8 is_taken; /* by a slot */
} MosaicSpot;

typedef struct {
  int columns, rows;
  double width, height; /* of a spot, in pixels of the main picture */
  MosaicSpot spots[];
} MosaicRuling;

/* The pictures that a layout is for. Only the first is needed. */
typedef struct {
  const MosaicPicture *picture;
  const MosaicPicture *keep;  /* as in MosaicGridOptions */
  const MosaicPicture *focus; /* see image/focus.h */
} MosaicSubject;

/* As many whole spots of this size as fit, from the top left. Free it with g_free. */
MosaicRuling *mosaic_ruling_new(const MosaicSubject *subject, double width, double height);

static inline MosaicSpot *mosaic_ruling_spot(MosaicRuling *ruling, int col, int row) {
  return &ruling->spots[row * ruling->columns + col];
}

void mosaic_ruling_take(MosaicRuling *ruling, MosaicRect spots);

/* Spots of about this width and aspect, that fill the picture. It fails if there would be too many. */
MosaicRuling *mosaic_ruling_flush(const MosaicSubject *subject, double width, double aspect, GError **error);
