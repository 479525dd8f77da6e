/* Photo files and libraries for tests. Each of these fails the test if it cannot do its work. */
#pragma once

#include "support/support.h"

#include "library/library.h"

/* A cmocka group set-up that gives the program an empty cache and an empty state folder. */
int test_use_own_cache(void **state);

/* Skips the calling test, aloud, without it. */
void test_need_face_model(void);

/* A path that lasts as long as the program. */
const char *test_path(const char *folder, const char *name);

/* These make the folders on the way, and return the path. */
const char *test_write_file(const char *folder, const char *name, const void *bytes, gsize length);
/* A PNG if the name ends in .png, else a JPEG. It takes over the picture. */
const char *test_write_photo(const char *folder, const char *name, MosaicPicture *picture);

GBytes *test_read_file(const char *path);
void test_flip_byte(const char *path, gint64 offset);
int test_count_files(const char *folder);

/* Seeded blobs of colour at several scales: no two seeds give near-duplicates. */
MosaicPicture *test_picture_scene(guint32 seed, int width, int height);
/* A new folder of scenes 0.jpg, 1.jpg, … */
const char *test_folder_of_scenes(int count, int width, int height);

/* The mean difference of their values. */
double test_difference(const MosaicPicture *picture, const MosaicPicture *other);

/* A task that keeps what it is told. */
typedef struct {
  MosaicTask task;
  int warnings, prepared; /* photos that had to be decoded */
  char warning[1024];     /* the last */
  int cancel_after;       /* unless 0: so many photos */
} TestListener;

MosaicTask *test_listen(TestListener *listener);

MosaicLibrary *test_open_library(const char *path, MosaicLibraryOptions options, MosaicTask *task);
/* Returns the path. */
const char *test_save_library(MosaicLibrary *library, const char *folder, const char *name);
/* The same squares and previews, in the same order. */
void assert_same_tiles(MosaicLibrary *library, MosaicLibrary *other);
