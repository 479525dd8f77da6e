#define LOOPS mosaic_layers_neon
#define LANES 4
#define SUMS 16
#include "image/layer-loops.h"
