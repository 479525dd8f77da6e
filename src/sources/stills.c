#include "sources/stills.h"

#include "base/limits.h"

#include <math.h>

enum {
  LOOK_SIDE = 16,
  LOOK_BYTES = LOOK_SIDE * LOOK_SIDE * 3,
  /* Mean differences of two looks, in levels. */
  CUT = 14,
  DRIFT = 28,
  DISTINCT = 4,
  /* Milliseconds. */
  SHORTEST_STRETCH = 700,
  USUAL_STRETCH = 4000,
  LONGEST_FADE = 5000,
  COARSE_REACH = 4,
};

typedef struct {
  gint64 time;
  gint64 fine, coarse; /* the squared detail between neighbours, and between pixels further apart */
  guint8 look[LOOK_BYTES];
} Frame;

struct MosaicStills {
  gint64 shortest, usual;
  gboolean has_begun;
  Frame first, last, best; /* of the stretch so far */
  gboolean stretch_follows_a_cut;
  GArray *kept; /* of Frame */
};

MosaicStills *mosaic_stills_new(gint64 duration) {
  MosaicStills *stills = g_new0(MosaicStills, 1);
  stills->shortest = MAX(SHORTEST_STRETCH, duration / MOSAIC_MAX_STILLS + 1);
  stills->usual = MAX(USUAL_STRETCH, stills->shortest);
  stills->kept = g_array_new(FALSE, FALSE, sizeof(Frame));
  return stills;
}

void mosaic_stills_free(MosaicStills *stills) {
  g_array_unref(stills->kept);
  g_free(stills);
}

static gint64 detail_of(const guint8 *grey, int reach) {
  gint64 sum = 0;
  for (int y = COARSE_REACH; y < MOSAIC_SAMPLE_SIDE - COARSE_REACH; y++) {
    const guint8 *row = grey + y * MOSAIC_SAMPLE_SIDE;
    int row_sum = 0;
    for (int x = COARSE_REACH; x < MOSAIC_SAMPLE_SIDE - COARSE_REACH; x++) {
      int bend = 4 * row[x] - row[x - reach] - row[x + reach] - row[x - reach * MOSAIC_SAMPLE_SIDE] -
                 row[x + reach * MOSAIC_SAMPLE_SIDE];
      row_sum += bend * bend;
    }
    sum += row_sum;
  }
  return sum;
}

static void measure(const MosaicPicture *sample, Frame *frame) {
  enum { PIXELS = MOSAIC_SAMPLE_SIDE * MOSAIC_SAMPLE_SIDE };
  g_autofree guint8 *grey = g_malloc(PIXELS);
  for (int i = 0; i < PIXELS; i++)
    grey[i] = (sample->pixels[3 * i] + 2 * sample->pixels[3 * i + 1] + sample->pixels[3 * i + 2]) / 4;
  frame->fine = detail_of(grey, 1);
  frame->coarse = detail_of(grey, COARSE_REACH);
  MosaicPicture look = {LOOK_SIDE, LOOK_SIDE, 3, frame->look};
  mosaic_picture_average(sample, (MosaicArea){0, 0, MOSAIC_SAMPLE_SIDE, MOSAIC_SAMPLE_SIDE}, &look);
}

static gboolean differ_by(const Frame *frame, const Frame *other, int levels) {
  int sum = 0;
  for (int i = 0; i < LOOK_BYTES; i++)
    sum += abs(frame->look[i] - other->look[i]);
  return sum >= levels * LOOK_BYTES;
}

/* As when someone crosses a scene that is otherwise still. */
static gboolean differ_in_a_part(const Frame *frame, const Frame *other) {
  enum { LEVELS = 40, SAMPLES = 8 };
  int count = 0;
  for (int i = 0; i < LOOK_BYTES; i++)
    count += abs(frame->look[i] - other->look[i]) >= LEVELS;
  return count >= SAMPLES;
}

/* A moment of a fade shows what its neighbour does, only paler: their looks rise and fall together. */
static gboolean are_parts_of_a_fade(const Frame *frame, const Frame *other) {
  const double least_correlation = 0.93;
  if (ABS(frame->time - other->time) > LONGEST_FADE)
    return FALSE;
  double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (int i = 0; i < LOOK_BYTES; i++) {
    x += frame->look[i];
    y += other->look[i];
    xx += frame->look[i] * frame->look[i];
    yy += other->look[i] * other->look[i];
    xy += frame->look[i] * other->look[i];
  }
  double spread = LOOK_BYTES * xx - x * x, other_spread = LOOK_BYTES * yy - y * y;
  gboolean one_is_paler = MIN(spread, other_spread) < 0.9 * MAX(spread, other_spread);
  return one_is_paler && LOOK_BYTES * xy - x * y > least_correlation * sqrt(spread * other_spread);
}

static void keep_best(MosaicStills *stills) {
  const Frame *best = &stills->best;
  for (guint i = stills->kept->len; i-- > 0;) {
    Frame *kept = &g_array_index(stills->kept, Frame, i);
    if ((differ_by(kept, best, DISTINCT) || differ_in_a_part(kept, best)) && !are_parts_of_a_fade(kept, best))
      continue;
    if (10 * best->fine > 11 * kept->fine)
      *kept = *best;
    return;
  }
  if (stills->kept->len < MOSAIC_MAX_STILLS)
    g_array_append_val(stills->kept, stills->best);
}

/* The scrap of a scene that is left after its last full stretch gives no still of its own. */
static void end_stretch(MosaicStills *stills, gint64 time) {
  if (stills->stretch_follows_a_cut || time - stills->first.time >= stills->shortest)
    keep_best(stills);
}

void mosaic_stills_add(MosaicStills *stills, gint64 time, const MosaicPicture *sample) {
  Frame frame = {.time = time};
  measure(sample, &frame);
  gint64 age = time - stills->first.time;
  gboolean is_cut = !stills->has_begun || differ_by(&frame, &stills->last, CUT);
  /* In a quick pan every sample looks like a cut. */
  gboolean may_end = !stills->has_begun || !stills->stretch_follows_a_cut || age >= stills->shortest;
  gboolean has_moved_on = age >= stills->usual || (age >= stills->shortest && differ_by(&frame, &stills->first, DRIFT));
  if ((is_cut && may_end) || has_moved_on) {
    if (stills->has_begun)
      end_stretch(stills, time);
    stills->first = stills->best = frame;
    stills->stretch_follows_a_cut = is_cut;
  } else if (frame.fine > stills->best.fine) {
    stills->best = frame;
  }
  stills->last = frame;
  stills->has_begun = TRUE;
}

/* As between two fades, or in a flash. */
static gboolean is_blank(const Frame *frame) {
  enum { BLACK = 20, WHITE = 240 };
  int darkest = 255, lightest = 0;
  for (int i = 0; i < LOOK_BYTES; i++) {
    darkest = MIN(darkest, frame->look[i]);
    lightest = MAX(lightest, frame->look[i]);
  }
  return lightest < BLACK || darkest > WHITE;
}

/* Blur takes fine detail before coarse, whatever the subject. A plain frame has neither, and is not blurred. */
static double crispness_of(const Frame *frame) {
  const double noise = MOSAIC_SAMPLE_SIDE * MOSAIC_SAMPLE_SIDE;
  return ((double)frame->fine + noise) / ((double)frame->coarse + 4 * noise);
}

static int by_crispness(gconstpointer first, gconstpointer second) {
  return (crispness_of(first) > crispness_of(second)) - (crispness_of(first) < crispness_of(second));
}

static int by_time(gconstpointer first, gconstpointer second) {
  return (*(const gint64 *)first > *(const gint64 *)second) - (*(const gint64 *)first < *(const gint64 *)second);
}

GArray *mosaic_stills_finish(MosaicStills *stills) {
  const double soft = 0.06, share_of_usual = 0.4;
  GArray *times = g_array_new(FALSE, FALSE, sizeof(gint64));
  if (!stills->has_begun)
    return times;
  end_stretch(stills, stills->last.time);
  g_array_sort(stills->kept, by_crispness);
  const Frame *kept = (const Frame *)stills->kept->data, *crispest = &kept[stills->kept->len - 1];
  /* A video that is soft all over still gives its best. */
  double least = MIN(soft, share_of_usual * crispness_of(&kept[stills->kept->len * 3 / 4]));
  for (const Frame *frame = kept; frame <= crispest; frame++)
    if (!is_blank(frame) && crispness_of(frame) >= least)
      g_array_append_val(times, frame->time);
  if (times->len == 0)
    g_array_append_val(times, crispest->time);
  g_array_sort(times, by_time);
  return times;
}
