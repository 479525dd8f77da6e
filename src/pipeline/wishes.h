/* A document's holds, exclusions and rules of variety, in the numbers of one grid and one library. */
#pragma once

#include "match/match.h"
#include "pipeline/document.h"

typedef struct {
  GArray *pins, *swaps; /* MosaicPin */
  gboolean *excluded;   /* by photo, or NULL */
  int *groups;          /* by photo, or NULL */
  MosaicVariety variety;
} MosaicWishes;

/* Fills zeroed wishes, and renews the keys in `document`. One whose cell or photo is missing is an error if `strict`
 * and its key is a typed one, and is otherwise passed over with a warning. */
gboolean mosaic_wishes_read(MosaicWishes *wishes, MosaicDocument *document, const MosaicGrid *grid,
                            const MosaicLibrary *library, gboolean strict, MosaicTask *task, GError **error);
void mosaic_wishes_clear(MosaicWishes *wishes);

/* Lowers a default distance to what the library allows, in `settings` too, and fails if a guarantee cannot be met. */
gboolean mosaic_wishes_settle(MosaicWishes *wishes, MosaicSettings *settings, const MosaicGrid *grid, MosaicTask *task,
                              GError **error);

/* The plan with each held photo in its cell. */
MosaicPlan *mosaic_wishes_apply(const MosaicWishes *wishes, MosaicPlan *plan);
