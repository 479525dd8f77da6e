#define KERNELS mosaic_kernels_portable
#include "cpu/kernel-loops.h"
