/* One writer a format. Each fills the job's file, and leaves it to the caller to commit. */
#pragma once

#include "export/stream.h"

gboolean mosaic_write_jpeg(MosaicExportJob *job, GError **error);
gboolean mosaic_write_png(MosaicExportJob *job, GError **error);
gboolean mosaic_write_tiff(MosaicExportJob *job, GError **error);
gboolean mosaic_write_webp(MosaicExportJob *job, GError **error);
gboolean mosaic_write_pdf(MosaicExportJob *job, GError **error);
gboolean mosaic_write_page(MosaicExportJob *job, GError **error);

/* Refuses a page whose folder would replace files that the user has added or changed. */
gboolean mosaic_check_page(const char *path, MosaicTask *task, GError **error);

/* Appends a JPEG of `region` to the file. `profile` may be NULL. */
gboolean mosaic_append_jpeg(const MosaicExportJob *job, MosaicRect region, GBytes *profile, GError **error);

/* Each byte less the same band of the pixel to its left: TIFF's predictor, and PNG's Sub filter. */
static inline void mosaic_subtract_left(const guint8 *restrict row, gsize length, int bands, guint8 *restrict out) {
  memcpy(out, row, bands);
  for (gsize i = bands; i < length; i++)
    out[i] = row[i] - row[i - bands];
}
