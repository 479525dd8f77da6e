/* The defaults that depend on the main picture and the library. */
#pragma once

#include "export/export.h"
#include "mosaic/settings.h"

/* The columns that give a picture about the usual number of cells, or more if the style shows all of many photos.
 * `shape` may be NULL, and so may `kinds` for a lattice. */
int mosaic_choose_columns(const MosaicSettings *settings, const MosaicShape *shape, const MosaicKinds *kinds, int width,
                          int height, int photos);

/* The settings' own options, with a size at which photos are clear if the settings give none. */
MosaicExportOptions mosaic_choose_export_options(const MosaicSettings *settings, const MosaicPicture *picture,
                                                 const MosaicGrid *grid);
