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
  MOSAIC_SKIP_NEEDS_LIBARCHIVE,
  MOSAIC_SKIP_NEEDS_LIBRAW,
  MOSAIC_SKIP_ENCRYPTED,
  MOSAIC_SKIP_ARCHIVE_LIMIT,
  MOSAIC_SKIP_EMPTY,
  MOSAIC_SKIP_BROKEN_LINK,
  MOSAIC_SKIP_VIDEO,
  MOSAIC_SKIP_NOT_A_PICTURE,
  MOSAIC_SKIP_SPECIAL,
  MOSAIC_SKIP_HIDDEN,
  MOSAIC_SKIP_LINKED,
  MOSAIC_SKIP_COPY,
  MOSAIC_SKIP_RAW_TWIN,
  MOSAIC_SKIP_EDITED,
  MOSAIC_SKIP_DELETED,
  MOSAIC_SKIP_HIDDEN_PHOTO,
  MOSAIC_SKIP_NOT_AN_ORIGINAL,
  MOSAIC_SKIP_NO_DATABASE,
  MOSAIC_SKIP_CAUSE_COUNT,
} MosaicSkipCause;

typedef struct {
  char *path;
  MosaicSkipCause cause;
} MosaicSkip;

/* A few translated words, such as "damaged or cut short". */
const char *mosaic_skip_cause_text(MosaicSkipCause cause);

/* Whether the file may be a sound photo, which only a rule keeps out. */
gboolean mosaic_skip_is_by_rule(MosaicSkipCause cause);

/* An array of MosaicSkip that owns their paths. */
GArray *mosaic_skips_new(void);
void mosaic_skips_add(GArray *skips, const char *path, MosaicSkipCause cause);

/* One sentence that counts them by cause. */
char *mosaic_skips_summary(const MosaicSkip *skips, guint count);

/* The path of a skipped video that could be given by itself, as one in an archive cannot; or NULL. */
const char *mosaic_skips_find_video(const MosaicSkip *skips, guint count);
