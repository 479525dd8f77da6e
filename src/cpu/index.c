#include "cpu/index.h"

#include "base/parallel.h"
#include "cpu/tile-order.h"
#include "platform/memory.h"

typedef struct {
  const MosaicJob *job;
  const Kernels *kernels;
  TileIndex *index;
  TilePoint *points;
  int batch; /* tiles to a turn of the loop */
  /* By tile, until the order is known. */
  Pair *unordered[LEVEL_COUNT];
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
  return (gsize)pairs_of(distance) * runs_of(level);
}

static gboolean summarise_tiles(gint64 batch, int worker, gpointer data, GError **error) {
  const Builder *builder = data;
  const MosaicJob *job = builder->job;
  for (int tile = batch * builder->batch; tile < MIN((batch + 1) * builder->batch, job->tiles.count); tile++) {
    RowSummary summary;
    builder->kernels->summarise(mosaic_rows_at(&job->tiles, tile), &builder->index->weighing, &summary);
    for (Level level = LEVEL_WHOLE; level <= finest_level(job->tiles.samples); level++) {
      Pair *stored = builder->unordered[level] + tile * summary_length(job->distance, level);
      for (int plane = 0; plane < planes_of(job->distance); plane += 2)
        for (int run = first_run_of(level); run < first_run_of(level) + runs_of(level); run++)
          *stored++ = pair_of(summary.planes[plane][run], summary.planes[plane + 1][run]);
    }
    builder->points[tile].tile = tile;
    for (int axis = 0; axis < POINT_AXES; axis++)
      builder->points[tile].axes[axis] = summary.planes[axis][first_run_of(LEVEL_WHOLE)];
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
    Pair *lane = tile_index_node(index, 0, slot / LANES) + slot % LANES;
    for (gsize i = 0; i < length; i++)
      lane[i * LANES] = builder->unordered[LEVEL_COARSE][tile * length + i];
    for (Level level = LEVEL_MIDDLE; level <= finest_level(job->tiles.samples); level++) {
      length = summary_length(job->distance, level);
      memcpy(tile_index_summary(index, level, slot), builder->unordered[level] + tile * length, length * sizeof(Pair));
    }
  }
  return TRUE;
}

static int nodes_for(int lanes) {
  return (lanes + LANES - 1) / LANES;
}

static void add_tier(TileIndex *index, int lanes) {
  gsize bytes = nodes_for(lanes) * tile_index_node_length(index, index->tier_count) * sizeof(Pair);
  Pair *nodes = memset(mosaic_allocate_large(bytes), 0, bytes);
  index->tiers[index->tier_count++] = (Tier){.lane_count = lanes, .nodes = nodes};
}

static Pair *lane_of(const TileIndex *index, int tier, int lane) {
  return tile_index_node(index, tier, lane / LANES) + lane % LANES;
}

/* Makes lane `node` of the tier above the box round that node's children. */
static void enclose(TileIndex *index, int tier, int node, const Pair *wholes) {
  int pairs = pairs_of(index->distance), first = node * LANES, stride = tier > 0 ? LANES : 1;
  gint16 lows[ALL_PLANES] = {0}, tops[MEAN_PLANES] = {0};
  for (int child = first; child < MIN(first + LANES, index->tiers[tier].lane_count); child++) {
    const Pair *own = tier > 0 ? lane_of(index, tier, child) : wholes + (gsize)index->tiles[child] * pairs;
    const Pair *own_tops = tier > 0 ? own + pairs * LANES : own;
    for (int plane = 0; plane < MEAN_PLANES; plane++) {
      lows[plane] = (gint16)MIN(child > first ? lows[plane] : G_MAXINT16, plane_at(own, stride, plane));
      tops[plane] = (gint16)MAX(child > first ? tops[plane] : G_MININT16, plane_at(own_tops, stride, plane));
    }
    if (index->distance == MOSAIC_DISTANCE_CIEDE2000) {
      lows[PLANE_REACH] = (gint16)MAX(lows[PLANE_REACH], plane_at(own, stride, PLANE_REACH));
      lows[PLANE_HUES] = (gint16)(lows[PLANE_HUES] | plane_at(own, stride, PLANE_HUES));
    }
  }
  Pair *box = lane_of(index, tier + 1, node);
  for (int plane = 0; plane < 2 * pairs; plane += 2, box += LANES)
    *box = pair_of(lows[plane], lows[plane + 1]);
  for (int plane = 0; plane < MEAN_PLANES; plane += 2, box += LANES)
    *box = pair_of(tops[plane], tops[plane + 1]);
}

static void add_branches(TileIndex *index, const Pair *wholes) {
  for (int tier = 0; index->tiers[tier].lane_count > LANES; tier++) {
    add_tier(index, nodes_for(index->tiers[tier].lane_count));
    for (int node = 0; node < index->tiers[tier + 1].lane_count; node++)
      enclose(index, tier, node, wholes);
  }
}

static gboolean fill(Builder *builder, MosaicTask *task, GError **error) {
  int count = builder->job->tiles.count, batches = (count + builder->batch - 1) / builder->batch;
  return mosaic_parallel_for(task, batches, summarise_tiles, builder, error) &&
         mosaic_order_tiles(builder->points, count, task, error) &&
         mosaic_parallel_for(task, batches, place_tiles, builder, error);
}

TileIndex *mosaic_tile_index_new(const MosaicJob *job, const Kernels *kernels, int stencil, MosaicTask *task,
                                 GError **error) {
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
    gsize bytes = count * summary_length(job->distance, level) * sizeof(Pair);
    builder.unordered[level] = mosaic_allocate_large(bytes);
    if (level > LEVEL_COARSE)
      index->summaries[level] = mosaic_allocate_large(bytes);
  }
  gboolean filled = fill(&builder, task, error);
  if (filled)
    add_branches(index, builder.unordered[LEVEL_WHOLE]);
  for (Level level = LEVEL_WHOLE; level < LEVEL_COUNT; level++)
    g_aligned_free(builder.unordered[level]);
  return filled ? g_steal_pointer(&index) : NULL;
}

void mosaic_tile_index_free(TileIndex *index) {
  for (int tier = 0; tier < index->tier_count; tier++)
    g_aligned_free(index->tiers[tier].nodes);
  for (Level level = LEVEL_WHOLE; level < LEVEL_COUNT; level++)
    g_aligned_free(index->summaries[level]);
  g_free(index->tiles);
  g_free(index->photos);
  g_free(index);
}

gsize mosaic_tile_index_bytes(const MosaicJob *job) {
  gsize runs = ALL_RUNS - first_run_of(finest_level(job->tiles.samples));
  return job->tiles.count * runs * pairs_of(job->distance) * sizeof(Pair);
}
