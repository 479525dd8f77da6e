#include "library/framing.h"

#include "image/area.h"
#include "library/pixels.h"

#include <math.h>

/* How many places are tried between two ends. */
enum { PLACES = 32, SHIFTS = 4 };

/* Beside the frame's sides. */
#define SHIFTED_SIZE 0.955
#define LONGEST_SHIFT 0.06
/* Beside a head's sides: the room that it should have, since its box is an estimate. */
#define MARGIN 0.15

static double slide(double start, double length, double held_start, double held_length) {
  if (held_length > length)
    return held_start + (held_length - length) / 2;
  return held_length > 0 ? CLAMP(start, held_start + held_length - length, held_start) : start;
}

MosaicArea mosaic_area_holding(MosaicArea area, MosaicArea held, MosaicArea bounds) {
  double x = slide(area.x, area.width, held.x, held.width), y = slide(area.y, area.height, held.y, held.height);
  area.x = CLAMP(x, bounds.x, bounds.x + bounds.width - area.width);
  area.y = CLAMP(y, bounds.y, bounds.y + bounds.height - area.height);
  return area;
}

static MosaicArea bounds_of(const MosaicPhoto *photo) {
  return photo->cropped_by_hand ? photo->crop : MOSAIC_WHOLE_AREA;
}

/* The largest area of this shape, round the middle of the stored crop. */
static MosaicArea largest_area(const MosaicPhoto *photo, double aspect) {
  MosaicArea crop = photo->crop, bounds = bounds_of(photo);
  if (aspect == 1)
    return crop;
  double width_over_height = aspect * photo->height / photo->width;
  double width = MIN(bounds.width, bounds.height * width_over_height);
  double height = MIN(bounds.height, bounds.width / width_over_height);
  MosaicArea area = {crop.x + (crop.width - width) / 2, crop.y + (crop.height - height) / 2, width, height};
  return mosaic_area_holding(area, (MosaicArea){0}, bounds);
}

static MosaicArea heads_that_fit(const MosaicPhoto *photo, MosaicArea area) {
  MosaicArea held = {0};
  for (int i = 0; i < photo->head_count; i++) {
    MosaicArea head = mosaic_area_overlap(photo->heads[i], bounds_of(photo));
    if (mosaic_area_size(head) == 0)
      continue;
    MosaicArea both = held.width > 0 ? mosaic_area_union(held, head) : head;
    if (held.width == 0 || (both.width <= MAX(area.width, held.width) && both.height <= MAX(area.height, held.height)))
      held = both;
  }
  return held;
}

/* 0 if each head and its margin lie wholly inside or wholly outside; most when large heads are halved. */
static double harm_to_heads(const MosaicPhoto *photo, MosaicArea area) {
  const MosaicArea with_margin = {-MARGIN, -MARGIN, 1 + 2 * MARGIN, 1 + 2 * MARGIN};
  double harm = 0;
  for (int i = 0; i < photo->head_count; i++) {
    MosaicArea head = mosaic_area_overlap(mosaic_area_within(photo->heads[i], with_margin), bounds_of(photo));
    if (mosaic_area_size(head) == 0)
      continue;
    double inside = mosaic_area_size(mosaic_area_overlap(head, area)) / mosaic_area_size(head);
    harm += MIN(inside, 1 - inside) * photo->heads[i].height / photo->heads[0].height;
  }
  return harm;
}

static MosaicArea between(MosaicArea from, MosaicArea to, double share) {
  return (MosaicArea){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.width, from.height};
}

static MosaicArea placed_at(MosaicArea area, double x, double y) {
  return (MosaicArea){x, y, area.width, area.height};
}

MosaicFrame mosaic_frame_heads(const MosaicPhoto *photo, double aspect) {
  const double cost_of_distance = 0.05;
  MosaicArea area = largest_area(photo, aspect), bounds = bounds_of(photo), held = heads_that_fit(photo, area);
  if (held.width == 0)
    return (MosaicFrame){area, held};
  /* Heads look best above the middle. */
  MosaicArea ideal = placed_at(area, held.x + (held.width - area.width) / 2, held.y + (held.height - area.height) / 4);
  ideal = mosaic_area_holding(ideal, held, bounds);
  MosaicArea first = mosaic_area_holding(placed_at(area, 0, 0), held, bounds);
  MosaicArea last = mosaic_area_holding(placed_at(area, 1, 1), held, bounds);
  MosaicFrame best = {ideal, held};
  double least = harm_to_heads(photo, ideal);
  for (int place = 0; least > 0 && place <= PLACES; place++) {
    area = between(first, last, (double)place / PLACES);
    double distance = fabs(area.x - ideal.x) / area.width + fabs(area.y - ideal.y) / area.height;
    double cost = harm_to_heads(photo, area) + cost_of_distance * distance;
    if (cost < least) {
      least = cost;
      best.area = area;
    }
  }
  return best;
}

MosaicArea mosaic_frame_shifted(const MosaicPhoto *photo, MosaicFrame frame, int across, int down) {
  const double unnoticed_harm = 0.01, inset = (1 - SHIFTED_SIZE) / 2;
  MosaicArea middle = mosaic_area_within(frame.area, (MosaicArea){inset, inset, SHIFTED_SIZE, SHIFTED_SIZE});
  if (frame.heads.width > middle.width || frame.heads.height > middle.height)
    return frame.area;
  MosaicArea corner = placed_at(middle, middle.x + across * LONGEST_SHIFT * frame.area.width,
                                middle.y + down * LONGEST_SHIFT * frame.area.height);
  double allowed = harm_to_heads(photo, frame.area) + unnoticed_harm;
  for (int shift = SHIFTS; shift >= 0; shift--) {
    MosaicArea area = between(middle, corner, (double)shift / SHIFTS);
    area = mosaic_area_holding(area, frame.heads, MOSAIC_WHOLE_AREA);
    if (harm_to_heads(photo, area) <= allowed)
      return area;
  }
  return frame.area;
}
