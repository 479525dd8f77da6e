/* mosaic-bench-render: times laying out a grid and drawing views of it, in processor time on one thread. */
#include "start.h"

#include "layout/shape.h"
#include "library/variants.h"
#include "render/lines.h"
#include "render/render.h"

enum { VIEW_WIDTH = 1728, VIEW_HEIGHT = 1152, RUNS = 5 };

typedef struct {
  const char *name, *shape;
  int columns, size_steps;
  int zoom; /* the mosaic's width over the view's */
  double colour_adjust, overlay, gap, relight;
} Case;

static const Case cases[] = {
    {"untouched", "square", 96, 0, 1, 0, 0, 0, 0},
    {"adjusted", "square", 96, 0, 1, 0.3, 0, 0, 0},
    {"every dial", "square", 96, 0, 1, 0.3, 0.2, 0.1, 0},
    {"zoomed in", "square", 96, 0, 55, 0.3, 0, 0, 0},
    {"mural", "square", 384, 0, 1, 0.3, 0, 0, 0},
    {"relit", "square", 96, 0, 1, 0, 0, 0, 0.8},
    {"relit, mural", "square", 384, 0, 1, 0, 0, 0, 0.8},
    {"hexagons", "hexagon", 89, 0, 1, 0.3, 0, 0, 0},
    {"hexagons, every dial", "hexagon", 89, 0, 1, 0.3, 0.2, 0.1, 0},
    {"hexagons, two steps", "hexagon", 32, 2, 1, 0.3, 0, 0, 0},
    {"hexagons, mural", "hexagon", 357, 0, 1, 0.3, 0, 0, 0},
    {"puzzle, zoomed in", "puzzle", 96, 0, 55, 0.3, 0, 0, 0},
};

static double milliseconds_since(clock_t start) {
  return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

/* Photos and crops at random, which gives the cache the least to reuse. */
static MosaicPlan *random_plan(int cells, const MosaicLibrary *library) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  MosaicPlan *plan = mosaic_plan_new(cells);
  for (int i = 0; i < cells; i++) {
    MosaicPlacement *own = &plan->placements[i];
    own->photo = g_rand_int_range(random, 0, mosaic_library_count(library));
    own->variant = g_rand_int_range(random, 0, MOSAIC_VARIANT_COUNT);
    own->crop = mosaic_variant_area(mosaic_library_photo(library, own->photo), own->variant, (MosaicFraming){1, FALSE});
  }
  return plan;
}

/* Draws the view with a new renderer, as a change of the look does, and keeps that renderer. */
static gboolean time_view(const MosaicScene *scene, MosaicRenderer **renderer, int zoom, MosaicRect view, double *least,
                          GError **error) {
  clock_t start = clock();
  g_autoptr(MosaicRenderer) previous = *renderer;
  *renderer = mosaic_renderer_new(scene, previous);
  g_autoptr(MosaicPicture) drawn = mosaic_render(*renderer, zoom * VIEW_WIDTH, zoom * VIEW_HEIGHT, view, NULL, error);
  double spent = milliseconds_since(start);
  *least = MIN(*least, spent);
  return drawn != NULL;
}

static gboolean measure(const Case *test, MosaicPicture *picture, MosaicLibrary *library, GError **error) {
  clock_t start = clock();
  g_autoptr(MosaicShape) shape = mosaic_shape_open(test->shape, error);
  MosaicGridOptions options = {shape, .columns = test->columns, .size_steps = test->size_steps, .split_bits = 5.6};
  g_autoptr(MosaicGrid) grid = shape ? mosaic_grid_new(picture, &options, NULL, error) : NULL;
  if (!grid)
    return FALSE;
  double laying = milliseconds_since(start), first = G_MAXDOUBLE, again = G_MAXDOUBLE;

  g_autoptr(MosaicPlan) plan = random_plan(mosaic_grid_cell_count(grid), library);
  MosaicScene scene = {picture, library, grid, plan,
                       .look = {{test->relight, test->colour_adjust, test->overlay}, test->gap, {0, 0, 0, 255}}};
  MosaicRect view = {test->zoom / 2 * VIEW_WIDTH, test->zoom / 2 * VIEW_HEIGHT, VIEW_WIDTH, VIEW_HEIGHT};
  g_autoptr(MosaicRenderer) renderer = NULL;
  for (int run = 0; run <= RUNS; run++)
    if (!time_view(&scene, &renderer, test->zoom, view, run ? &again : &first, error))
      return FALSE;

  start = clock();
  g_autoptr(MosaicPicture) lines =
      mosaic_render_grid_lines(grid, test->zoom * VIEW_WIDTH, test->zoom * VIEW_HEIGHT, view);
  g_print("%-21s %6d %8.1f %11.1f %12.1f %11.1f\n", test->name, plan->count, laying, first, again,
          milliseconds_since(start));
  return TRUE;
}

static gboolean run(BenchInputs inputs, GError **error) {
  g_print("Processor time in ms, for a view of %d x %d pixels\n", VIEW_WIDTH, VIEW_HEIGHT);
  g_print("case                   cells     grid  first view  look change  grid lines\n");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    if (!measure(&cases[i], inputs.picture, inputs.library, error))
      return FALSE;
  return TRUE;
}

int main(int argc, char **argv) {
  return bench_start(argc, argv, NULL, run);
}
