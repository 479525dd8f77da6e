#include "export/exif.h"

#include <math.h>

GBytes *mosaic_exif_of_resolution(double dpi) {
  enum { HUNDREDTHS = 100, FINEST = 100000 };
  static const guint8 directory[] = {
      'I',  'I', 42, 0, 8, 0, 0, 0, 3,  0,       /* three entries follow */
      0x1A, 1,   5,  0, 1, 0, 0, 0, 50, 0, 0, 0, /* across: the fraction at byte 50 */
      0x1B, 1,   5,  0, 1, 0, 0, 0, 50, 0, 0, 0, /* down: the same */
      0x28, 1,   3,  0, 1, 0, 0, 0, 2,  0, 0, 0, /* the unit: inches */
      0,    0,   0,  0,                          /* no more directories */
  };
  guint32 parts = round(dpi * HUNDREDTHS) / HUNDREDTHS == dpi ? HUNDREDTHS : FINEST;
  guint32 fraction[] = {GUINT32_TO_LE((guint32)round(dpi * parts)), GUINT32_TO_LE(parts)};
  GByteArray *exif = g_byte_array_append(g_byte_array_new(), directory, sizeof directory);
  return g_byte_array_free_to_bytes(g_byte_array_append(exif, (const guint8 *)fraction, sizeof fraction));
}
