#define LOOPS mosaic_layers_avx512
#define LANES 16
#define SUMS 8
#include "image/layer-loops.h"
