/* The format is RFC 1951's. */
#include "export/deflate.h"

#include <libdeflate.h>

enum {
  END_OF_BLOCK = 256,
  SYMBOLS = 286,
  MAX_CODE_BITS = 14, /* four codes then fit in a word, after the bits that are left of a byte */
  WORD = 8,
  MAX_RUN = 256,
  FRAME_BYTES = 192, /* a block's header and end, and the word that a flush writes past them */
};

typedef struct {
  guint32 bits, length;
} Code;

typedef struct {
  guint8 *next;
  guint64 bits;
  guint64 count;
} Writer;

static inline void put(Writer *writer, Code code) {
  writer->bits |= (guint64)code.bits << writer->count;
  writer->count += code.length;
}

static inline void flush(Writer *writer) {
  guint64 word = GUINT64_TO_LE(writer->bits);
  memcpy(writer->next, &word, sizeof word);
  writer->next += writer->count / 8;
  writer->bits >>= writer->count / 8 * 8;
  writer->count %= 8;
}

static inline void put_and_flush(Writer *writer, Code code) {
  put(writer, code);
  flush(writer);
}

static inline void finish_byte(Writer *writer) {
  put_and_flush(writer, (Code){0, -writer->count % 8});
}

/* How many zeros from `at` on, in whole words, follow a zero. */
static inline gsize run_at(const guint8 *bytes, gsize at, gsize length) {
  static const guint8 zeros[WORD];
  if (G_LIKELY(memcmp(bytes + at, zeros, WORD) != 0) || at == 0 || bytes[at - 1] != 0)
    return 0;
  gsize run = WORD;
  while (run < MAX_RUN && at + run + WORD <= length && memcmp(bytes + at + run, zeros, WORD) == 0)
    run += WORD;
  return run;
}

/* The symbol for a run, and the bits that follow it: the rest of its length, and a 0 for a distance of one. */
static inline int run_symbol(gsize run, Code *rest) {
  guint32 excess = run - 3, extra_bits = MAX(g_bit_storage(excess), 3) - 3;
  *rest = (Code){excess % (1U << extra_bits), extra_bits + 1};
  return END_OF_BLOCK + 1 + 4 * extra_bits + (excess >> extra_bits);
}

/* Returns the number of bits that need no code. */
static gsize count_symbols(const guint8 *bytes, gsize length, guint32 counts[SYMBOLS]) {
  /* Equal neighbours would wait for each other in one table. */
  guint32 apart[WORD][SYMBOLS] = {[0][END_OF_BLOCK] = 1};
  gsize at = 0, other_bits = 0;
  while (at + WORD <= length) {
    gsize run = run_at(bytes, at, length);
    if (run) {
      Code rest;
      apart[0][run_symbol(run, &rest)]++;
      other_bits += rest.length;
      at += run;
    } else {
      for (int i = 0; i < WORD; i++)
        apart[i][bytes[at + i]]++;
      at += WORD;
    }
  }
  for (; at < length; at++)
    apart[0][bytes[at]]++;
  for (int i = 0; i < WORD; i++)
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
      counts[symbol] += apart[i][symbol];
  return other_bits;
}

typedef struct {
  guint32 weight;
  int symbol, parent, depth;
} Node;

static int lighter_first(const void *first, const void *second) {
  const Node *a = first, *b = second;
  return a->weight != b->weight ? (a->weight < b->weight ? -1 : 1) : a->symbol - b->symbol;
}

/* Huffman's tree over sorted leaves, with its branches after them. Returns its height. */
static int grow_tree(Node *nodes, int leaves) {
  int root = 2 * leaves - 2, leaf = 0, branch = leaves, height = 0;
  for (int made = leaves; made <= root; made++) {
    nodes[made] = (Node){0};
    for (int side = 0; side < 2; side++) {
      gboolean take_leaf = leaf < leaves && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
      Node *child = &nodes[take_leaf ? leaf++ : branch++];
      child->parent = made;
      nodes[made].weight += child->weight;
    }
  }
  for (int node = root - 1; node >= 0; node--) {
    nodes[node].depth = nodes[nodes[node].parent].depth + 1;
    height = MAX(height, nodes[node].depth);
  }
  return height;
}

static void choose_lengths(const guint32 counts[SYMBOLS], Code codes[SYMBOLS]) {
  Node nodes[2 * SYMBOLS];
  int leaves = 0;
  for (int symbol = 0; symbol < SYMBOLS; symbol++)
    if (counts[symbol])
      nodes[leaves++] = (Node){.weight = counts[symbol], .symbol = symbol};
  qsort(nodes, leaves, sizeof *nodes, lighter_first);
  /* Making the rarest symbols heavier makes the tree lower. */
  for (guint32 least = 2; grow_tree(nodes, leaves) > MAX_CODE_BITS; least *= 2)
    for (int leaf = 0; leaf < leaves; leaf++)
      nodes[leaf].weight = MAX(nodes[leaf].weight, least);
  for (int leaf = 0; leaf < leaves; leaf++)
    codes[nodes[leaf].symbol].length = nodes[leaf].depth;
}

/* A Huffman code goes out with its highest bit first, and all else with its lowest. */
static Code reversed(guint32 bits, guint32 length) {
  Code code = {0, length};
  for (guint32 i = 0; i < length; i++)
    code.bits |= (bits >> i & 1) << (length - 1 - i);
  return code;
}

static void choose_bits(Code codes[SYMBOLS]) {
  for (guint32 length = 1, next = 0; length <= MAX_CODE_BITS; length++, next *= 2)
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
      if (codes[symbol].length == length)
        codes[symbol] = reversed(next++, length);
}

/* The code lengths are themselves in a code: here, four bits each. */
static void put_header(Writer *writer, const Code codes[SYMBOLS], gboolean last) {
  enum { OWN_CODES = 2, DISTANCES = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3, LENGTH_BITS = 4 };
  put(writer, (Code){last, 1});
  put(writer, (Code){OWN_CODES, 2});
  put(writer, (Code){SYMBOLS - 257, 5});
  put(writer, (Code){DISTANCES - 1, 5});
  put(writer, (Code){LENGTH_SYMBOLS - 4, 4});
  for (int i = 0; i < LENGTH_SYMBOLS; i++)
    put_and_flush(writer, (Code){i < REPEAT_SYMBOLS ? 0 : LENGTH_BITS, 3});
  for (int symbol = 0; symbol < SYMBOLS + DISTANCES; symbol++)
    put_and_flush(writer, reversed(symbol < SYMBOLS ? codes[symbol].length : 1, LENGTH_BITS));
}

/* The writer goes by value, so that it stays in registers. */
static Writer put_symbols(Writer writer, const guint8 *bytes, gsize length, const Code codes[SYMBOLS]) {
  gsize at = 0;
  while (at + WORD <= length) {
    gsize run = run_at(bytes, at, length);
    if (run) {
      Code rest;
      put(&writer, codes[run_symbol(run, &rest)]);
      put_and_flush(&writer, rest);
      at += run;
    } else {
      for (int half = 0; half < 2; half++, at += WORD / 2) {
        for (int i = 0; i < WORD / 2; i++)
          put(&writer, codes[bytes[at + i]]);
        flush(&writer);
      }
    }
  }
  for (; at < length; at++)
    put_and_flush(&writer, codes[bytes[at]]);
  put_and_flush(&writer, codes[END_OF_BLOCK]);
  return writer;
}

/* Only a stored block can fill up a byte in the middle of a stream. */
static void put_empty_stored_block(Writer *writer) {
  put(writer, (Code){0, 3});
  finish_byte(writer);
  put_and_flush(writer, (Code){0xFFFF0000, 32});
}

void mosaic_deflate(const guint8 *bytes, gsize length, gboolean last, GByteArray *out) {
  guint32 counts[SYMBOLS] = {0};
  Code codes[SYMBOLS] = {0};
  gsize bits = count_symbols(bytes, length, counts);
  choose_lengths(counts, codes);
  choose_bits(codes);
  for (int symbol = 0; symbol < SYMBOLS; symbol++)
    bits += (gsize)counts[symbol] * codes[symbol].length;

  guint start = out->len;
  g_byte_array_set_size(out, start + bits / 8 + FRAME_BYTES);
  Writer writer = {.next = out->data + start};
  put_header(&writer, codes, last);
  writer = put_symbols(writer, bytes, length, codes);
  if (last)
    finish_byte(&writer);
  else
    put_empty_stored_block(&writer);
  g_byte_array_set_size(out, writer.next - out->data);
}

void mosaic_deflate_zlib(const guint8 *bytes, gsize length, GByteArray *out) {
  g_byte_array_append(out, (const guint8 *)MOSAIC_ZLIB_HEADER, strlen(MOSAIC_ZLIB_HEADER));
  mosaic_deflate(bytes, length, TRUE, out);
  mosaic_append_number(out, libdeflate_adler32(1, bytes, length));
}
