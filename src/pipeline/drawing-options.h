/* The settings, as drawing and exporting take them. */
#pragma once

#include "export/export.h"
#include "mosaic/settings.h"

MosaicLook mosaic_settings_look(const MosaicSettings *settings);
MosaicExportOptions mosaic_settings_export_options(const MosaicSettings *settings);
