/* Deflates the strips of PNG and TIFF files that Mosaic saved once more, with its own coder and with libdeflate. */
#include "export/deflate.h"

#include <libdeflate.h>
#include <tiffio.h>
#include <time.h>
#include <zlib.h>

/* Level 0 stands for our own coder. */
static const int levels[] = {0, 1, 6};

typedef struct {
  double bytes, seconds;
} Cost;

static void add_strip(const guint8 *filtered, gsize length, Cost *costs) {
  for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
    g_autoptr(GByteArray) out = g_byte_array_sized_new(2 * length);
    clock_t start = clock();
    if (levels[i] == 0) {
      mosaic_deflate(filtered, length, TRUE, out);
      costs[i].bytes += out->len;
    } else {
      struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(levels[i]);
      costs[i].bytes += (double)libdeflate_deflate_compress(compressor, filtered, length, out->data, 2 * length);
      libdeflate_free_compressor(compressor);
    }
    costs[i].seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
  }
}

enum { LONGEST_STRIP = 32 << 20 };

/* Each strip of a PNG is a chunk, and goes on with the stream of the one before. */
static void add_png(const char *path, guint8 *strip, Cost *costs) {
  enum { SIGNATURE = 8, FRAME = 12 };
  g_autofree char *file = NULL;
  gsize size = 0;
  g_file_get_contents(path, &file, &size, NULL);
  z_stream stream = {0};
  inflateInit(&stream);
  guint32 length = 0;
  for (gsize at = SIGNATURE; at + FRAME <= size; at += FRAME + length) {
    memcpy(&length, file + at, sizeof length);
    length = GUINT32_FROM_BE(length);
    if (memcmp(file + at + 4, "IDAT", 4) != 0 || at + FRAME + length > size)
      continue;
    stream.next_in = (guint8 *)file + at + 8;
    stream.avail_in = length;
    stream.next_out = strip;
    stream.avail_out = LONGEST_STRIP;
    if (inflate(&stream, Z_SYNC_FLUSH) >= 0 && stream.next_out > strip)
      add_strip(strip, stream.next_out - strip, costs);
  }
  inflateEnd(&stream);
}

static void add_tiff(const char *path, guint8 *strip, Cost *costs) {
  TIFF *file = TIFFOpen(path, "r");
  if (!file)
    return;
  g_autofree guint8 *stored = g_malloc(LONGEST_STRIP);
  for (guint32 i = 0; i < TIFFNumberOfStrips(file); i++) {
    tmsize_t stored_length = TIFFReadRawStrip(file, i, stored, LONGEST_STRIP);
    uLong length = LONGEST_STRIP;
    if (stored_length > 0 && uncompress(strip, &length, stored, stored_length) == Z_OK)
      add_strip(strip, length, costs);
  }
  TIFFClose(file);
}

int main(int argc, char **argv) {
  if (argc < 2) {
    g_printerr("Usage: %s MOSAIC.png|MOSAIC.tif...\n", argv[0]);
    return 2;
  }
  g_autofree guint8 *strip = g_malloc(LONGEST_STRIP);
  g_print("%-20s %18s %18s %18s\n", "MB, CPU s", "own", "libdeflate 1", "libdeflate 6");
  for (char **path = argv + 1; *path; path++) {
    Cost costs[G_N_ELEMENTS(levels)] = {0};
    if (g_str_has_suffix(*path, ".png"))
      add_png(*path, strip, costs);
    else
      add_tiff(*path, strip, costs);
    if (costs[0].bytes == 0) {
      g_printerr("%s is not a PNG or a TIFF that Mosaic saved.\n", *path);
      return EXIT_FAILURE;
    }
    g_print("%-20s", *path);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
      g_print(" %11.1f %6.2f", costs[i].bytes / 1e6, costs[i].seconds);
    g_print("\n");
  }
  return EXIT_SUCCESS;
}
