#include "export/stream.h"

#include "base/parallel.h"

#include <fcntl.h>

enum {
  STRIP_PIXELS = 1 << 17,
  BATCH_ROWS = 512,
  BATCH_BYTES_A_THREAD = 2 << 20,
  BATCH_MAX_BYTES = 160 << 20,
  BLOCK_MIN_SIDE = 256,
  BLOCK_MAX_SIDE = 2048,
};

static int reflect(int position, int length) {
  int phase = (position % (2 * length) + 2 * length) % (2 * length);
  return phase < length ? phase : 2 * length - 1 - phase;
}

/* Turns a run of positions into the run that their reflections fill. */
static void reflect_run(int *start, int *count, int length) {
  int low = length, high = 0;
  for (int i = 0; i < *count; i++) {
    int position = reflect(*start + i, length);
    low = MIN(low, position);
    high = MAX(high, position);
  }
  *start = low;
  *count = high - low + 1;
}

gboolean mosaic_export_draw(const MosaicExportJob *job, MosaicRect region, guint8 *pixels, gsize stride,
                            GError **error) {
  const MosaicLayout *layout = &job->layout;
  MosaicRect shown = layout->shown, source = region;
  reflect_run(&source.x, &source.width, shown.width);
  reflect_run(&source.y, &source.height, shown.height);
  MosaicRect in_whole = {shown.x + source.x, shown.y + source.y, source.width, source.height};
  g_autoptr(MosaicPicture) drawn =
      mosaic_render(job->renderer, layout->whole_width, layout->whole_height, in_whole, job->task, error);
  if (!drawn)
    return FALSE;
  gsize bands = drawn->bands;
  for (int y = 0; y < region.height; y++, pixels += stride) {
    const guint8 *row = mosaic_picture_at(drawn, 0, reflect(region.y + y, shown.height) - source.y);
    if (region.x >= 0 && region.x + region.width <= shown.width)
      memcpy(pixels, row, region.width * bands);
    else
      for (int x = 0; x < region.width; x++)
        memcpy(pixels + x * bands, row + (reflect(region.x + x, shown.width) - source.x) * bands, bands);
  }
  return TRUE;
}

int mosaic_strip_rows(int width) {
  return MAX(STRIP_PIXELS / width / 8, 1) * 8;
}

/* A batch is the rows that are in memory together. It is drawn in blocks, so that threads work on different photos,
 * and then encoded in strips. */
typedef struct {
  const MosaicExportJob *job;
  const MosaicEncoder *encoder;
  MosaicRect region;
  gsize stride;
  int strip_rows, block_side, blocks_across;
  int top, rows;
  guint8 *pixels;
  GBytes **encoded;
} Batch;

static int pieces(int length, int piece) {
  return (length + piece - 1) / piece;
}

static gboolean draw_block(gint64 index, int worker, gpointer data, GError **error) {
  const Batch *batch = data;
  int side = batch->block_side;
  int x = (int)(index % batch->blocks_across) * side, y = (int)(index / batch->blocks_across) * side;
  MosaicRect block = {batch->region.x + x, batch->region.y + batch->top + y, MIN(side, batch->region.width - x),
                      MIN(side, batch->rows - y)};
  guint8 *pixels = batch->pixels + y * batch->stride + (gsize)x * batch->job->layout.bands;
  if (!mosaic_export_draw(batch->job, block, pixels, batch->stride, error))
    return FALSE;
  mosaic_task_advance(batch->job->task, (gint64)block.width * block.height);
  return TRUE;
}

static MosaicStrip strip_of(const Batch *batch, int index) {
  int y = index * batch->strip_rows, rows = MIN(batch->strip_rows, batch->rows - y), top = batch->top + y;
  return (MosaicStrip){
      .pixels = batch->pixels + y * batch->stride,
      .width = batch->region.width,
      .rows = rows,
      .bands = batch->job->layout.bands,
      .top = top,
      .index = top / batch->strip_rows,
      .last = top + rows == batch->region.height,
  };
}

static gboolean encode_strip(gint64 index, int worker, gpointer data, GError **error) {
  const Batch *batch = data;
  MosaicStrip strip = strip_of(batch, (int)index);
  batch->encoded[index] = batch->encoder->encode(&strip, batch->encoder->data);
  return TRUE;
}

gboolean mosaic_export_append(const MosaicExportJob *job, GBytes *bytes, GError **error) {
  return mosaic_output_file_write(job->file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean write_strip(const Batch *batch, int index, GError **error) {
  const MosaicEncoder *encoder = batch->encoder;
  MosaicStrip strip = strip_of(batch, index);
  return encoder->write ? encoder->write(&strip, batch->encoded[index], encoder->data, error)
                        : mosaic_export_append(batch->job, batch->encoded[index], error);
}

static gboolean stream_batch(Batch *batch, GError **error) {
  MosaicTask *task = batch->job->task;
  int blocks = batch->blocks_across * pieces(batch->rows, batch->block_side);
  int strips = pieces(batch->rows, batch->strip_rows);
  gboolean ok = mosaic_parallel_for(task, blocks, draw_block, batch, error) &&
                mosaic_parallel_for(task, strips, encode_strip, batch, error);
  for (int i = 0; i < strips; i++) {
    ok = ok && mosaic_task_continues(task, error) && write_strip(batch, i, error);
    g_clear_pointer(&batch->encoded[i], g_bytes_unref);
  }
  /* The disk works while the next batch is drawn, and the final flush, which cannot be cancelled, stays short. */
  sync_file_range(mosaic_output_file_descriptor(batch->job->file), 0, 0, SYNC_FILE_RANGE_WRITE);
  return ok;
}

gboolean mosaic_export_stream(const MosaicExportJob *job, MosaicRect region, const MosaicEncoder *encoder,
                              GError **error) {
  Batch batch = {
      .job = job,
      .encoder = encoder,
      .region = region,
      .stride = (gsize)region.width * job->layout.bands,
      .strip_rows = mosaic_strip_rows(region.width),
      .block_side = (int)CLAMP(2 * job->layout.tile_pixels, BLOCK_MIN_SIDE, BLOCK_MAX_SIDE),
  };
  batch.blocks_across = pieces(region.width, batch.block_side);
  gsize wanted = MAX(BATCH_ROWS * batch.stride, (gsize)mosaic_task_threads(job->task) * BATCH_BYTES_A_THREAD);
  int strips = pieces((int)MIN(MIN(wanted, BATCH_MAX_BYTES) / batch.stride, (gsize)region.height), batch.strip_rows);
  g_autofree guint8 *pixels = g_malloc(batch.stride * strips * batch.strip_rows);
  g_autofree GBytes **encoded = g_new0(GBytes *, strips);
  batch.pixels = pixels;
  batch.encoded = encoded;
  for (; batch.top < region.height; batch.top += batch.rows) {
    batch.rows = MIN(strips * batch.strip_rows, region.height - batch.top);
    if (!stream_batch(&batch, error))
      return FALSE;
  }
  return TRUE;
}
