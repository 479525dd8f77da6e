/* What an archive holds, and the archives in it. It is found in one pass, and remembered in the user's cache. */
#pragma once

#include "sources/archive-reader.h"
#include "sources/note.h"
#include "sources/paths.h"

typedef struct {
  const char *name;       /* a path that is unique and stays inside: "2023/live.livp/cat.jpg" */
  int parent;             /* the member that holds it, or −1 */
  MosaicArchiveKind kind; /* of what holds it */
  guint64 start, data;    /* as in its entry */
  guint64 size;
  MosaicSkipCause cause; /* unless none: it is no picture */
  gboolean is_opened;    /* it is an archive, and its members follow */
  MosaicNote note;
} MosaicMember;

/* Counted, and never changed. */
typedef struct {
  char *path;
  MosaicStamp stamp;
  GArray *members; /* of MosaicMember */
  /* Unless none: what is wrong with it as a whole. A damaged one has the members before the damage. */
  MosaicSkipCause cause;

  /*< private >*/
  GStringChunk *names;
  GHashTable *by_name;
} MosaicListing;

/* NULL if the task is cancelled. With `shows_progress`, the pass is a stage of the task. */
MosaicListing *mosaic_listing_get(const char *path, MosaicStamp stamp, gboolean shows_progress, MosaicTask *task);
MosaicListing *mosaic_listing_ref(MosaicListing *listing);
void mosaic_listing_unref(MosaicListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicListing, mosaic_listing_unref)

static inline MosaicMember *mosaic_listing_member(const MosaicListing *listing, int index) {
  return &g_array_index(listing->members, MosaicMember, index);
}

/* Or NULL. */
const MosaicMember *mosaic_listing_find(MosaicListing *listing, const char *name);

/* Why a member of this size cannot be held in memory, if so. */
MosaicSkipCause mosaic_member_size_fault(guint64 size);
