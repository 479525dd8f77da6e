/* Tells a plan's own main picture, mask and shape from others. */
#pragma once

#include "pipeline/inputs.h"

/* `mask` is its levels. It and `shape` may be NULL. */
MosaicInputLooks mosaic_input_looks_of(const MosaicDocument *document, const MosaicPictureInput *main,
                                       const MosaicPicture *mask, const MosaicShape *shape);

/* Fails, with MOSAIC_ERROR_STALE, unless the document's inputs are the earlier ones, if only saved again. */
gboolean mosaic_input_looks_check(const MosaicInputLooks *earlier, const MosaicInputLooks *now,
                                  const MosaicDocument *document, GError **error);
