/* What a plan remembers of the main picture, the mask and the shape, so that no others pass for them. */
#pragma once

#include "pipeline/inputs.h"

enum { MOSAIC_MASK_LOOK_SIDE = 16 };

typedef struct {
  gboolean known; /* FALSE in a project of version 1 */
  MosaicFingerprint main;
  guint8 mask[MOSAIC_MASK_LOOK_SIDE * MOSAIC_MASK_LOOK_SIDE]; /* how much of each patch it leaves empty */
  guint32 shape;                                              /* a checksum; 0 for plain rectangles */
} MosaicInputLooks;

/* `mask` is its levels. It and `shape` may be NULL. */
MosaicInputLooks mosaic_input_looks_of(const MosaicDocument *document, const MosaicPictureInput *main,
                                       const MosaicPicture *mask, const MosaicShape *shape);

/* Fails, with MOSAIC_ERROR_STALE, unless the document's inputs are the earlier ones, if only saved again. */
gboolean mosaic_input_looks_check(const MosaicInputLooks *earlier, const MosaicInputLooks *now,
                                  const MosaicDocument *document, GError **error);
