#include "render/field.h"

#include <math.h>

enum { FEWEST_SAMPLES = MOSAIC_SMOOTH_MASK_SIDE, MOST_SAMPLES = 1024, MARGIN = 8 };

/* For each sample, the number of rows to the nearest one in its column that is `wanted`. */
static void measure_columns(const guint8 *inside, int size, gboolean wanted, float *rows) {
  const float far = 1e7f;
  for (int i = 0; i < size; i++)
    rows[i] = inside[i] == wanted ? 0 : far;
  for (int i = size; i < size * size; i++)
    rows[i] = inside[i] == wanted ? 0 : rows[i - size] + 1;
  for (int i = size * (size - 1) - 1; i >= 0; i--)
    rows[i] = MIN(rows[i], rows[i + size] + 1);
}

typedef struct {
  int x;
  double lift; /* its height at x = 0 */
  double from; /* where it becomes the lowest */
} Parabola;

/* Turns a row of distances along columns into true distances, by the lower envelope of their parabolas. */
static void measure_row(float *row, int size, double stretch, Parabola *envelope) {
  int count = 0;
  for (int x = 0; x < size; x++) {
    if (x > 0 && x < size - 1 && row[x - 1] + row[x] + row[x + 1] == 0)
      continue;
    Parabola next = {x, stretch * row[x] * stretch * row[x] + (double)x * x, -INFINITY};
    for (; count > 0; count--) {
      const Parabola *last = &envelope[count - 1];
      next.from = (next.lift - last->lift) / (2 * (x - last->x));
      if (next.from > last->from)
        break;
    }
    envelope[count++] = next;
  }
  for (int x = 0, lowest = 0; x < size; x++) {
    while (lowest + 1 < count && envelope[lowest + 1].from < x)
      lowest++;
    if (row[x] > 0)
      row[x] = sqrtf((float)(envelope[lowest].lift + (double)x * (x - 2 * envelope[lowest].x)));
  }
}

static void measure(const guint8 *inside, int size, gboolean wanted, double stretch, float *distances) {
  g_autofree Parabola *envelope = g_new(Parabola, size);
  measure_columns(inside, size, wanted, distances);
  for (int y = 0; y < size; y++)
    measure_row(distances + y * size, size, stretch, envelope);
}

/* A binomial filter along one axis. Where it wraps round a row's end, all is far outside the mask. */
static void blur(const float *restrict from, int count, int stride, float *restrict to) {
  memcpy(to, from, count * sizeof *to);
  for (int i = 2 * stride; i < count - 2 * stride; i++)
    to[i] =
        (from[i - 2 * stride] + from[i + 2 * stride] + 4 * (from[i - stride] + from[i + stride]) + 6 * from[i]) / 16;
}

MosaicField *mosaic_field_new(const MosaicPicture *mask, double stretch) {
  int side = mask->width, samples = MIN(side * ((FEWEST_SAMPLES + side - 1) / side), MOST_SAMPLES);
  int border = samples / 4 + MARGIN, size = samples + 2 * border, count = size * size;
  g_autofree guint8 *inside = g_malloc0(count);
  for (int y = 0; y < samples; y++)
    for (int x = 0; x < samples; x++)
      inside[(y + border) * size + x + border] = mosaic_is_on(
          *mosaic_picture_at(mask, (2 * x + 1) * side / (2 * samples), (2 * y + 1) * side / (2 * samples)));

  MosaicField *field = g_malloc(sizeof *field + count * sizeof(float));
  field->size = size;
  field->pitch = (double)side / samples;
  field->origin = (0.5 - border) * field->pitch;
  field->reach = side / 4.0 * MIN(stretch, 1);

  g_autofree float *spare = g_new(float, count);
  measure(inside, size, FALSE, stretch, field->distances);
  measure(inside, size, TRUE, stretch, spare);
  /* The edge lies half way between two samples. */
  float half = (float)MIN(stretch, 1) / 2, pitch = (float)field->pitch;
  for (int i = 0; i < count; i++)
    field->distances[i] = (inside[i] ? field->distances[i] - half : half - spare[i]) * pitch;
  for (int pass = 0; pass < 2; pass++) {
    blur(field->distances, count, 1, spare);
    blur(spare, count, size, field->distances);
  }
  return field;
}
