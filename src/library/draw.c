/* Draws part of a photo from the smallest picture of it that has the pixels. */
#include "library/library-private.h"

#include "base/i18n.h"
#include "library/parts.h"
#include "library/pixels.h"

#include <math.h>
#include <stdatomic.h>

/* A picture's supply is how many of its pixels, along a side, go into one that is drawn. */
#define AMPLE_SUPPLY 1.5  /* so many that having been filtered before does not show */
#define ENOUGH_SUPPLY 0.8 /* not worth the time of decoding an original */
#define POOR_SUPPLY 0.5   /* visibly soft */
#define TOLERANCE 1e-9

typedef struct {
  MosaicArea area;
  int width, height;
  gboolean is_mask;
} Request;

static double supply_of(int width, int height, Request request) {
  return MIN(width * request.area.width / request.width, height * request.area.height / request.height);
}

/* The request's area, in fractions of what the part shows. */
static Request within_part(const MosaicRecord *record, MosaicPartKind kind, Request request) {
  MosaicArea crop = record->photo.crop, area = request.area;
  if (kind == MOSAIC_PART_SQUARE || kind == MOSAIC_PART_PREVIEW || kind == MOSAIC_PART_SQUARE_MASK)
    request.area = (MosaicArea){(area.x - crop.x) / crop.width, (area.y - crop.y) / crop.height,
                                area.width / crop.width, area.height / crop.height};
  return request;
}

/* 0 if the part does not show all of the area. */
static double part_supply(const MosaicRecord *record, MosaicPartKind kind, Request request) {
  request = within_part(record, kind, request);
  MosaicArea area = request.area;
  if (MIN(area.x, area.y) < -TOLERANCE || MAX(area.x + area.width, area.y + area.height) > 1 + TOLERANCE)
    return 0;
  return supply_of(record->parts[kind].width, record->parts[kind].height, request);
}

static MosaicPartKind choose_part(const MosaicRecord *record, Request request) {
  double preview = part_supply(record, MOSAIC_PART_PREVIEW, request);
  gboolean is_the_preview = request.width == record->parts[MOSAIC_PART_PREVIEW].width &&
                            request.height == request.width && fabs(preview - 1) < TOLERANCE;
  if (is_the_preview || preview >= AMPLE_SUPPLY)
    return MOSAIC_PART_PREVIEW;
  if (part_supply(record, MOSAIC_PART_OVERVIEW, request) >= AMPLE_SUPPLY)
    return MOSAIC_PART_OVERVIEW;
  if (record->parts[MOSAIC_PART_WHOLE].length == 0)
    return MOSAIC_PART_SQUARE;
  /* The square is of higher quality, unless it was enlarged from a small photo, and slower to decode. */
  double square = part_supply(record, MOSAIC_PART_SQUARE, request);
  double whole = part_supply(record, MOSAIC_PART_WHOLE, request);
  gboolean whole_is_original = record->parts[MOSAIC_PART_WHOLE].width == record->photo.width &&
                               record->parts[MOSAIC_PART_WHOLE].height == record->photo.height;
  return square == 0 || whole >= AMPLE_SUPPLY || whole_is_original ? MOSAIC_PART_WHOLE : MOSAIC_PART_SQUARE;
}

static MosaicPicture *draw_part(const MosaicRecord *record, MosaicPartKind kind, Request request, GError **error) {
  int shrink;
  double spare = part_supply(record, kind, request) / AMPLE_SUPPLY;
  g_autoptr(MosaicPicture) picture = mosaic_part_picture(record, kind, spare, &shrink, error);
  if (!picture)
    return NULL;
  /* A shrunk JPEG's last row and column are only partly the photo's. */
  double width = (double)record->parts[kind].width / shrink, height = (double)record->parts[kind].height / shrink;
  MosaicArea area = within_part(record, kind, request).area;
  area = (MosaicArea){area.x * width, area.y * height, area.width * width, area.height * height};
  return mosaic_picture_resample(picture, area, request.width, request.height);
}

static MosaicPartKind mask_for(const MosaicRecord *record, MosaicPartKind kind) {
  gboolean shows_all = kind == MOSAIC_PART_OVERVIEW || kind == MOSAIC_PART_WHOLE;
  return mosaic_part_mask(shows_all ? mosaic_record_fullest_part(record) : MOSAIC_PART_SQUARE);
}

static MosaicPicture *draw_original(const MosaicRecord *record, Request request, MosaicTask *task) {
  const MosaicPhoto *photo = &record->photo;
  double short_side = MIN(photo->width, photo->height) / MAX(supply_of(photo->width, photo->height, request), 1);
  g_auto(MosaicDecoded) decoded = {0};
  if (!mosaic_decode_original(record, (int)ceil(short_side), task, &decoded) || (photo->is_cut_out && !decoded.mask))
    return NULL;
  const MosaicPicture *source = request.is_mask ? decoded.mask : decoded.picture;
  return mosaic_picture_resample(source, mosaic_picture_area(source, request.area), request.width, request.height);
}

static gboolean is_first_warning(_Atomic gboolean *warned, const MosaicTask *task) {
  return task && task->notice && !atomic_exchange(warned, TRUE);
}

void mosaic_library_warn_of_gone(MosaicLibrary *library, const MosaicPhoto *photo, MosaicTask *task) {
  if (!is_first_warning(&library->warned_of_gone, task))
    return;
  g_autofree char *name = mosaic_printable(photo->path ? photo->path : photo->name);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                     _("Some originals, such as “%s”, are missing or have changed. The library’s smaller copies are "
                       "used in their place. “mosaic library locate” shows a library where they are."),
                     name);
}

static void warn_if_small(MosaicLibrary *library, const MosaicPhoto *photo, Request request, MosaicTask *task) {
  if (MIN(photo->width, photo->height) >= POOR_SUPPLY * MIN(request.width, request.height) ||
      !is_first_warning(&library->warned_of_small, task))
    return;
  g_autofree char *name = mosaic_printable(photo->name);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                     _("Some photos, such as “%s” (%d × %d pixels), are too small for tiles of this size and will look "
                       "soft."),
                     name, photo->width, photo->height);
}

static MosaicPicture *draw(MosaicLibrary *library, int photo, Request request, MosaicTask *task, GError **error) {
  const MosaicRecord *record = mosaic_library_record(library, photo);
  MosaicPartKind kind = choose_part(record, request);
  double supply = part_supply(record, kind, request);
  if (record->is_from_copy && record->parts[MOSAIC_PART_WHOLE].length > 0)
    supply = MIN(supply, part_supply(record, MOSAIC_PART_WHOLE, request));
  warn_if_small(library, &record->photo, request, task);
  if (supply < ENOUGH_SUPPLY &&
      supply < ENOUGH_SUPPLY * supply_of(record->photo.width, record->photo.height, request)) {
    MosaicPicture *picture = draw_original(record, request, task);
    if (picture || !mosaic_task_continues(task, error))
      return picture;
    mosaic_library_warn_of_gone(library, &record->photo, task);
  }
  return draw_part(record, request.is_mask ? mask_for(record, kind) : kind, request, error);
}

MosaicPicture *mosaic_library_draw(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                   MosaicTask *task, GError **error) {
  return draw(library, photo, (Request){area, width, height, FALSE}, task, error);
}

MosaicPicture *mosaic_library_draw_mask(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                        MosaicTask *task, GError **error) {
  return draw(library, photo, (Request){area, width, height, TRUE}, task, error);
}
