#define LOOPS mosaic_layers_portable
#define LANES 4
#define SUMS 8
#include "image/layer-loops.h"
