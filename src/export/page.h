/* The parts of a zoomable page. */
#pragma once

#include "export/stream.h"

/* The pyramid is NAME.dzi and NAME_files/LEVEL/COLUMN_ROW.SUFFIX, as Deep Zoom has it. */
#define MOSAIC_DEEP_ZOOM_NAME "pyramid"
#define MOSAIC_DEEP_ZOOM_SIDE 512
#define MOSAIC_DEEP_ZOOM_OVERLAP 1

const char *mosaic_deep_zoom_suffix(const MosaicExportJob *job);

/* Into the job's folder. */
gboolean mosaic_write_deep_zoom(const MosaicExportJob *job, GError **error);

/* A script that tells the viewer about the pyramid, the cells and the photos. A page that is opened from a folder may
 * run scripts, but not fetch data. */
GString *mosaic_page_data(const MosaicExportJob *job, GError **error);

/* Lists the files of the job's folder in it, once they are all there. */
gboolean mosaic_write_page_checksums(const MosaicExportJob *job, GError **error);

/* Fails if `folder`, which need not exist, holds a file that is not as an export left it. */
gboolean mosaic_check_page_checksums(const char *folder, MosaicTask *task, GError **error);
