#include "cpu/index.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "cpu/tile-order.h"

typedef struct {
  const MosaicJob *job;
  const Kernels *kernels;
  TileIndex *index;
  TilePoint *points;
  int batch; /* tiles to a turn of the loop */
  /* By tile, until the order is known. */
  gint16 *unordered[LEVEL_COUNT];
} Builder;

static void weigh(Weighing *weighing, const guint8 *weights, int samples) {
  *weighing = (Weighing){.samples = samples, .weights = weights};
  for (Level level = LEVEL_WHOLE; level <= finest_level(samples); level++)
    for (int run = 0, length = samples / runs_of(level); run < runs_of(level); run++) {
      gint64 weight = 0;
      for (int i = run * length; i < (run + 1) * length; i++)
        weight += weights[i];
      weighing->run_weights[first_run_of(level) + run] = (float)weight;
      weighing->inverse_weights[first_run_of(level) + run] = weight > 0 ? 1 / (float)weight : 0;
      weighing->total += level == LEVEL_WHOLE ? (float)weight : 0;
    }
}

static gsize summary_length(MosaicDistance distance, Level level) {
  return (gsize)planes_of(distance) * runs_of(level);
}

static gboolean summarise_tiles(gint64 batch, int worker, gpointer data, GError **error) {
  const Builder *builder = data;
  const MosaicJob *job = builder->job;
  for (int tile = batch * builder->batch; tile < MIN((batch + 1) * builder->batch, job->tiles.count); tile++) {
    RowSummary summary;
    builder->kernels->summarise(mosaic_rows_at(&job->tiles, tile), &builder->index->weighing, &summary);
    for (Level level = LEVEL_WHOLE; level <= finest_level(job->tiles.samples); level++)
      for (int plane = 0; plane < planes_of(job->distance); plane++)
        memcpy(builder->unordered[level] + tile * summary_length(job->distance, level) + plane * runs_of(level),
               summary.planes[plane] + first_run_of(level), runs_of(level) * sizeof(gint16));
    builder->points[tile].tile = tile;
    memcpy(builder->points[tile].axes,
           builder->unordered[LEVEL_WHOLE] + tile * summary_length(job->distance, LEVEL_WHOLE),
           sizeof builder->points->axes);
  }
  return TRUE;
}

static gboolean place_tiles(gint64 batch, int worker, gpointer data, GError **error) {
  const Builder *builder = data;
  const MosaicJob *job = builder->job;
  TileIndex *index = builder->index;
  for (int slot = batch * builder->batch; slot < MIN((batch + 1) * builder->batch, job->tiles.count); slot++) {
    int tile = index->tiles[slot] = builder->points[slot].tile;
    index->photos[slot] = tile / job->variants;
    gsize length = summary_length(job->distance, LEVEL_COARSE);
    gint16 *lane = tile_index_node(index, 0, slot / LANES) + slot % LANES;
    for (gsize i = 0; i < length; i++)
      lane[i * LANES] = builder->unordered[LEVEL_COARSE][tile * length + i];
    for (Level level = LEVEL_MIDDLE; level <= finest_level(job->tiles.samples); level++) {
      length = summary_length(job->distance, level);
      memcpy(tile_index_summary(index, level, slot), builder->unordered[level] + tile * length,
             length * sizeof(gint16));
    }
  }
  return TRUE;
}

static int nodes_for(int lanes) {
  return (lanes + LANES - 1) / LANES;
}

static void add_tier(TileIndex *index, int lanes) {
  gsize bytes = nodes_for(lanes) * tile_index_node_length(index, index->tier_count) * sizeof(gint16);
  gint16 *nodes = memset(mosaic_allocate_large(bytes), 0, bytes);
  index->tiers[index->tier_count++] = (Tier){.lane_count = lanes, .nodes = nodes};
}

/* Widens a box to hold a summary or another box, whose planes are `stride` apart. */
static void enclose(gint16 *box, gboolean is_empty, int planes, const gint16 *lows, const gint16 *tops, int stride) {
  for (int plane = 0; plane < planes; plane++, box += LANES, lows += stride, tops += stride) {
    if (plane == PLANE_HUES) {
      *box = (gint16)(*box | *lows);
    } else if (plane == PLANE_REACH) {
      *box = MAX(*box, *lows);
    } else {
      *box = is_empty ? *lows : MIN(*box, *lows);
      box[planes * LANES] = is_empty ? *tops : MAX(box[planes * LANES], *tops);
    }
  }
}

static gint16 *lane_of(const TileIndex *index, int tier, int lane) {
  return tile_index_node(index, tier, lane / LANES) + lane % LANES;
}

static void add_branches(TileIndex *index, const gint16 *wholes) {
  int planes = planes_of(index->distance);
  for (int below = 0; index->tiers[below].lane_count > LANES; below++) {
    add_tier(index, nodes_for(index->tiers[below].lane_count));
    for (int child = 0; child < index->tiers[below].lane_count; child++) {
      gint16 *box = lane_of(index, below + 1, child / LANES);
      const gint16 *lows = below > 0 ? lane_of(index, below, child) : wholes + (gsize)index->tiles[child] * planes;
      enclose(box, child % LANES == 0, planes, lows, below > 0 ? lows + planes * LANES : lows, below > 0 ? LANES : 1);
    }
  }
}

static void note_least_prices(TileIndex *index, const gint64 *prices) {
  for (int number = 0; number < index->tier_count; number++) {
    Tier *tier = &index->tiers[number];
    tier->least_prices = g_new(float, nodes_for(tier->lane_count) * LANES);
    for (int lane = 0; lane < nodes_for(tier->lane_count) * LANES; lane++) {
      float least = INFINITY;
      if (lane < tier->lane_count && number == 0)
        least = (float)prices[index->photos[lane]] * 0.99999f; /* so that it never rounds up */
      for (int child = 0; lane < tier->lane_count && number > 0 && child < LANES; child++)
        least = MIN(least, tier[-1].least_prices[lane * LANES + child]);
      tier->least_prices[lane] = least;
    }
  }
}

static gboolean fill(Builder *builder, MosaicTask *task, GError **error) {
  int count = builder->job->tiles.count, batches = (count + builder->batch - 1) / builder->batch;
  return mosaic_parallel_for(task, batches, summarise_tiles, builder, error) &&
         mosaic_order_tiles(builder->points, count, task, error) &&
         mosaic_parallel_for(task, batches, place_tiles, builder, error);
}

TileIndex *mosaic_tile_index_new(const MosaicJob *job, const Kernels *kernels, int stencil, const gint64 *prices,
                                 MosaicTask *task, GError **error) {
  enum { SAMPLES_A_BATCH = 1 << 16 };
  int count = job->tiles.count, samples = job->tiles.samples;
  g_autoptr(TileIndex) index = g_new0(TileIndex, 1);
  index->distance = job->distance;
  weigh(&index->weighing, job->stencils + (gsize)stencil * samples, samples);
  index->tiles = g_new(int, count);
  index->photos = g_new(int, count);
  add_tier(index, count);

  g_autofree TilePoint *points = g_new(TilePoint, count);
  Builder builder = {job, kernels, index, points, MAX(1, SAMPLES_A_BATCH / samples / LANES) * LANES, {NULL}};
  for (Level level = LEVEL_WHOLE; level <= finest_level(samples); level++) {
    gsize bytes = count * summary_length(job->distance, level) * sizeof(gint16);
    builder.unordered[level] = mosaic_allocate_large(bytes);
    if (level > LEVEL_COARSE)
      index->summaries[level] = mosaic_allocate_large(bytes);
  }
  gboolean filled = fill(&builder, task, error);
  if (filled)
    add_branches(index, builder.unordered[LEVEL_WHOLE]);
  for (Level level = LEVEL_WHOLE; level < LEVEL_COUNT; level++)
    g_aligned_free(builder.unordered[level]);
  if (!filled)
    return NULL;
  if (prices)
    note_least_prices(index, prices);
  return g_steal_pointer(&index);
}

void mosaic_tile_index_free(TileIndex *index) {
  for (int tier = 0; tier < index->tier_count; tier++) {
    g_aligned_free(index->tiers[tier].nodes);
    g_free(index->tiers[tier].least_prices);
  }
  for (Level level = LEVEL_WHOLE; level < LEVEL_COUNT; level++)
    g_aligned_free(index->summaries[level]);
  g_free(index->tiles);
  g_free(index->photos);
  g_free(index);
}

gsize mosaic_tile_index_bytes(const MosaicJob *job) {
  gsize runs = ALL_RUNS - first_run_of(finest_level(job->tiles.samples));
  return job->tiles.count * runs * planes_of(job->distance) * sizeof(gint16);
}
