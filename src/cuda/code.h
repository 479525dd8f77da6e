/* The compiled kernels, which the programs hold as data. */
#pragma once

/* kernels.cu and bound.cu. */
typedef enum { MOSAIC_GPU_CODE_EXACT, MOSAIC_GPU_CODE_FAST, MOSAIC_GPU_CODE_COUNT } MosaicGpuCode;

const void *mosaic_gpu_code(MosaicGpuCode code);

/* The major version of the CUDA that compiled them. A driver for any release of it can load them. */
int mosaic_gpu_code_version(void);
