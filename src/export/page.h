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
 * run scripts, but not fetch data. `photos` receives the index of each photo that shows, as an int. */
GString *mosaic_page_data(const MosaicExportJob *job, GArray *photos, GError **error);

/* Those photos, whole, into the job's folder. */
gboolean mosaic_write_page_photos(const MosaicExportJob *job, const GArray *photos, GError **error);

/* For a page in one file: adds an overview and those photos to the script, in `room` bytes if they can be made so
 * small. */
gboolean mosaic_append_page_pictures(const MosaicExportJob *job, const GArray *photos, gsize room, GString *script,
                                     GError **error);

/* Lists the files of the job's folder in it, once they are all there. */
gboolean mosaic_write_page_checksums(const MosaicExportJob *job, GError **error);

/* Fails if `folder`, which need not exist, holds a file that is not as an export left it. */
gboolean mosaic_check_page_checksums(const char *folder, MosaicTask *task, GError **error);
