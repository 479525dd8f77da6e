/* Every CUDA call that the backend makes and that can fail: X(name, parameters, arguments). The simulator declares no
 * others, so a call that is missing here does not compile. */
#pragma once

#define CUDA_CALLS(X)                                                                                                  \
  X(cudaGetDeviceCount, (int *count), (count))                                                                         \
  X(cudaGetDeviceProperties, (struct cudaDeviceProp * properties, int device), (properties, device))                   \
  X(cudaDeviceGetAttribute, (int *value, enum cudaDeviceAttr attribute, int device), (value, attribute, device))       \
  X(cudaSetDevice, (int device), (device))                                                                             \
  X(cudaFuncGetAttributes, (struct cudaFuncAttributes * attributes, const void *kernel), (attributes, kernel))         \
  X(cudaStreamCreateWithFlags, (cudaStream_t * stream, unsigned flags), (stream, flags))                               \
  X(cudaStreamSynchronize, (cudaStream_t stream), (stream))                                                            \
  X(cudaStreamDestroy, (cudaStream_t stream), (stream))                                                                \
  X(cudaEventCreateWithFlags, (cudaEvent_t * event, unsigned flags), (event, flags))                                   \
  X(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))                                        \
  X(cudaEventSynchronize, (cudaEvent_t event), (event))                                                                \
  X(cudaEventDestroy, (cudaEvent_t event), (event))                                                                    \
  X(cudaMemGetInfo, (size_t * unused, size_t * total), (unused, total))                                                \
  X(cudaMalloc, (void **memory, size_t bytes), (memory, bytes))                                                        \
  X(cudaFree, (void *memory), (memory))                                                                                \
  X(cudaMallocHost, (void **memory, size_t bytes), (memory, bytes))                                                    \
  X(cudaFreeHost, (void *memory), (memory))                                                                            \
  X(cudaMemsetAsync, (void *to, int byte, size_t bytes, cudaStream_t stream), (to, byte, bytes, stream))               \
  X(cudaMemcpyAsync, (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream),        \
    (to, from, bytes, kind, stream))                                                                                   \
  X(cudaLaunchKernel,                                                                                                  \
    (const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared, cudaStream_t stream),                 \
    (kernel, grid, block, arguments, shared, stream))
