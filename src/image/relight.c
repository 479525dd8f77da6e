#include "image/relight.h"

#include "colour/correction.h"

enum { SIDE = MOSAIC_VIEW_SIDE, PIXELS = MOSAIC_VIEW_PIXELS, FINEST = MOSAIC_VIEW_COUNT - 1, COLUMNS_AT_ONCE = 256 };

/* The exposure curve runs this far past black and white. Without that, neither could move, and a photo that is
 * darkened much would lose all of its contrast. */
static const float overshoot = 0.25f;

/* The curve x·g / (1 + x·(g − 1)), written by what becomes of mid-grey. It never leaves 0–1. */
MOSAIC_SHARED float expose(float x, float grey) {
  float lit = x * grey;
  return lit / (lit + (1 - x) * (1 - grey));
}

MOSAIC_SHARED float onto_curve(float level) {
  return (level + overshoot) * (1 / (1 + 2 * overshoot));
}

MOSAIC_VECTORISED static void expose_run(guint8 *restrict levels, int count, const float *upper, const float *lower,
                                         float down) {
  for (int i = 0; i < count; i++) {
    float lit = expose(onto_curve(levels[i] * (1.0f / 255)), upper[i] + down * (lower[i] - upper[i]));
    float level = lit * (255 * (1 + 2 * overshoot)) + (0.5f - 255 * overshoot);
    levels[i] = (guint8)(int)mosaic_lesser(mosaic_greater(level, 0), 255);
  }
}

/* The two control points round a pixel's centre, and the second one's share. */
typedef struct {
  int first, second;
  float share;
} Between;

static Between between(int pixel, int length, int side) {
  float position = CLAMP(((float)pixel + 0.5f) * (float)side / (float)length - 0.5f, 0, (float)(side - 1));
  int first = (int)position;
  return (Between){first, MIN(first + 1, side - 1), position - (float)first};
}

/* A pixel that spans several control points takes their mean. */
static void halve(MosaicLighting *lighting) {
  int side = lighting->side;
  for (int y = 0; y < side / 2; y++)
    for (int x = 0; x < side / 2; x++)
      for (int band = 0; band < 3; band++) {
        float(*upper)[3] = &lighting->greys[2 * y * side + 2 * x], (*lower)[3] = upper + side;
        lighting->greys[y * side / 2 + x][band] =
            (upper[0][band] + upper[1][band] + lower[0][band] + lower[1][band]) / 4;
      }
  lighting->side /= 2;
}

static void apply_to_columns(const MosaicLighting *lighting, MosaicRect frame, MosaicRect part, MosaicRun columns,
                             const MosaicRun *runs, guint8 *pixels) {
  int side = lighting->side;
  int top = between(part.y - frame.y, frame.height, side).first;
  int bottom = between(part.y + part.height - 1 - frame.y, frame.height, side).second;
  float lines[SIDE][3 * COLUMNS_AT_ONCE];
  for (int x = columns.start; x < columns.end; x++) {
    Between across = between(x - frame.x, frame.width, side);
    for (int row = top; row <= bottom; row++) {
      const float *left = lighting->greys[row * side + across.first],
                  *right = lighting->greys[row * side + across.second];
      for (int band = 0; band < 3; band++)
        lines[row][3 * (x - columns.start) + band] = left[band] + across.share * (right[band] - left[band]);
    }
  }

  for (int y = 0; y < part.height; y++) {
    Between down = between(part.y + y - frame.y, frame.height, side);
    int start = MAX(runs[y].start, columns.start), end = MIN(runs[y].end, columns.end);
    if (start < end)
      expose_run(pixels + 3 * (start - runs[y].start), 3 * (end - start),
                 lines[down.first] + 3 * (start - columns.start), lines[down.second] + 3 * (start - columns.start),
                 down.share);
    pixels += 3 * (runs[y].end - runs[y].start);
  }
}

void mosaic_lighting_apply(const MosaicLighting *lighting, MosaicRect frame, MosaicRect part, const MosaicRun *runs,
                           guint8 *pixels) {
  MosaicLighting fitted = *lighting;
  while (fitted.side > MAX(frame.width, frame.height))
    halve(&fitted);
  for (int x = part.x; x < part.x + part.width; x += COLUMNS_AT_ONCE)
    apply_to_columns(&fitted, frame, part, (MosaicRun){x, MIN(x + COLUMNS_AT_ONCE, part.x + part.width)}, runs, pixels);
}

typedef struct {
  guint8 pixels[MOSAIC_RELIGHT_SIDE][MOSAIC_RELIGHT_SIDE][3];
} SmallTile;

static SmallTile small_tile(const MosaicPicture *tile, gboolean mirrored) {
  SmallTile small;
  memcpy(small.pixels, tile->pixels, sizeof small.pixels);
  for (int y = 0; mirrored && y < MOSAIC_RELIGHT_SIDE; y++)
    for (int x = 0; x < MOSAIC_RELIGHT_SIDE; x++)
      memcpy(small.pixels[y][x], mosaic_picture_at(tile, MOSAIC_RELIGHT_SIDE - 1 - x, y), 3);
  return small;
}

static void reduce(const SmallTile *tile, MosaicLightSum reduced[PIXELS]) {
  const float *linear = mosaic_linear_levels();
  for (int pixel = 0; pixel < PIXELS; pixel++) {
    MosaicLightSum sum = {0};
    for (int corner = 0; corner < 4; corner++) {
      const guint8 *rgb = tile->pixels[pixel / SIDE * 2 + corner / 2][pixel % SIDE * 2 + corner % 2];
      sum += (MosaicLightSum){linear[rgb[0]], linear[rgb[1]], linear[rgb[2]], 1};
    }
    reduced[pixel] = sum * 0.25f;
  }
}

/* What relighting should add to each pixel of the tile's finest view. Returns the share of the mean lightness. */
static float plan_change(const MosaicRelighting *relighting, const MosaicViews *tile, float change[3][PIXELS]) {
  float of_mean = 0;
  for (int plane = 0; plane < 3; plane++) {
    MosaicShares shares;
    float added[MOSAIC_VIEWS_LENGTH], removed[MOSAIC_VIEWS_LENGTH];
    mosaic_relight_shares(relighting->relight, plane, relighting->focus, &shares);
    mosaic_views_part(relighting->cell, plane, shares.of_cell, added);
    mosaic_views_part(tile, plane, shares.of_tile, removed);
    for (int pixel = 0, first = mosaic_view_index(FINEST, 0, 0); pixel < PIXELS; pixel++)
      change[plane][pixel] = added[first + pixel] - removed[first + pixel];
    if (plane == 0)
      of_mean = shares.of_cell[0];
  }
  return of_mean;
}

/* The share of the change that is made. At the focus, the subject comes before the photo. */
static float share_made(const MosaicRelighting *relighting, float change[3][PIXELS]) {
  const float unnoticed = 5.9f; /* in CIELAB */
  if (relighting->own_light == 0)
    return 1;
  float total = 0;
  for (int pixel = 0; pixel < PIXELS; pixel++)
    total += mosaic_euclidean((MosaicColour){change[0][pixel], change[1][pixel], change[2][pixel]}, (MosaicColour){0});
  float excess = 1 - unnoticed / mosaic_greater(total / PIXELS, unnoticed);
  return 1 - excess * (float)relighting->own_light * (1 - relighting->focus[0] * relighting->focus[0]);
}

/* Near enough to an sRGB level, 0–1, for an error that the next round corrects. */
MOSAIC_SHARED float level_of(float light) {
  return 1.16f * mosaic_lab_curve(mosaic_lesser(mosaic_greater(light, 0), 1)) - 0.16f;
}

/* A lightness that would fall to black or below it only nears it, so that the shadows keep their shapes. */
MOSAIC_SHARED float squeeze(float lightness, float before) {
  const float deepest_shadows = 10, tiny = 1e-3f;
  float start = mosaic_lesser(deepest_shadows, before);
  return lightness < start ? start * start / (2 * start - lightness + tiny) : lightness;
}

/* Where each pixel of the tile's finest view should end up, on the exposure curve. */
MOSAIC_VECTORISED static void aim(const MosaicViews *tile, float change[3][PIXELS], float share,
                                  float wanted[PIXELS][3]) {
  int first = mosaic_view_index(FINEST, 0, 0);
  for (int pixel = 0; pixel < PIXELS; pixel++) {
    float own = tile->planes[0][first + pixel];
    float lit = 100 - squeeze(100 - squeeze(own + share * change[0][pixel], own), 100 - own);
    MosaicLight light =
        mosaic_light_from_lab((MosaicColour){lit, tile->planes[1][first + pixel] + share * change[1][pixel],
                                             tile->planes[2][first + pixel] + share * change[2][pixel]});
    wanted[pixel][0] = onto_curve(level_of(light.red));
    wanted[pixel][1] = onto_curve(level_of(light.green));
    wanted[pixel][2] = onto_curve(level_of(light.blue));
  }
}

/* Changes each control point by the exposure that would take its part of the tile from where it is to where it should
 * be. */
MOSAIC_VECTORISED static void correct(MosaicLighting *lighting, const MosaicLightSum reached[PIXELS],
                                      float wanted[PIXELS][3]) {
  const float darkest = 0.06f;
  float levels[3 * PIXELS], *greys = (float *)lighting->greys;
  const float *goals = (const float *)wanted;
  for (int pixel = 0; pixel < PIXELS; pixel++)
    memcpy(levels + 3 * pixel, &reached[pixel], 3 * sizeof *levels);
  for (int i = 0; i < 3 * PIXELS; i++) {
    float grey = expose(greys[i], expose(goals[i], 1 - onto_curve(level_of(levels[i]))));
    greys[i] = mosaic_lesser(mosaic_greater(grey, darkest), 1 - darkest);
  }
}

double mosaic_lighting_solve(const MosaicRelighting *relighting, MosaicLighting *lighting) {
  SmallTile tile = small_tile(relighting->tile, relighting->mirrored);
  MosaicLightSum reached[PIXELS];
  MosaicViews views;
  reduce(&tile, reached);
  mosaic_views_take(&views, reached, relighting->stencil, FALSE);

  float change[3][PIXELS], wanted[PIXELS][3];
  float of_mean = plan_change(relighting, &views, change), share = share_made(relighting, change);
  aim(&views, change, share, wanted);

  lighting->side = SIDE;
  for (int pixel = 0; pixel < PIXELS; pixel++)
    for (int band = 0; band < 3; band++)
      lighting->greys[pixel][band] = 0.5f;
  correct(lighting, reached, wanted);

  /* Each control point also reaches its neighbours' parts, and the curve is not straight. */
  MosaicRect whole = {0, 0, MOSAIC_RELIGHT_SIDE, MOSAIC_RELIGHT_SIDE};
  MosaicRun rows[MOSAIC_RELIGHT_SIDE];
  for (int y = 0; y < MOSAIC_RELIGHT_SIDE; y++)
    rows[y] = (MosaicRun){0, MOSAIC_RELIGHT_SIDE};
  mosaic_lighting_apply(lighting, whole, whole, rows, (guint8 *)tile.pixels);
  reduce(&tile, reached);
  correct(lighting, reached, wanted);
  return of_mean * share;
}
