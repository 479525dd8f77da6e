/* What a sidecar says of its photo: an XMP file, or the JSON that Google Takeout writes. */
#pragma once

#include "image/xmp.h"

typedef struct {
  MosaicXmp says;
  gboolean is_googles;
  gboolean is_trashed;
} MosaicNote;

gboolean mosaic_is_xmp_name(const char *name);

/* Whether a file of this name and size is worth reading as one. */
gboolean mosaic_may_be_note(const char *name, guint64 size);

MosaicNote mosaic_note_parse(const char *name, GBytes *contents);

void mosaic_note_write(const MosaicNote *note, GByteArray *bytes);
MosaicNote mosaic_note_read(MosaicReader *reader);
