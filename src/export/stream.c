#include "export/stream.h"

#include "base/parallel.h"
#include "platform/files.h"
#include "platform/memory.h"

enum {
  STRIP_PIXELS = 1 << 17,
  BATCH_ROWS = 256,
  BATCH_BYTES_A_THREAD = 2 << 20,
  BATCH_MAX_BYTES = 96 << 20,
  BLOCK_MIN_SIDE = 256,
  BLOCK_MAX_SIDE = 2048,
};

/* The sheet's width or height. */
typedef struct {
  int length;
  gboolean has_margin_before, has_margin_after;
} Extent;

static Extent extent_of(int length, int inside_start, int inside_length) {
  return (Extent){length, inside_start > 0, inside_start + inside_length < length};
}

/* A margin just runs on: its mirror image could hold the caption. */
static int reflect(int position, Extent extent) {
  int length = extent.length;
  if (position < 0 ? extent.has_margin_before : extent.has_margin_after)
    return CLAMP(position, 0, length - 1);
  int phase = (position % (2 * length) + 2 * length) % (2 * length);
  return phase < length ? phase : 2 * length - 1 - phase;
}

/* Turns a run of positions into the run that their reflections fill. */
static void reflect_run(int *start, int *count, Extent extent) {
  int low = extent.length, high = 0;
  for (int i = 0; i < *count; i++) {
    int position = reflect(*start + i, extent);
    low = MIN(low, position);
    high = MAX(high, position);
  }
  *start = low;
  *count = high - low + 1;
}

int mosaic_export_bands(const MosaicExportJob *job) {
  return mosaic_profile_is_cmyk(job->profile) ? 4 : job->drawing.sheet.bands;
}

gboolean mosaic_export_draw(const MosaicExportJob *job, MosaicRect region, guint8 *pixels, gsize stride,
                            GError **error) {
  const MosaicSheet *sheet = &job->drawing.sheet;
  Extent across = extent_of(sheet->width, sheet->inside.x, sheet->inside.width);
  Extent down = extent_of(sheet->height, sheet->inside.y, sheet->inside.height);
  MosaicRect source = region;
  reflect_run(&source.x, &source.width, across);
  reflect_run(&source.y, &source.height, down);
  g_autoptr(MosaicPicture) drawn = mosaic_drawing_draw(&job->drawing, source, job->task, error);
  if (!drawn)
    return FALSE;
  gsize bands = drawn->bands;
  g_autofree guint8 *mirrored =
      region.x < 0 || region.x + region.width > sheet->width ? g_malloc_n(region.width, bands) : NULL;
  for (int y = 0; y < region.height; y++, pixels += stride) {
    const guint8 *row = mosaic_picture_at(drawn, 0, reflect(region.y + y, down) - source.y);
    for (int x = 0; mirrored && x < region.width; x++)
      memcpy(mirrored + x * bands, row + (reflect(region.x + x, across) - source.x) * bands, bands);
    mosaic_profile_convert(job->profile, mirrored ? mirrored : row, drawn->bands, region.width, pixels);
  }
  return TRUE;
}

int mosaic_strip_rows(int width) {
  return MAX(STRIP_PIXELS / width / 8, 1) * 8;
}

gboolean mosaic_export_append(const MosaicExportJob *job, GBytes *bytes, GError **error) {
  return mosaic_output_file_write(job->file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

/* Rows that are in memory together; there may be none. */
typedef struct {
  int top, rows;
  guint8 *pixels;
  GBytes **encoded; /* by strip */
} Batch;

/* In each round the threads share three jobs: to draw one batch, in blocks, so that they work on different photos; to
 * encode the one before, in strips; and to write the one before that. */
typedef struct {
  const MosaicExportJob *job;
  const MosaicEncoder *encoder;
  MosaicRect region;
  gsize stride;
  int strip_rows, block_side, blocks_across;
  Batch drawing, encoding, writing;
} Stream;

static int pieces(int length, int piece) {
  return (length + piece - 1) / piece;
}

static gboolean draw_block(const Stream *stream, int index, GError **error) {
  const Batch *batch = &stream->drawing;
  int side = stream->block_side, x = index % stream->blocks_across * side, y = index / stream->blocks_across * side;
  MosaicRect block = {stream->region.x + x, stream->region.y + batch->top + y, MIN(side, stream->region.width - x),
                      MIN(side, batch->rows - y)};
  guint8 *pixels = batch->pixels + y * stream->stride + (gsize)x * mosaic_export_bands(stream->job);
  if (!mosaic_export_draw(stream->job, block, pixels, stream->stride, error))
    return FALSE;
  mosaic_task_advance(stream->job->task, (gint64)block.width * block.height);
  return TRUE;
}

static MosaicStrip strip_of(const Stream *stream, const Batch *batch, int index) {
  int y = index * stream->strip_rows, rows = MIN(stream->strip_rows, batch->rows - y), top = batch->top + y;
  return (MosaicStrip){
      .pixels = batch->pixels ? batch->pixels + y * stream->stride : NULL,
      .width = stream->region.width,
      .rows = rows,
      .bands = mosaic_export_bands(stream->job),
      .top = top,
      .index = top / stream->strip_rows,
      .last = top + rows == stream->region.height,
  };
}

static gboolean write_batch(const Stream *stream, GError **error) {
  const MosaicEncoder *encoder = stream->encoder;
  for (int i = 0; i < pieces(stream->writing.rows, stream->strip_rows); i++) {
    MosaicStrip strip = strip_of(stream, &stream->writing, i);
    g_autoptr(GBytes) encoded = g_steal_pointer(&stream->writing.encoded[i]);
    if (!mosaic_task_continues(stream->job->task, error) ||
        !(encoder->write ? encoder->write(&strip, encoded, encoder->data, error)
                         : mosaic_export_append(stream->job, encoded, error)))
      return FALSE;
  }
  /* The disk starts now, so that the final flush, which cannot be cancelled, stays short. */
  mosaic_start_flush(mosaic_output_file_descriptor(stream->job->file));
  return TRUE;
}

static int block_count(const Stream *stream) {
  return stream->blocks_across * pieces(stream->drawing.rows, stream->block_side);
}

/* What may take longest comes first, so that the threads finish together. */
static gboolean do_piece(gint64 index, int worker, gpointer data, GError **error) {
  const Stream *stream = data;
  int block = (int)index - 1, number = block - block_count(stream);
  if (block < 0)
    return write_batch(stream, error);
  if (number < 0)
    return draw_block(stream, block, error);
  MosaicStrip strip = strip_of(stream, &stream->encoding, number);
  stream->encoding.encoded[number] = stream->encoder->encode(&strip, stream->encoder->data);
  return TRUE;
}

static gboolean run_rounds(Stream *stream, int batch_rows, GError **error) {
  do {
    Batch drawn = stream->drawing, encoded = stream->encoding;
    int top = drawn.top + drawn.rows;
    stream->drawing = (Batch){top, MIN(batch_rows, stream->region.height - top), encoded.pixels, NULL};
    stream->encoding = (Batch){drawn.top, drawn.rows, drawn.pixels, stream->writing.encoded};
    stream->writing = (Batch){encoded.top, encoded.rows, NULL, encoded.encoded};
    int count = 1 + block_count(stream) + pieces(stream->encoding.rows, stream->strip_rows);
    if (!mosaic_parallel_for(stream->job->task, count, do_piece, stream, error))
      return FALSE;
  } while (stream->drawing.rows || stream->encoding.rows);
  return TRUE;
}

gboolean mosaic_export_stream(const MosaicExportJob *job, MosaicRect region, const MosaicEncoder *encoder,
                              GError **error) {
  Stream stream = {
      .job = job,
      .encoder = encoder,
      .region = region,
      .stride = (gsize)region.width * mosaic_export_bands(job),
      .strip_rows = mosaic_strip_rows(region.width),
      .block_side = (int)CLAMP(2 * job->drawing.sheet.tile_pixels, BLOCK_MIN_SIDE, BLOCK_MAX_SIDE),
  };
  stream.blocks_across = pieces(region.width, stream.block_side);
  gsize wanted = MAX(BATCH_ROWS * stream.stride, (gsize)mosaic_task_threads(job->task) * BATCH_BYTES_A_THREAD);
  gsize rows = MIN(wanted, (gsize)mosaic_memory_budget(BATCH_MAX_BYTES)) / stream.stride;
  int strips = pieces((int)CLAMP(rows, 1, (gsize)region.height), stream.strip_rows);
  gsize batch_bytes = stream.stride * strips * stream.strip_rows;
  guint8 *pixels = mosaic_allocate_large(2 * batch_bytes);
  g_autofree GBytes **encoded = g_new0(GBytes *, 2 * (gsize)strips);
  stream.drawing = (Batch){.pixels = pixels};
  stream.encoding = (Batch){.pixels = pixels + batch_bytes, .encoded = encoded};
  stream.writing = (Batch){.encoded = encoded + strips};
  gboolean ok = run_rounds(&stream, strips * stream.strip_rows, error);
  for (int i = 0; i < 2 * strips; i++)
    g_clear_pointer(&encoded[i], g_bytes_unref);
  g_aligned_free(pixels);
  return ok;
}
