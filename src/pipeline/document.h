/* Everything that decides a mosaic, as one value. Copy it for undo or for another thread; compare it to see changes. */
#pragma once

#include "pipeline/photo-key.h"
#include "settings/settings.h"

typedef enum {
  MOSAIC_HOLD_PIN,  /* matching works round it, so the rules of variety still hold */
  MOSAIC_HOLD_SWAP, /* put in after matching, so no other cell changes */
} MosaicHoldKind;

/* A photo that the user has put in a cell. */
typedef struct {
  MosaicHoldKind kind;
  MosaicCellId cell;
  MosaicPhotoKey photo;
  int variant; /* −1: the best for a pin, the plain crop for a swap */
} MosaicHold;

/* The plan in a project. A pipeline uses it in place of matching for as long as it suits the document. */
typedef struct MosaicSavedPlan MosaicSavedPlan;

/* It owns its members, which may be changed directly. */
typedef struct {
  char *main;           /* the main picture's path, or NULL */
  GPtrArray *libraries; /* paths of folders, photos and `.mil` files; it frees them, and ends in NULL */
  /* Optional references to values edited in memory. They stand in for `libraries` and the shape setting. */
  MosaicLibrary *library;
  MosaicShape *shape;

  MosaicSettings settings;
  GArray *edits;    /* MosaicGridEdit */
  GArray *holds;    /* MosaicHold, one a cell at most */
  GArray *excluded; /* MosaicPhotoKey */
  MosaicSavedPlan *saved;
} MosaicDocument;

MosaicDocument *mosaic_document_new(void);
MosaicDocument *mosaic_document_copy(const MosaicDocument *document);
void mosaic_document_free(MosaicDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicDocument, mosaic_document_free)

/* Drops the saved plan, so that a pipeline matches afresh. */
void mosaic_document_forget_plan(MosaicDocument *document);

/* The stages that read something in which the two differ; 0 if they are equal. */
MosaicStage mosaic_document_changes(const MosaicDocument *document, const MosaicDocument *other);

/* The cell's hold, or NULL. */
const MosaicHold *mosaic_document_find_hold(const MosaicDocument *document, MosaicCellId cell);
/* Replaces any hold that the cell has. */
void mosaic_document_hold(MosaicDocument *document, MosaicHold hold);
void mosaic_document_release(MosaicDocument *document, MosaicCellId cell);
