/* The parts of a document. */
#pragma once

#include "layout/grid.h"
#include "mosaic/document.h"
#include "pipeline/photo-key.h"

/* A `place` is the box that a cell had when it was chosen, in fractions of the main picture. In another grid it takes
 * the place of `cell`. It has no width while it is not known. */

/* A photo that the user has put in a cell. */
typedef struct {
  MosaicHoldKind kind;
  MosaicCellId cell;
  MosaicPhotoKey photo;
  int variant; /* −1: the best for a pin and the plain crop for a swap, unless that cuts a head */
  MosaicArea place;
  MosaicArea crop; /* what it shows for as long as that fits the cell; no width: what its variant shows */
} MosaicHold;

typedef struct {
  MosaicCellId cell;
  gboolean on;
  MosaicArea place;
} MosaicCellEdit;

typedef struct {
  MosaicPhotoKey photo;
  MosaicArea area; /* no width: the library's crop mode, though a `.mil` has the photo cropped by hand */
} MosaicHandCrop;

/* A photo that is shown large: at its last pin, or else wherever it suits the picture. */
typedef struct {
  MosaicPhotoKey photo;
  int cells; /* across */
} MosaicFeature;

/* The plan in a project. A pipeline uses it in place of matching for as long as it suits the document. */
typedef struct MosaicSavedPlan MosaicSavedPlan;
enum { MOSAIC_MASK_LOOK_SIDE = 16 };

/* What a plan remembers of the main picture, the mask and the shape, so that no others pass for them. */
typedef struct {
  gboolean known; /* FALSE in a project of version 1 */
  MosaicFingerprint main;
  guint8 mask[MOSAIC_MASK_LOOK_SIDE * MOSAIC_MASK_LOOK_SIDE]; /* how much of each patch it leaves empty */
  guint32 shape;                                              /* a checksum; 0 for plain rectangles */
} MosaicInputLooks;

typedef struct {
  MosaicCellId cell;
  MosaicPlacement placement; /* its photo is the index in one of the plan's keys, and its crop is not set */
} MosaicSavedCell;

typedef struct {
  int photo, variant;
  MosaicArea crop;
} MosaicSavedCrop;

/* Counted, and not changed once it is shared. */
struct MosaicSavedPlan {
  MosaicDocument *basis; /* the document that it belongs to, with no saved plan */
  gboolean outdated;     /* even that document would be matched differently */
  MosaicSettings chosen; /* what the pipeline chose for settings that were not given */
  int width, height;     /* of the main picture */
  MosaicRect crop;
  MosaicInputLooks looks;
  MosaicTiling *tiling; /* NULL for a lattice with nothing featured */
  GArray *photos;       /* MosaicPhotoKey, by rising index; with no paths */
  GArray *crops; /* MosaicSavedCrop: of each tile in each shape of cell, those of swaps too. A project of version 1 has
                    none */
  GArray *faces; /* as in MosaicResult */
  GArray *cells; /* MosaicSavedCell, in the grid's order */
};

MosaicSavedPlan *mosaic_saved_plan_ref(MosaicSavedPlan *saved);
void mosaic_saved_plan_unref(MosaicSavedPlan *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicSavedPlan, mosaic_saved_plan_unref)

/* It owns its members, which may be changed directly. */
struct MosaicDocument {
  char *main;           /* the main picture's path, or NULL */
  GPtrArray *libraries; /* paths of folders, photos and `.mil` files; it frees them, and ends in NULL */
  /* Optional references to values edited in memory. They stand in for `libraries` and the shape setting. */
  MosaicLibrary *library;
  MosaicShape *shape;

  MosaicSettings settings;
  /* Interned: the print size that the grid is laid for, or "" for none. NULL: that of the settings. */
  const char *grid_print;
  gboolean mask_keeps_light; /* the mask is read as in a project of version 1 */

  GArray *edits;    /* MosaicCellEdit */
  GArray *holds;    /* MosaicHold */
  GArray *features; /* MosaicFeature; a later one of the same photo overrides an earlier one */
  GArray *excluded; /* MosaicPhotoKey */
  GArray *crops;    /* MosaicHandCrop; a later one overrides an earlier one */
  MosaicSavedPlan *saved;

  /* These two make no document differ from another. */
  MosaicRoster *roster; /* for finding its keys and those of its plan */
  guint32 edition;      /* a checksum of the file that it was read from, or 0 */
};

/* Its settings, with the print size that the grid is laid for. */
MosaicSettings mosaic_document_grid_settings(const MosaicDocument *document);

static inline MosaicPhotoFinder mosaic_document_finder(const MosaicDocument *document, const MosaicLibrary *library) {
  return (MosaicPhotoFinder){.library = library, .roster = document->roster};
}

/* The last hold that names the cell, or NULL. */
const MosaicHold *mosaic_document_find_hold(const MosaicDocument *document, MosaicCellId cell);
/* One with no place replaces any hold that comes to lie in its cell. */
void mosaic_document_hold(MosaicDocument *document, MosaicHold hold);
void mosaic_document_release(MosaicDocument *document, MosaicCellId cell);
