#define LOOPS mosaic_layers_portable
#define LANES 4
#include "image/layer-loops.h"
