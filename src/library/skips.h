/* Why a file gives no photo. */
#pragma once

#include "base/task.h"

typedef enum {
  MOSAIC_SKIP_NONE,
  MOSAIC_SKIP_DAMAGED,
  MOSAIC_SKIP_UNREADABLE,
  MOSAIC_SKIP_TOO_LARGE,
  MOSAIC_SKIP_NO_MEMORY,
  MOSAIC_SKIP_UNSUPPORTED,
  MOSAIC_SKIP_NEEDS_DECODER, /* a variant of a format that is otherwise read */
  MOSAIC_SKIP_EMPTY,
  MOSAIC_SKIP_BROKEN_LINK,
  MOSAIC_SKIP_VIDEO,
  MOSAIC_SKIP_NOT_A_PICTURE,
  MOSAIC_SKIP_SPECIAL,
  MOSAIC_SKIP_HIDDEN,
  MOSAIC_SKIP_LINKED,
  MOSAIC_SKIP_COPY,
  MOSAIC_SKIP_CAUSE_COUNT,
} MosaicSkipCause;

typedef struct {
  char *path;
  MosaicSkipCause cause;
} MosaicSkip;

/* A few translated words, such as "damaged or cut short". */
const char *mosaic_skip_cause_text(MosaicSkipCause cause);

/* An array of MosaicSkip that owns their paths. */
GArray *mosaic_skips_new(void);
void mosaic_skips_add(GArray *skips, const char *path, MosaicSkipCause cause);

/* One sentence that counts them by cause. */
char *mosaic_skips_summary(const MosaicSkip *skips, guint count);
