/* Checks that a file is read alike as a main picture and as a photo, and ways to make odd files. */
#pragma once

#include "support/photos.h"

#include "library/decode.h"

MosaicPicture *test_load(const char *path);

/* The mean colour of the centre square, both at full size and when shrunk while it is decoded. */
void assert_reads_as(const char *path, int width, int height, const int rgb[3], int tolerance);

void assert_refused_as(const char *path, MosaicSkipCause cause);

/* The path of a file under `ordinary` in the test data. */
const char *test_ordinary(const char *name);

GByteArray *test_bytes_of(const char *path);
const char *test_write_bytes(const char *name, const GByteArray *bytes);

/* The first place in `bytes` that holds `text`. */
guint8 *test_find(const GByteArray *bytes, const char *text);

/* A TIFF of 32 × 32 equal pixels. */
typedef struct {
  const char *name;
  int photometric, bits, samples;
  const void *pixel;
  gboolean is_float;
  int alpha;       /* EXTRASAMPLE_ASSOCALPHA or EXTRASAMPLE_UNASSALPHA, for the sample after the colours */
  int compression; /* that it claims, unless 0 */
  GBytes *profile;
} TestTiff;

enum { TEST_TIFF_SIDE = 32 };

const char *test_write_tiff(TestTiff tiff);
