/* Draws part of a photo from the smallest picture of it that has the pixels. */
#include "library/draw.h"

#include "library/library-private.h"
#include "library/parts.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"
#include "sources/archive.h"
#include "sources/original.h"

#include <math.h>
#include <stdatomic.h>

/* A picture's supply is how many of its pixels, along a side, go into one that is drawn. */
#define AMPLE_SUPPLY 1.5  /* so many that having been filtered before does not show */
#define ENOUGH_SUPPLY 0.8 /* not worth the time of decoding an original */
#define POOR_SUPPLY 0.5   /* visibly soft */
#define TOLERANCE 1e-9

typedef MosaicDrawRequest Request;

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

static int short_side_for(const MosaicPhoto *photo, Request request) {
  return (int)ceil(MIN(photo->width, photo->height) / MAX(supply_of(photo->width, photo->height, request), 1));
}

static MosaicPicture *draw_decoded(const MosaicPhoto *photo, const MosaicDecoded *decoded, Request request) {
  if (photo->is_cut_out && !decoded->mask)
    return NULL;
  const MosaicPicture *source = request.is_mask ? decoded->mask : decoded->picture;
  return mosaic_picture_resample(source, mosaic_picture_area(source, request.area), request.width, request.height);
}

static MosaicPicture *draw_original(const MosaicRecord *record, Request request, MosaicTask *task) {
  g_auto(MosaicDecoded) decoded = {0};
  if (!mosaic_decode_original(record, short_side_for(&record->photo, request), task, &decoded))
    return NULL;
  return draw_decoded(&record->photo, &decoded, request);
}

gboolean mosaic_library_needs_original(const MosaicLibrary *library, int photo, MosaicDrawRequest request) {
  const MosaicRecord *record = mosaic_library_record(library, photo);
  double supply = part_supply(record, choose_part(record, request), request);
  if (record->is_from_copy && record->parts[MOSAIC_PART_WHOLE].length > 0)
    supply = MIN(supply, part_supply(record, MOSAIC_PART_WHOLE, request));
  return supply < ENOUGH_SUPPLY &&
         supply < ENOUGH_SUPPLY * supply_of(record->photo.width, record->photo.height, request);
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
  warn_if_small(library, &record->photo, request, task);
  if (mosaic_library_needs_original(library, photo, request)) {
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

/* The largest that a request needs below `ceiling`, or 0. */
static int next_side(const MosaicPhoto *photo, const Request *requests, int count, int ceiling) {
  int next = 0;
  for (int i = 0; i < count; i++)
    if (short_side_for(photo, requests[i]) < ceiling)
      next = MAX(next, short_side_for(photo, requests[i]));
  return next;
}

void mosaic_library_draw_from_original(MosaicLibrary *library, int photo, const MosaicDrawRequest *requests, int count,
                                       MosaicDrawingTaker take, gpointer data, MosaicTask *task) {
  const MosaicRecord *record = mosaic_library_record(library, photo);
  g_autofree int *sides = g_new0(int, count + 1);
  for (int size = 0, ceiling = G_MAXINT; ceiling > 0; size++)
    ceiling = sides[size] = next_side(&record->photo, requests, count, ceiling);
  g_autofree MosaicDecoded *decoded = g_new0(MosaicDecoded, count);
  if (!mosaic_decode_original_at(record, sides, task, decoded))
    return;
  for (int size = 0; sides[size]; mosaic_decoded_clear(&decoded[size++]))
    for (int i = 0; i < count && mosaic_task_continues(task, NULL); i++) {
      if (short_side_for(&record->photo, requests[i]) != sides[size])
        continue;
      warn_if_small(library, &record->photo, requests[i], task);
      g_autoptr(MosaicPicture) picture = draw_decoded(&record->photo, &decoded[size], requests[i]);
      if (picture)
        take(i, picture, data);
    }
}

static const char *path_of(gconstpointer photo, gconstpointer library) {
  return mosaic_library_photo(library, *(const int *)photo)->path;
}

gboolean mosaic_library_for_originals(const MosaicLibrary *library, GArray *photos, const char *stage,
                                      MosaicLoopBody body, gpointer data, MosaicTask *task, GError **error) {
  mosaic_sort_for_reading(photos, path_of, library, task);
  mosaic_task_begin(task, stage, photos->len);
  gboolean finished = mosaic_parallel_for(task, photos->len, body, data, error);
  mosaic_archives_rest();
  return finished;
}
