/* One writer a format. Each fills the job's file, and leaves it to the caller to commit. */
#pragma once

#include "export/stream.h"

gboolean mosaic_write_jpeg(MosaicExportJob *job, GError **error);
gboolean mosaic_write_png(MosaicExportJob *job, GError **error);
gboolean mosaic_write_tiff(MosaicExportJob *job, GError **error);
gboolean mosaic_write_webp(MosaicExportJob *job, GError **error);
gboolean mosaic_write_pdf(MosaicExportJob *job, GError **error);
gboolean mosaic_write_test_sheet(MosaicExportJob *job, GError **error);
gboolean mosaic_write_index(MosaicExportJob *job, GError **error);
gboolean mosaic_write_page(MosaicExportJob *job, GError **error);
gboolean mosaic_write_single_page(MosaicExportJob *job, GError **error);
gboolean mosaic_write_video(MosaicExportJob *job, GError **error);

/* The size, the length and a guess at the bytes. */
void mosaic_summarise_video(const MosaicExportOptions *options, MosaicExportSummary *summary);
/* Refuses a video if FFmpeg is missing, or cannot write H.264. */
gboolean mosaic_check_video(const char *path, MosaicTask *task, GError **error);

/* Refuses a page whose folder would replace files that the user has added or changed. */
gboolean mosaic_check_page(const char *path, MosaicTask *task, GError **error);

/* Appends a JPEG of `region` to the file. `profile` may be NULL. */
gboolean mosaic_append_jpeg(const MosaicExportJob *job, MosaicRect region, GBytes *profile, GError **error);

/* Of a three-band picture, with no metadata. */
GBytes *mosaic_webp_encode(const MosaicPicture *picture, int quality);

/* Each byte less the same band of the pixel to its left: TIFF's predictor, and PNG's Sub filter. */
static inline void mosaic_subtract_left(const guint8 *restrict row, gsize length, int bands, guint8 *restrict out) {
  memcpy(out, row, bands);
  for (gsize i = bands; i < length; i++)
    out[i] = row[i] - row[i - bands];
}
