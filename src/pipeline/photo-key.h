/* How a document names a photo, so that it is found again after its library has changed. */
#pragma once

#include "pipeline/roster.h"

/* The strings are interned, so a key is copied by assignment. */
typedef struct {
  int index; /* where the photo was; −1 if `name` is as a user typed it: an index, a name or a path */
  const char *name;
  const char *path; /* absolute, or NULL */
  guint64 id;       /* of its content; 0 if that is not known */
} MosaicPhotoKey;

MosaicPhotoKey mosaic_photo_key(const MosaicLibrary *library, int photo);
MosaicPhotoKey mosaic_photo_key_typed(const char *text);
gboolean mosaic_photo_key_equal(MosaicPhotoKey key, MosaicPhotoKey other);

/* Finds any number of keys in linear time. It borrows the library and the roster. */
typedef struct {
  const MosaicLibrary *library;
  const MosaicRoster *roster;
  /* These are made when they are first needed. */
  GHashTable *paths, *ids, *successors;
  int *next_copy;
} MosaicPhotoFinder;

/* The index of the photo with the key's content; else of the new one with its look; else, if the roster does not know
 * its look, of the new one at its path. −1, with an error, if it is gone. */
int mosaic_photo_finder_find(MosaicPhotoFinder *finder, MosaicPhotoKey key, GError **error);
void mosaic_photo_finder_clear(MosaicPhotoFinder *finder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicPhotoFinder, mosaic_photo_finder_clear)
