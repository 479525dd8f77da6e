/* Many large drawings of each photo, for one reading of its original. */
#pragma once

#include "base/parallel.h"
#include "library/library.h"

typedef struct {
  MosaicArea area;
  int width, height;
  gboolean is_mask;
} MosaicDrawRequest;

/* Whether mosaic_library_draw would go to the original for this. */
gboolean mosaic_library_needs_original(const MosaicLibrary *library, int photo, MosaicDrawRequest request);

/* Lends each such request's picture to `take`, as mosaic_library_draw would give it; none if the original is gone. */
typedef void (*MosaicDrawingTaker)(int request, MosaicPicture *picture, gpointer data);
void mosaic_library_draw_from_original(MosaicLibrary *library, int photo, const MosaicDrawRequest *requests, int count,
                                       MosaicDrawingTaker take, gpointer data, MosaicTask *task);

/* As mosaic_parallel_for over an array of photos' indices, and as a stage of the task. It first sorts them into the
 * order in which their originals are quickest to read. */
gboolean mosaic_library_for_originals(const MosaicLibrary *library, GArray *photos, const char *stage,
                                      MosaicLoopBody body, gpointer data, MosaicTask *task, GError **error);
