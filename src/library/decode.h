/* Any picture file, known by its content, upright and in sRGB. */
#pragma once

#include "formats/vips-bridge.h"
#include "image/details.h"
#include "sources/skips.h"

/* As mosaic_picture_load, but an SVG is taken too: it is drawn stretched to `width` × `height`, and can refer to no
 * other file and to no address. Any other picture keeps its own size. */
MosaicPicture *mosaic_picture_load_mask(const char *path, int width, int height, MosaicTask *task, GError **error);

/* The size that a picture would have, from its header alone. */
gboolean mosaic_picture_measure(const char *path, int *width, int *height, GError **error);

/* A photo decoded to become a tile. */
typedef struct {
  MosaicPicture *picture; /* three bands: what was transparent is white */
  int width, height;      /* upright, at full size */
  gboolean lossless;      /* the format keeps exact values */
  GBytes *encoded;        /* a JPEG or PNG that decodes to `picture` with no turn or profile, if one is at hand */
  guint64 id;             /* a hash of the file */
  MosaicPicture *mask;    /* its alpha, in each of three bands; NULL if it is opaque */
  MosaicDetails details;
  gboolean has_thumbnail; /* that serves at this size, whether or not it was used */
  gboolean is_raw;        /* its colours depend on the size: the camera's for a small one, else LibRaw's */
} MosaicDecoded;

typedef struct {
  int short_side; /* it may be shrunk, but not below this */
  gboolean identify;
  gboolean may_use_thumbnail; /* as in MosaicImageFile */
  gboolean may_be_stale;      /* a JPEG's thumbnail serves too, which an editor may have left as it was */
  /* NULL, or more short sides, falling and ending in 0. `decoded` is then an array, with one more for each. */
  const int *smaller_sides;
} MosaicDecodeRequest;

/* Gives MOSAIC_SKIP_NONE, or why it failed: a cancelled task can give any cause. Calls on several threads wait for each
 * other when they would take too much memory together. */
MosaicSkipCause mosaic_decode_photo(const char *path, MosaicDecodeRequest request, MosaicTask *task,
                                    MosaicDecoded *decoded);
void mosaic_decoded_clear(MosaicDecoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicDecoded, mosaic_decoded_clear)

/* Sets the error for a picture that could not be loaded, and returns FALSE. */
gboolean mosaic_fail_to_decode(const char *path, MosaicSkipCause cause, GError **error);
