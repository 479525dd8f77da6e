/* What is known of one photo of a library. */
#pragma once

#include "base/picture.h"
#include "image/details.h"
#include "image/heads.h"
#include "library/fingerprint.h"

/* The side of the small pictures that are kept uncompressed, so that matching decodes nothing. */
#define MOSAIC_PREVIEW_SIDE 32
/* The side of the stored squares. */
#define MOSAIC_DEFAULT_SIDE 256

typedef enum {
  MOSAIC_CROP_CENTRE,
  MOSAIC_CROP_ATTENTION,
  MOSAIC_CROP_ENTROPY,
  MOSAIC_CROP_FACE,
} MosaicCropMode;

/* Areas of a photo are fractions of its upright width and height. */
typedef struct {
  const char *name;  /* any bytes */
  const char *path;  /* where the original should be, or NULL */
  int width, height; /* of the upright original; of the stored picture if there is no other */
  MosaicArea crop;   /* the square that the stored picture shows */
  MosaicArea faces;  /* what every recrop of it holds: the heads of a crop by `face`, or a crop by hand; or no width */
  int group;         /* the first photo of its near-duplicates; its own index if it has none */
  guint64 id;        /* a hash of its content: the same in every library, whatever its name, crop or index */
  MosaicFingerprint fingerprint; /* of the whole photo, whatever its crop */
  MosaicDetails details;
  gboolean cropped_by_hand;
  gboolean has_only_its_crop; /* what a crop by hand removed is not stored here, so no variant shows it */
  gboolean is_cut_out;        /* it has transparent parts */
  gboolean knows_heads;       /* they have been looked for */
  int head_count;
  const MosaicHead *heads; /* the largest first */
} MosaicPhoto;
