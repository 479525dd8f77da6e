/* Shape files. What is accepted must be written so that it reads back, and must lay out a grid or say why not. */
#include "fuzz/fuzz.h"

#include "layout/grid.h"
#include "layout/mcs.h"

static void lay_out(MosaicShape *shape) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(9, 7, 3), stencil = mosaic_picture_new(3, 3, 1);
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicGrid) grid = mosaic_grid_new(picture, &(MosaicGridOptions){shape, .cell_size = 5, .size_steps = 1},
                                               &(MosaicTask){.threads = 1}, &error);
  g_assert(!grid != !error);
  if (grid)
    mosaic_grid_stencil(grid, 0, stencil);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { LARGEST_LAID_OUT = 64 };
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicShape) shape = mosaic_mcs_decode(bytes, &error);
  if (!shape) {
    g_assert(g_utf8_validate(error->message, -1, NULL));
    return 0;
  }
  g_autoptr(GBytes) written = mosaic_mcs_encode(shape);
  g_autoptr(MosaicShape) again = mosaic_mcs_decode(written, NULL);
  g_assert(again && memcmp(again->mask->pixels, shape->mask->pixels, mosaic_picture_bytes(shape->mask)) == 0);
  if (shape->mask->width <= LARGEST_LAID_OUT)
    lay_out(shape);
  return 0;
}
