/* What a shape's editor shows of it. */
#include "layout/lattice.h"

enum { SAMPLES = 2 };

typedef struct {
  int cells;
  MosaicPosition last;
} Stack;

static void add_to_stack(MosaicPosition position, gpointer data) {
  Stack *stack = data;
  stack->cells++;
  stack->last = position;
}

static const guint8 *tint_of(Stack stack) {
  static const guint8 overlap[3] = {224, 27, 36};
  static const guint8 tints[2][2][3] = {{{53, 132, 228}, {153, 193, 241}}, {{46, 194, 126}, {26, 95, 180}}};
  return stack.cells > 1 ? overlap : tints[stack.last.row & 1][stack.last.col & 1];
}

static void draw_pixel(const MosaicLattice *lattice, double scale, int x, int y, guint8 *pixel) {
  int sums[3] = {0}, covered = 0;
  for (int down = 0; down < SAMPLES; down++)
    for (int across = 0; across < SAMPLES; across++) {
      Stack stack = {0};
      mosaic_lattice_visit(lattice, (gint64)((x + (across + 0.5) / SAMPLES) * scale),
                           (gint64)((y + (down + 0.5) / SAMPLES) * scale), add_to_stack, &stack);
      covered += stack.cells > 0;
      for (int band = 0; stack.cells && band < 3; band++)
        sums[band] += tint_of(stack)[band];
    }
  for (int band = 0; covered && band < 3; band++)
    pixel[band] = sums[band] / covered;
  pixel[3] = 255 * covered / (SAMPLES * SAMPLES);
}

MosaicPicture *mosaic_shape_preview(const MosaicShape *shape, int width, int height, double cell_pixels) {
  g_autoptr(MosaicLattice) lattice = mosaic_lattice_new(shape);
  MosaicPicture *preview = mosaic_picture_new(width, height, 4);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      draw_pixel(lattice, lattice->silhouette.side / cell_pixels, x, y, mosaic_picture_at(preview, x, y));
  return preview;
}

double mosaic_shape_coverage(const MosaicShape *shape) {
  g_autoptr(MosaicLattice) lattice = mosaic_lattice_new(shape);
  return (double)mosaic_lattice_covered(lattice) / (double)(lattice->period_x * lattice->period_y);
}
