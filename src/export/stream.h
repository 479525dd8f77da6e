/* The pixels of one export, drawn and encoded on all threads a few rows at a time. */
#pragma once

#include "base/output-file.h"
#include "export/drawing.h"
#include "export/output-folder.h"
#include "export/profile.h"

typedef struct {
  const MosaicExportOptions *options;
  MosaicDrawing drawing;
  MosaicTask *task;
  const char *path;
  MosaicOutputFile *file;
  MosaicProfile *profile;
  MosaicOutputFolder *folder; /* a writer may set one, to be committed with the file */
} MosaicExportJob;

/* The output's, in its own colour space. */
int mosaic_export_bands(const MosaicExportJob *job);

/* Draws `region` of the output, in its colour space, into rows `stride` bytes apart, on the calling thread. Beyond its
 * edges the output is mirrored, or its margin runs on, which makes the bleed. */
gboolean mosaic_export_draw(const MosaicExportJob *job, MosaicRect region, guint8 *pixels, gsize stride,
                            GError **error);

/* Whole rows of a region, packed. Where strips begin and end depends only on the region's size. */
typedef struct {
  const guint8 *pixels;
  int width, rows, bands;
  int top, index; /* within the region */
  gboolean last;
} MosaicStrip;

typedef struct {
  /* Called on many threads at once, in any order. */
  GBytes *(*encode)(const MosaicStrip *strip, gpointer data);
  /* Called in order, one at a time, when the strip has no pixels any more. NULL appends the bytes to the file. */
  gboolean (*write)(const MosaicStrip *strip, GBytes *encoded, gpointer data, GError **error);
  gpointer data;
} MosaicEncoder;

/* The rows in every strip but the last: a multiple of 8. */
int mosaic_strip_rows(int width);

/* Advances the task by the region's pixels. */
gboolean mosaic_export_stream(const MosaicExportJob *job, MosaicRect region, const MosaicEncoder *encoder,
                              GError **error);

gboolean mosaic_export_append(const MosaicExportJob *job, GBytes *bytes, GError **error);
