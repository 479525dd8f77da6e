/* How a document names a photo, so that it is found again after its library has changed. */
#pragma once

#include "library/library.h"

/* The strings are interned, so a key is copied by assignment. */
typedef struct {
  int index; /* where the photo was; −1 if `name` is as a user typed it: an index, a name or a path */
  const char *name;
  const char *path; /* absolute, or NULL */
  guint64 id;       /* of its content, so that it is found under a new name; 0 if that is not known */
} MosaicPhotoKey;

MosaicPhotoKey mosaic_photo_key(const MosaicLibrary *library, int photo);
MosaicPhotoKey mosaic_photo_key_typed(const char *text);
gboolean mosaic_photo_key_equal(MosaicPhotoKey key, MosaicPhotoKey other);

/* Finds any number of keys in linear time. It borrows the library. */
typedef struct {
  const MosaicLibrary *library;
  GHashTable *paths, *names, *ids; /* made when they are first needed */
} MosaicPhotoFinder;

/* The photo's index, or −1 with an error. */
int mosaic_photo_finder_find(MosaicPhotoFinder *finder, MosaicPhotoKey key, GError **error);
void mosaic_photo_finder_clear(MosaicPhotoFinder *finder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicPhotoFinder, mosaic_photo_finder_clear)
