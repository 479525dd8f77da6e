/* The photos that a document's library had, by their content and their looks. It tells a photo that was saved again or
 * edited from one that was there all along. */
#pragma once

#include "library/library.h"

typedef struct {
  guint64 id;
  gboolean has_look; /* a project of version 1 kept only the ids */
  guint32 name;      /* a checksum */
  MosaicFingerprint look;
} MosaicKnownPhoto;

/* A counted array of MosaicKnownPhoto by rising id, not changed once it is shared. NULL is an empty one. */
typedef GArray MosaicRoster;

MosaicKnownPhoto mosaic_known_photo_of(const MosaicPhoto *photo);

/* Makes a roster of any array of MosaicKnownPhoto, in place. Of several with one id, the first stays. */
void mosaic_roster_sort(GArray *photos);

/* NULL if it has no such photo. */
const MosaicKnownPhoto *mosaic_roster_find(const MosaicRoster *roster, guint64 id);
gboolean mosaic_roster_knows_all(const MosaicRoster *roster, const MosaicLibrary *library);

/* Which of the library's new photos are the roster's missing ones: from a pointer to an id, to a photo's index plus 1.
 * It borrows the roster. */
GHashTable *mosaic_roster_find_successors(const MosaicRoster *roster, const MosaicLibrary *library);
