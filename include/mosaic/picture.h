/* A picture in memory: 8-bit sRGB, rows packed. It is counted, and not changed once it is shared. */
#pragma once

#include "mosaic/base.h"

typedef struct {
  int width, height;
  int bands; /* 1: a mask; 3: RGB; 4: RGB and straight alpha */
  guint8 *pixels;
} MosaicPicture;

typedef struct {
  int x, y, width, height;
} MosaicRect;

/* A rectangle that need not lie on pixel edges. */
typedef struct {
  double x, y, width, height;
} MosaicArea;

static inline gboolean mosaic_area_equal(MosaicArea area, MosaicArea other) {
  return area.x == other.x && area.y == other.y && area.width == other.width && area.height == other.height;
}

/* The pixels start as zeros. */
MosaicPicture *mosaic_picture_new(int width, int height, int bands);
MosaicPicture *mosaic_picture_ref(MosaicPicture *picture);
void mosaic_picture_unref(MosaicPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicPicture, mosaic_picture_unref)

static inline gsize mosaic_picture_bytes(const MosaicPicture *picture) {
  return (gsize)picture->width * picture->height * picture->bands;
}

static inline guint8 *mosaic_picture_at(const MosaicPicture *picture, int x, int y) {
  return picture->pixels + ((gsize)y * picture->width + x) * picture->bands;
}

/* Fills `target` with the area averages of `area` of `source`, rounded. The target may have fewer bands. Only the part
 * of a target pixel that lies inside the source counts; a pixel wholly outside becomes zero. */
void mosaic_picture_average(const MosaicPicture *source, MosaicArea area, MosaicPicture *target);

/* Any picture file, upright and in sRGB. Three bands, or four if any pixel is not opaque. */
MosaicPicture *mosaic_picture_load(const char *path, MosaicTask *task, GError **error);

/* Whether turning a picture by this much swaps its width and height. */
gboolean mosaic_turn_swaps_sides(double degrees);

GBytes *mosaic_png_encode(const MosaicPicture *picture);

/* Whether the face model is there, and is the right file. */
gboolean mosaic_can_find_heads(void);

/* If it is not, says why and how to get it: once in a process, to the first task that listens. */
void mosaic_warn_if_heads_cannot_be_found(MosaicTask *task);

/* In pixels: the largest face, or else where the picture has most detail. `known_faces` is NULL, or as
 * mosaic_result_faces gives them. */
MosaicArea mosaic_picture_find_subject(const MosaicPicture *picture, const GArray *known_faces);
