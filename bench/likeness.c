/* mosaic-bench-likeness: how far a mosaic is from its main picture. Both are averaged in linear light down to 1, 2, 4
 * and 8 pixels a cell; the error is the mean CIEDE2000 over those four views. It shares no arithmetic with matching. */
#include "base/span.h"
#include "library/decode.h"
#include "support/textbook.h"

#include <math.h>

static const int pixels_a_cell[] = {1, 2, 4, 8};
static double light_of_level[256];

static void average(const MosaicPicture *picture, MosaicSpan columns, MosaicSpan rows, double lab[3]) {
  double light[3] = {0}, area = (columns.to - columns.from) * (rows.to - rows.from);
  for (int y = rows.first; y < rows.end; y++)
    for (int x = columns.first; x < columns.end; x++) {
      double share = mosaic_span_share(columns, x) * mosaic_span_share(rows, y) / area;
      for (int band = 0; band < 3; band++)
        light[band] += share * light_of_level[mosaic_picture_at(picture, x, y)[band]];
    }
  textbook_lab_from_light(light, lab);
}

static double view_error(MosaicPicture *const pictures[2], int width, int height) {
  double sum = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      double labs[2][3];
      for (int i = 0; i < 2; i++)
        average(pictures[i], mosaic_span(0, pictures[i]->width, x, width, pictures[i]->width),
                mosaic_span(0, pictures[i]->height, y, height, pictures[i]->height), labs[i]);
      sum += textbook_ciede2000(labs[0], labs[1]);
    }
  return sum / width / height;
}

int main(int argc, char **argv) {
  guint64 columns = 0;
  if (argc != 4 || !g_ascii_string_to_unsigned(argv[3], 10, 1, 10000, &columns, NULL)) {
    g_printerr("Usage: mosaic-bench-likeness MAIN MOSAIC COLUMNS\n");
    return 2;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(argv[1], NULL, &error);
  g_autoptr(MosaicPicture) mosaic = picture ? mosaic_picture_load(argv[2], NULL, &error) : NULL;
  if (!mosaic) {
    g_printerr("%s\n", error->message);
    return EXIT_FAILURE;
  }
  for (int level = 0; level < 256; level++)
    light_of_level[level] = textbook_light(level);

  int rows = MAX(1, (int)round((double)columns * picture->height / picture->width)),
      views = G_N_ELEMENTS(pixels_a_cell);
  double sum = 0;
  for (int view = 0; view < views; view++) {
    double mean = view_error((MosaicPicture *[]){picture, mosaic}, (int)columns * pixels_a_cell[view],
                             rows * pixels_a_cell[view]);
    g_print("%.2f ", mean);
    sum += mean;
  }
  g_print("%.2f\n", sum / views);
  return EXIT_SUCCESS;
}
