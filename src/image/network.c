#include "image/network.h"

#include "image/layers.h"
#include "image/onnx.h"

#include <math.h>

/* The backbone ends in three levels, of an eighth, a sixteenth and a thirty-second of the picture's size. */
enum { BACKBONE_UNITS = 11, LEVELS = 3 };

/* The channels of the last layer. The last ten are five landmarks, of which the third is the nose. */
enum { CLASS, BOX_X, BOX_Y, BOX_WIDTH, BOX_HEIGHT, OBJECT, NOSE_X = OBJECT + 5 };
enum { OUTPUT_KINDS = 4, MOST_CHANNELS = 64, CACHE_LINE = 64 };

typedef struct {
  MosaicLayer mix, filter;
} Unit;

struct MosaicNetwork {
  MosaicLayer entry;
  Unit backbone[BACKBONE_UNITS], neck[LEVELS], shared[LEVELS], outputs[LEVELS];
};

static MosaicLayer layer_new(int taps, int outputs) {
  return (MosaicLayer){taps, outputs, g_aligned_alloc0((gsize)taps * outputs, sizeof(float), CACHE_LINE),
                       g_aligned_alloc0(outputs, sizeof(float), CACHE_LINE)};
}

static int count_taps(const MosaicConvolution *convolution) {
  return (int)(convolution->weights.count / convolution->biases.count);
}

/* Training left some weights so near zero that their products would be denormal, and slow. */
static float unless_negligible(float weight) {
  return fabsf(weight) < 1e-10f ? 0 : weight;
}

static void fill_outputs(MosaicLayer *layer, int first, const MosaicConvolution *convolution) {
  for (int output = 0; output < (int)convolution->biases.count; output++) {
    layer->biases[first + output] = unless_negligible(convolution->biases.values[output]);
    for (int tap = 0; tap < layer->taps; tap++)
      layer->weights[tap * layer->outputs + first + output] =
          unless_negligible(convolution->weights.values[output * layer->taps + tap]);
  }
}

static MosaicLayer take_layer(const MosaicConvolution **next) {
  const MosaicConvolution *convolution = (*next)++;
  MosaicLayer layer = layer_new(count_taps(convolution), (int)convolution->biases.count);
  fill_outputs(&layer, 0, convolution);
  return layer;
}

static Unit take_unit(const MosaicConvolution **next) {
  MosaicLayer mix = take_layer(next);
  return (Unit){mix, take_layer(next)};
}

/* The model has a unit for each kind of output; here they run as one. */
static Unit joined_outputs(const MosaicConvolution *first, int level) {
  Unit unit = {layer_new(count_taps(first), MOSAIC_CHANNEL_BLOCK), layer_new(9, MOSAIC_CHANNEL_BLOCK)};
  for (int kind = 0, channel = 0; kind < OUTPUT_KINDS; kind++) {
    const MosaicConvolution *mix = first + 2 * (kind * LEVELS + level);
    fill_outputs(&unit.mix, channel, mix);
    fill_outputs(&unit.filter, channel, mix + 1);
    channel += (int)mix->biases.count;
  }
  return unit;
}

/* From the model's order (blue, green, red; row; column) to ours (column; row; red, green, blue). */
static void reorder_entry(MosaicLayer *entry) {
  gsize tap_bytes = entry->outputs * sizeof(float);
  g_autofree float *given = g_memdup2(entry->weights, entry->taps * tap_bytes);
  for (int tap = 0; tap < entry->taps; tap++) {
    int column = tap / 9, row = tap / 3 % 3, band = 2 - tap % 3;
    memcpy(entry->weights + tap * entry->outputs, given + (band * 9 + row * 3 + column) * entry->outputs, tap_bytes);
  }
}

MosaicNetwork *mosaic_network_new(GBytes *model) {
  g_autoptr(GArray) convolutions = mosaic_onnx_convolutions(model);
  const MosaicConvolution *next = (const MosaicConvolution *)convolutions->data;
  MosaicNetwork *network = g_new(MosaicNetwork, 1);
  network->entry = take_layer(&next);
  reorder_entry(&network->entry);
  for (int unit = 0; unit < BACKBONE_UNITS; unit++)
    network->backbone[unit] = take_unit(&next);
  for (int level = LEVELS - 1; level >= 0; level--)
    network->neck[level] = take_unit(&next);
  for (int level = 0; level < LEVELS; level++)
    network->shared[level] = take_unit(&next);
  for (int level = 0; level < LEVELS; level++)
    network->outputs[level] = joined_outputs(next, level);
  return network;
}

/* What passes between layers. */
typedef struct {
  int width, height, channels;
  float *values;
} Features;

static float *features_at(Features features, int x, int y) {
  return features.values + ((gsize)y * features.width + x) * features.channels;
}

static float *features_end(Features features) {
  return features_at(features, 0, features.height);
}

/* Cleared from `cleared` on, and with room for mixing to run over. It is aligned by hand, since glibc seldom uses an
 * aligned block again and the heap would grow with every photo. Free `*block`. */
static float *allocate(gsize count, gsize cleared, gpointer *block) {
  count += MOSAIC_PIXEL_BLOCK * MOST_CHANNELS;
  char *bytes = *block = g_malloc(count * sizeof(float) + CACHE_LINE);
  float *values = (float *)(bytes + CACHE_LINE - (guintptr)bytes % CACHE_LINE);
  memset(values + cleared, 0, (count - cleared) * sizeof(float));
  return values;
}

/* Every second pixel of every second row, from the 3 × 3 round it. Three rows are woven into one, so that those nine
 * pixels lie side by side. */
static Features run_entry(const MosaicLayerLoops *loops, const MosaicLayer *entry, const MosaicPicture *picture,
                          float *room) {
  enum { COLUMN = 9 };
  Features target = {picture->width / 2, picture->height / 2, entry->outputs, room};
  g_autofree float *woven = g_new0(float, (picture->width + 1) * COLUMN);
  for (int y = 0; y < target.height; y++) {
    for (int row = y == 0 ? 1 : 0; row < 3; row++) {
      const guint8 *pixel = mosaic_picture_at(picture, 0, 2 * y + row - 1);
      for (int x = 0; x < picture->width; x++)
        for (int band = 0; band < 3; band++)
          woven[(x + 1) * COLUMN + row * 3 + band] = *pixel++;
    }
    float *values = features_at(target, 0, y);
    loops->mix(entry, woven, 2 * COLUMN, target.width, values);
    for (int i = 0; i < target.width * target.channels; i++)
      values[i] = MAX(values[i], 0);
  }
  return target;
}

/* The greatest of each 2 × 2 pixels. */
static Features halved(Features source, float *room) {
  int channels = source.channels;
  Features target = {source.width / 2, source.height / 2, channels, room};
  for (int y = 0; y < target.height; y++)
    for (int x = 0; x < target.width; x++) {
      const float *upper = features_at(source, 2 * x, 2 * y), *lower = features_at(source, 2 * x, 2 * y + 1);
      float *restrict pixel = features_at(target, x, y);
      for (int i = 0; i < channels; i++)
        pixel[i] = MAX(MAX(upper[i], upper[channels + i]), MAX(lower[i], lower[channels + i]));
    }
  return target;
}

static void add_doubled(Features target, Features source) {
  for (int y = 0; y < target.height; y++)
    for (int x = 0; x < target.width; x++) {
      const float *added = features_at(source, x / 2, y / 2);
      float *restrict pixel = features_at(target, x, y);
      for (int i = 0; i < target.channels; i++)
        pixel[i] += added[i];
    }
}

/* Only three mixed rows are kept at a time, with zeros round them, so that they stay in the processor's cache. A row of
 * the source is then no longer needed, and its result takes its place. With other channels it goes to `room`. */
static Features run_unit(const MosaicLayerLoops *loops, const Unit *unit, float least, Features source, float *room) {
  int width = source.width, channels = unit->mix.outputs;
  Features target = {width, source.height, channels, channels == source.channels ? source.values : room};
  Features mixed = {1 + width + MOSAIC_PIXEL_BLOCK, 3, channels, NULL};
  g_autofree gpointer block = NULL;
  mixed.values = allocate((gsize)mixed.width * mixed.height * channels, 0, &block);
  gsize pixel_bytes = channels * sizeof(float);
  for (int y = 0; y <= source.height; y++) {
    if (y < source.height)
      loops->mix(&unit->mix, features_at(source, 0, y), source.channels, width, features_at(mixed, 1, y % 3));
    else
      memset(features_at(mixed, 1, y % 3), 0, pixel_bytes * width);
    memset(features_at(mixed, 1 + width, y % 3), 0, pixel_bytes);
    const float *const rows[3] = {features_at(mixed, 0, (y + 1) % 3), features_at(mixed, 0, (y + 2) % 3),
                                  features_at(mixed, 0, y % 3)};
    if (y > 0)
      loops->filter(&unit->filter, rows, width, least, features_at(target, 0, y - 1));
  }
  return target;
}

/* To 1 part in a million up to ±10. The C library's last digit differs between systems. */
static double exponential(double x) {
  enum { SQUARINGS = 10 };
  double small = CLAMP(x, -30, 30) / (1 << SQUARINGS);
  double power = 1 + small * (1 + small / 2 * (1 + small / 3));
  for (int i = 0; i < SQUARINGS; i++)
    power *= power;
  return power;
}

static double sigmoid(double x) {
  return 1 / (1 + exponential(-x));
}

static void read_sightings(Features outputs, double least_score, GArray *sightings) {
  for (int y = 0; y < outputs.height; y++)
    for (int x = 0; x < outputs.width; x++) {
      const float *cell = features_at(outputs, x, y);
      double score = sqrt(sigmoid(cell[CLASS]) * sigmoid(cell[OBJECT]));
      if (score < least_score)
        continue;
      double width = exponential(cell[BOX_WIDTH]), height = exponential(cell[BOX_HEIGHT]);
      double left = x + (cell[BOX_X] - width / 2), top = y + (cell[BOX_Y] - height / 2);
      MosaicSighting sighting = {
          {left / outputs.width, top / outputs.height, width / outputs.width, height / outputs.height},
          (x + (double)cell[NOSE_X]) / outputs.width,
          score};
      g_array_append_val(sightings, sighting);
    }
}

static const MosaicLayerLoops *const loops_by_set[MOSAIC_CPU_SET_COUNT] = {
    [MOSAIC_CPU_PORTABLE] = &mosaic_layers_portable,
#ifdef __x86_64__
    [MOSAIC_CPU_AVX2] = &mosaic_layers_avx2,
    [MOSAIC_CPU_AVX512] = &mosaic_layers_avx512,
#elif defined(__aarch64__)
    [MOSAIC_CPU_NEON] = &mosaic_layers_neon,
#endif
};

static Features run_units(const MosaicLayerLoops *loops, const Unit **next, int count, Features features, float *room) {
  for (int i = 0; i < count; i++)
    features = run_unit(loops, (*next)++, 0, features, room);
  return features;
}

/* The features move to and fro between two rooms of one block, which the next photo gets again without page faults. */
GArray *mosaic_network_run(const MosaicNetwork *network, MosaicInstructionSet set, const MosaicPicture *picture,
                           double least_score) {
  const MosaicLayerLoops *loops = loops_by_set[set];
  gsize pixels = (gsize)picture->width * picture->height;
  g_autofree gpointer block = NULL;
  float *large_room = allocate(5 * pixels, 5 * pixels, &block), *small_room = large_room + 4 * pixels;

  const Unit *next = network->backbone;
  Features half = run_units(loops, &next, 1, run_entry(loops, &network->entry, picture, large_room), NULL);
  Features quarter = run_units(loops, &next, 4, halved(half, small_room), large_room);
  Features levels[LEVELS];
  levels[0] = run_units(loops, &next, 2, halved(quarter, small_room), NULL);
  levels[1] = run_units(loops, &next, 2, halved(levels[0], large_room), NULL);
  levels[2] = run_units(loops, &next, 2, halved(levels[1], features_end(levels[1])), NULL);

  GArray *sightings = g_array_new(FALSE, FALSE, sizeof(MosaicSighting));
  for (int level = LEVELS - 1; level >= 0; level--) {
    Features features = run_unit(loops, &network->neck[level], 0, levels[level], NULL);
    if (level > 0)
      add_doubled(levels[level - 1], features);
    features = run_unit(loops, &network->shared[level], 0, features, NULL);
    features = run_unit(loops, &network->outputs[level], -INFINITY, features, features_end(levels[LEVELS - 1]));
    read_sightings(features, least_score, sightings);
  }
  return sightings;
}
