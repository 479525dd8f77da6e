/* One writer a format. Each fills the canvas's file, and leaves it to the caller to commit. */
#pragma once

#include "export/canvas.h"

gboolean mosaic_write_jpeg(const MosaicCanvas *canvas, GError **error);
gboolean mosaic_write_png(const MosaicCanvas *canvas, GError **error);
gboolean mosaic_write_tiff(const MosaicCanvas *canvas, GError **error);
gboolean mosaic_write_webp(const MosaicCanvas *canvas, GError **error);
gboolean mosaic_write_pdf(const MosaicCanvas *canvas, GError **error);

/* Appends a JPEG of `region` to the file. `profile` may be NULL. */
gboolean mosaic_append_jpeg(const MosaicCanvas *canvas, MosaicRect region, GBytes *profile, GError **error);

/* Each byte less the same band of the pixel to its left: TIFF's predictor, and PNG's Sub filter. */
static inline void mosaic_subtract_left(const guint8 *restrict row, gsize length, int bands, guint8 *restrict out) {
  memcpy(out, row, bands);
  for (gsize i = bands; i < length; i++)
    out[i] = row[i] - row[i - bands];
}
