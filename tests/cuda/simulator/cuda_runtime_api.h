/* Stands in for the CUDA runtime's header, as far as the backend uses it. */
#pragma once

#include "../calls.h"

#include <stddef.h>

#define CUDART_VERSION 13000

typedef enum {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInsufficientDriver,
  cudaErrorNoDevice,
  cudaErrorLaunchFailure,
} cudaError_t;

enum { cudaComputeModeDefault, cudaComputeModeProhibited };
enum { cudaStreamNonBlocking = 1, cudaEventDisableTiming };
enum cudaDeviceAttr { cudaDevAttrComputeMode };
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };

typedef void *cudaStream_t, *cudaEvent_t;

typedef struct {
  unsigned x, y, z;
} dim3;

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem;
  int multiProcessorCount, major, minor;
};

struct cudaFuncAttributes {
  int numRegs;
};

#define DECLARE(name, parameters, arguments) cudaError_t name parameters;
CUDA_CALLS(DECLARE)
#undef DECLARE

const char *cudaGetErrorString(cudaError_t status);
