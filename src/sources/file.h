/* A file that may be a photo: in a folder, in an archive, or a still of a video. */
#pragma once

#include "sources/note.h"
#include "sources/paths.h"
#include "sources/skips.h"

typedef struct MosaicFile {
  char *path;       /* absolute */
  const char *name; /* the end of the path, below the folder that was given */
  MosaicStamp stamp;
  guint64 size;
  int given;             /* which of the paths that were given has brought it */
  gboolean is_inside;    /* another file */
  MosaicSkipCause cause; /* unless none: it is known to give no photo */

  /* Another file that is the same photo, or NULL. If that one can be read, this one is left out with `twin_cause`. */
  const struct MosaicFile *preferred;
  MosaicSkipCause twin_cause;

  /* What a sidecar says, if this is one; or what is said of this photo outside it. */
  MosaicNote note;
} MosaicFile;

/* An array of MosaicFile that owns their paths. */
GArray *mosaic_files_new(void);

static inline MosaicFile *mosaic_file_at(const GArray *files, guint index) {
  return &g_array_index(files, MosaicFile, index);
}
