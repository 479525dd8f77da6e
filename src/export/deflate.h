/* Deflate for filtered photos. It codes only single bytes and runs of zeros, and searches for no repeats. That makes it
 * several times as fast as libdeflate, and its files larger: docs/printing.md has the figures. libdeflate also cannot
 * leave a stream open, which a PNG's strips need in order to be deflated side by side. */
#pragma once

#include <glib.h>

/* What a zlib stream begins with. It ends with the Adler-32 of what was deflated. */
#define MOSAIC_ZLIB_HEADER "\x78\x01"

/* Appends one block for 1 to 2^28 bytes. It ends on a byte boundary, so blocks made apart join into one stream. */
void mosaic_deflate(const guint8 *bytes, gsize length, gboolean last, GByteArray *out);

/* With its most significant byte first, as zlib and PNG have it. */
static inline void mosaic_append_number(GByteArray *out, guint32 number) {
  number = GUINT32_TO_BE(number);
  g_byte_array_append(out, (const guint8 *)&number, sizeof number);
}

/* Appends a whole zlib stream. */
void mosaic_deflate_zlib(const guint8 *bytes, gsize length, GByteArray *out);
