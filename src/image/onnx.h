/* The weights in an ONNX file. */
#pragma once

#include <glib.h>

typedef struct {
  gsize count;
  float *values;
} MosaicTensor;

typedef struct {
  MosaicTensor weights; /* by output channel, input channel, row and column */
  MosaicTensor biases;  /* one for each output channel */
} MosaicConvolution;

/* An array of MosaicConvolution, in the order of the graph. The file must be one whose checksum is known. */
GArray *mosaic_onnx_convolutions(GBytes *file);
