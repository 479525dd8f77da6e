/* Photos sorted by their proportions, so that each kind can have cells of its own. An aspect is a width over a height.
 */
#pragma once

#include <glib.h>

enum { MOSAIC_MOST_KINDS = 12 };

typedef struct {
  int count;
  double aspects[MOSAIC_MOST_KINDS];
  double shares[MOSAIC_MOST_KINDS]; /* of the photos */
} MosaicKinds;

/* The kind whose cells show most of a photo. */
int mosaic_kinds_nearest(const MosaicKinds *kinds, double aspect);

/* Each takes the aspects of one or more photos, as doubles. */

/* A wide and an upright kind. The first has the more photos, and two of its cells together make one of the second. */
MosaicKinds mosaic_kinds_in_pairs(const GArray *aspects);

/* As few as show nearly all of each photo. */
MosaicKinds mosaic_kinds_of_own_shape(const GArray *aspects);
