#define LOOPS mosaic_layers_avx2
#define LANES 8
#define SUMS 8
#include "image/layer-loops.h"
