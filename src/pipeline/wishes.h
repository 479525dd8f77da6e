/* A document's holds, exclusions and rules of variety, in the numbers of one grid and one library. */
#pragma once

#include "match/match.h"
#include "pipeline/document.h"

typedef struct {
  GArray *pins, *swaps; /* MosaicPin */
  gboolean *excluded;   /* by photo, or NULL */
  int *groups;          /* by photo, or NULL */
  int excluded_count;
  guint8 *is_whole; /* by cell, once they are settled */
  MosaicVariety variety;
} MosaicWishes;

/* Fills zeroed wishes, and renews the keys in `document`. One whose cell or photo is missing is an error if `strict`
 * and its key is a typed one, and is otherwise passed over with a warning. */
gboolean mosaic_wishes_read(MosaicWishes *wishes, MosaicDocument *document, const MosaicGrid *grid,
                            const MosaicLibrary *library, gboolean strict, MosaicTask *task, GError **error);
void mosaic_wishes_clear(MosaicWishes *wishes);

/* Chooses a default cap and lowers a default distance to what the library allows, in `settings` too. It fails if a
 * guarantee that was asked for cannot be met. */
gboolean mosaic_wishes_settle(MosaicWishes *wishes, MosaicSettings *settings, const MosaicScene *scene,
                              MosaicTask *task, GError **error);

/* Puts each held photo in its cell, with no crop. */
void mosaic_wishes_apply(const MosaicWishes *wishes, MosaicPlan *plan);
