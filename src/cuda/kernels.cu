/* The kernels whose arithmetic is exact, compiled as one. */
#include "cuda/prepare.cuh"
#include "cuda/score.cuh"
#include "cuda/shortlist.cuh"
#include "cuda/walk.cuh"
