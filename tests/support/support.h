/* What every test program shares. Include it first: cmocka needs the headers above it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* What cmocka 2 offers in place of some assertions is not in cmocka 1. */
#define CMOCKA_DISABLE_DEPRECATION_WARNINGS
#define CMOCKA_DISABLE_DEPRECTATION_WARNINGS /* as 2.0.1 spells it */
#include <cmocka.h>

#include "base/picture.h"
#include "mosaic/base.h"

/* The path of a file under MOSAIC_TEST_DATA. Without that folder the calling test is skipped, aloud. */
char *test_data_path(const char *relative);

/* A new empty folder, removed when the program ends. */
const char *test_folder(void);

/* A seeded three-band picture that behaves like a photo: smooth shapes with a little grain. */
MosaicPicture *test_picture_smooth(guint32 seed, int width, int height);
MosaicPicture *test_picture_noise(guint32 seed, int width, int height);
MosaicPicture *test_picture_flat(int width, int height, guint8 red, guint8 green, guint8 blue);

void assert_no_error(const GError *error);
void assert_error(const GError *error, MosaicError code, const char *part_of_message);

/* Each skips the calling test, aloud, on a system that has no such thing. */
void test_make_link(const char *target, const char *path);
void test_make_pipe(const char *path);
/* File names with control characters, backslashes or bytes that are not UTF-8. */
void test_need_any_names(void);

void test_truncate(const char *path, gint64 length);
/* The first place of `part`, or NULL. */
guint8 *test_search(const void *bytes, gsize length, const void *part, gsize part_length);
