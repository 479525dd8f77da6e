#define LOOPS mosaic_layers_avx512
#define LANES 16
#include "image/layer-loops.h"
