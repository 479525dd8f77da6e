#include "image/onnx.h"

#include "formats/binary.h"

/* The numbers of fields in onnx.proto. */
enum {
  MODEL_GRAPH = 7,
  GRAPH_NODE = 1,
  GRAPH_INITIALIZER = 5,
  NODE_INPUT = 1,
  NODE_OPERATOR = 4,
  TENSOR_NAME = 8,
  TENSOR_RAW_DATA = 9,
};

static guint64 read_varint(MosaicReader *message) {
  guint64 value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    guint8 byte = mosaic_read_u8(message);
    value |= (guint64)(byte & 0x7F) << shift;
    if (byte < 0x80)
      break;
  }
  return value;
}

/* The next bytes, text or message with this number in a Protocol Buffers message. It has failed if there is none. */
static MosaicReader read_field(MosaicReader *message, guint64 number) {
  enum { VARINT = 0, FIXED_64 = 1, DELIMITED = 2 };
  while (message->left > 0 && !message->failed) {
    guint64 key = read_varint(message), type = key % 8;
    if (type == VARINT) {
      read_varint(message);
    } else if (type == DELIMITED) {
      gsize length = read_varint(message);
      const guint8 *bytes = mosaic_read_bytes(message, length);
      if (bytes && key / 8 == number)
        return (MosaicReader){bytes, length, FALSE};
    } else {
      mosaic_read_bytes(message, type == FIXED_64 ? 8 : 4);
    }
  }
  return (MosaicReader){.failed = TRUE};
}

static MosaicReader first_field(MosaicReader message, guint64 number) {
  return read_field(&message, number);
}

static gboolean holds_text(MosaicReader field, const void *text, gsize length) {
  return !field.failed && text && field.left == length && memcmp(field.next, text, length) == 0;
}

static MosaicTensor read_tensor(MosaicReader graph, MosaicReader name) {
  MosaicReader tensor = read_field(&graph, GRAPH_INITIALIZER);
  while (!tensor.failed && !holds_text(first_field(tensor, TENSOR_NAME), name.next, name.left))
    tensor = read_field(&graph, GRAPH_INITIALIZER);
  MosaicReader data = first_field(tensor, TENSOR_RAW_DATA);
  gsize count = data.left / sizeof(float);
  float *values = g_new(float, count);
  for (gsize i = 0; i < count; i++) {
    guint32 bits = mosaic_read_u32(&data);
    /* On arm64, this macro evaluates its argument four times. */
    bits = GUINT32_SWAP_LE_BE(bits);
    memcpy(&values[i], &bits, sizeof bits);
  }
  return (MosaicTensor){count, values};
}

static void clear_convolution(gpointer data) {
  MosaicConvolution *convolution = data;
  g_free(convolution->weights.values);
  g_free(convolution->biases.values);
}

GArray *mosaic_onnx_convolutions(GBytes *file) {
  GArray *convolutions = g_array_new(FALSE, FALSE, sizeof(MosaicConvolution));
  g_array_set_clear_func(convolutions, clear_convolution);
  MosaicReader graph = first_field(mosaic_reader_of(file), MODEL_GRAPH), nodes = graph;
  for (MosaicReader node = read_field(&nodes, GRAPH_NODE); !node.failed; node = read_field(&nodes, GRAPH_NODE)) {
    if (!holds_text(first_field(node, NODE_OPERATOR), "Conv", strlen("Conv")))
      continue;
    read_field(&node, NODE_INPUT); /* the layer before */
    MosaicConvolution convolution;
    convolution.weights = read_tensor(graph, read_field(&node, NODE_INPUT));
    convolution.biases = read_tensor(graph, read_field(&node, NODE_INPUT));
    g_array_append_val(convolutions, convolution);
  }
  return convolutions;
}
