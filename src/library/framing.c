#include "library/framing.h"

#include "image/area.h"
#include "library/pixels.h"

#include <math.h>

/* How many places are tried between two ends. */
enum { PLACES = 64, SHIFTS = 4 };

/* Beside the frame's sides. */
#define SHIFTED_SIZE 0.955
#define LONGEST_SHIFT 0.03
/* Beside a head's sides: the room that it should have, since its box is an estimate. */
#define MARGIN 0.17

/* What a crop is charged, beside the 1 for halving a head. */
#define COST_OF_LOSING_THE_LARGEST 1.5
#define COST_OF_LOSING_ANY 0.15
#define COST_OF_MOVING 0.1 /* by its own width from the ideal place */
#define UNNOTICED_COST 0.008

/* A head, as it bears on the choice of a crop. */
typedef struct {
  MosaicArea area, with_margin;
  double certainty, cost_if_lost, cost_if_halved;
} Stake;

typedef struct {
  int count;
  Stake each[MOSAIC_MOST_HEADS];
  MosaicArea foremost; /* a head that is likely the largest, and so is held whatever it costs; or no width */
} Stakes;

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

static MosaicArea moved_inside(MosaicArea area, double x, double y, MosaicArea bounds) {
  return mosaic_area_holding((MosaicArea){x, y, area.width, area.height}, (MosaicArea){0}, bounds);
}

static MosaicArea between(MosaicArea from, MosaicArea to, double share) {
  return (MosaicArea){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.width, from.height};
}

static double share_inside(MosaicArea head, MosaicArea area) {
  return mosaic_area_size(mosaic_area_overlap(head, area)) / mosaic_area_size(head);
}

static MosaicArea bounds_of(const MosaicPhoto *photo) {
  return photo->cropped_by_hand ? photo->crop : MOSAIC_WHOLE_AREA;
}

/* Sizes are estimates too, so a head that seems a little smaller may well be the larger. */
static double chance_of_being_largest(const Stakes *stakes, const Stake *head) {
  double chance = head->certainty;
  for (const Stake *other = stakes->each; other < stakes->each + stakes->count; other++) {
    double ratio = mosaic_area_size(head->area) / mosaic_area_size(other->area);
    if (other != head)
      chance *= 1 - other->certainty / (1 + ratio * ratio * ratio);
  }
  return chance;
}

static void list_stakes(const MosaicPhoto *photo, Stakes *stakes) {
  const MosaicArea with_margin = {-MARGIN, -MARGIN, 1 + 2 * MARGIN, 1 + 2 * MARGIN};
  /* Smaller heads, beside the photo's short side, matter less. */
  const double plain_to_see = 1.0 / 8;
  MosaicArea bounds = bounds_of(photo);
  stakes->count = 0;
  stakes->foremost = (MosaicArea){0};
  for (const MosaicHead *head = photo->heads; head && head < photo->heads + photo->head_count; head++) {
    MosaicArea area = mosaic_area_overlap(head->area, bounds);
    if (mosaic_area_size(area) > 0)
      stakes->each[stakes->count++] =
          (Stake){area, mosaic_area_overlap(mosaic_area_within(area, with_margin), bounds), head->certainty, 0, 0};
  }
  for (Stake *head = stakes->each; head < stakes->each + stakes->count; head++) {
    double weight = sqrt(MIN(head->area.height / photo->crop.height / plain_to_see, 1));
    double largest = chance_of_being_largest(stakes, head);
    if (largest > 0.7)
      stakes->foremost = head->area;
    head->cost_if_lost = COST_OF_LOSING_THE_LARGEST * largest + COST_OF_LOSING_ANY * head->certainty * weight;
    head->cost_if_halved = (head->certainty - largest) * weight;
  }
}

/* From 0 to 1 as `share` goes from nothing to a half, and slowly at first: a margin is there to be cut into. */
static double severity(double share) {
  double x = MIN(2 * share, 1);
  return x * x * (3 - 2 * x);
}

static double cost_of(const Stakes *stakes, MosaicArea area) {
  double cost = 0;
  for (const Stake *head = stakes->each; head < stakes->each + stakes->count; head++) {
    double inside = share_inside(head->with_margin, area);
    cost += head->cost_if_lost * severity(1 - inside) + head->cost_if_halved * severity(MIN(inside, 1 - inside));
  }
  return cost;
}

/* The largest area of this shape, round the middle of the stored crop. */
static MosaicArea largest_area(const MosaicPhoto *photo, double aspect) {
  MosaicArea crop = photo->crop, bounds = bounds_of(photo);
  if (aspect == 1)
    return crop;
  double width_over_height = aspect * photo->height / photo->width;
  MosaicArea area = {.width = MIN(bounds.width, bounds.height * width_over_height),
                     .height = MIN(bounds.height, bounds.width / width_over_height)};
  return moved_inside(area, crop.x + (crop.width - area.width) / 2, crop.y + (crop.height - area.height) / 2, bounds);
}

/* Heads look best above the middle. Doubtful ones hardly draw the crop from where it is. */
static MosaicArea ideal_place(const Stakes *stakes, MosaicArea area, MosaicArea bounds) {
  const double height_of_heads = 0.38;
  double total = 0.01, x = total * area.x, y = total * area.y;
  for (const Stake *head = stakes->each; head < stakes->each + stakes->count; head++) {
    double weight = head->certainty * sqrt(mosaic_area_size(head->area));
    x += weight * (head->area.x + (head->area.width - area.width) / 2);
    y += weight * (head->area.y + head->area.height / 2 - height_of_heads * area.height);
    total += weight;
  }
  return moved_inside(area, x / total, y / total, bounds);
}

static MosaicArea cheapest_place(const Stakes *stakes, MosaicArea ideal, MosaicArea bounds) {
  MosaicArea first = mosaic_area_holding(moved_inside(ideal, 0, 0, bounds), stakes->foremost, bounds);
  MosaicArea last = mosaic_area_holding(moved_inside(ideal, 1, 1, bounds), stakes->foremost, bounds);
  ideal = mosaic_area_holding(ideal, stakes->foremost, bounds);
  MosaicArea best = ideal;
  double least = cost_of(stakes, ideal);
  for (int place = 0; place <= PLACES; place++) {
    MosaicArea area = between(first, last, (double)place / PLACES);
    double cost = COST_OF_MOVING * (fabs(area.x - ideal.x) / area.width + fabs(area.y - ideal.y) / area.height);
    if (cost < least)
      cost += cost_of(stakes, area);
    if (cost < least) {
      least = cost;
      best = area;
    }
  }
  return best;
}

/* A box round the likely heads that lie mostly inside. */
static MosaicArea heads_shown(const Stakes *stakes, MosaicArea area) {
  MosaicArea shown = {0};
  for (const Stake *head = stakes->each; head < stakes->each + stakes->count; head++)
    if (head->certainty >= 0.5 && share_inside(head->area, area) >= 0.75)
      shown = shown.width > 0 ? mosaic_area_union(shown, head->area) : head->area;
  return shown;
}

MosaicFrame mosaic_frame_heads(const MosaicPhoto *photo, double aspect) {
  MosaicArea area = largest_area(photo, aspect), bounds = bounds_of(photo);
  Stakes stakes;
  list_stakes(photo, &stakes);
  if (stakes.count == 0)
    return (MosaicFrame){.area = area};
  area = cheapest_place(&stakes, ideal_place(&stakes, area, bounds), bounds);
  MosaicArea shown = heads_shown(&stakes, area);
  if (shown.width <= area.width && shown.height <= area.height)
    area = mosaic_area_holding(area, shown, bounds);
  return (MosaicFrame){area, shown.width > 0 ? mosaic_area_overlap(shown, area) : shown};
}

MosaicArea mosaic_frame_shifted(const MosaicPhoto *photo, MosaicFrame frame, int across, int down) {
  const double inset = (1 - SHIFTED_SIZE) / 2;
  MosaicArea middle = mosaic_area_within(frame.area, (MosaicArea){inset, inset, SHIFTED_SIZE, SHIFTED_SIZE});
  if (frame.heads.width > middle.width || frame.heads.height > middle.height)
    return frame.area;
  MosaicArea corner = middle;
  corner.x += across * LONGEST_SHIFT * frame.area.width;
  corner.y += down * LONGEST_SHIFT * frame.area.height;
  Stakes stakes;
  list_stakes(photo, &stakes);
  double allowed = cost_of(&stakes, frame.area) + UNNOTICED_COST;
  for (int shift = SHIFTS; shift >= 0; shift--) {
    MosaicArea area = between(middle, corner, (double)shift / SHIFTS);
    area = mosaic_area_holding(area, frame.heads, bounds_of(photo));
    if (cost_of(&stakes, area) <= allowed)
      return area;
  }
  return frame.area;
}
