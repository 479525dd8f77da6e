/* The part of a layout that depends on the photos: their kinds, and those that are featured. */
#pragma once

#include "layout/layouts.h"
#include "pipeline/places.h"

static inline MosaicLayoutId mosaic_document_layout(const MosaicDocument *document) {
  return mosaic_settings_integer(&document->settings, MOSAIC_SETTING_LAYOUT);
}

static inline gboolean mosaic_document_needs_tiling(const MosaicDocument *document) {
  return mosaic_document_layout(document) != MOSAIC_LAYOUT_GRID || document->features->len > 0;
}

/* Of the photos that are not excluded. A lattice has one kind. */
MosaicKinds mosaic_choose_kinds(const MosaicDocument *document, const MosaicLibrary *library);

typedef struct {
  int photo, cells;
} MosaicFeatured;

/* The document's features as MosaicFeatured, in the order of their cells. One whose photo is gone or excluded is passed
 * over. */
GArray *mosaic_find_featured(const MosaicDocument *document, const MosaicLibrary *library, GError **error);

typedef struct {
  const MosaicDocument *document;
  MosaicLibrary *library;
  MosaicSubject subject;
  MosaicKinds kinds;
  MosaicGridOptions lattice;
  MosaicLaidGrid frame; /* with no grid */
} MosaicLayoutChoice;

/* It stores NULL for a lattice with nothing featured. */
gboolean mosaic_choose_tiling(const MosaicLayoutChoice *choice, MosaicTiling **tiling, GError **error);
