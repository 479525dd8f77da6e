/* Makes a photo's record and pictures from its pixels. */
#pragma once

#include "library/decode.h"
#include "library/record.h"

typedef struct {
  int side;
  MosaicCropMode crop;
  gboolean is_quick;           /* as in MosaicLibraryOptions */
  const MosaicPhoto *keep;     /* or NULL: a photo whose crop and faces are taken as they are */
  const MosaicPhoto *heads_of; /* or NULL: one whose heads are, if it knows them */
} MosaicStyle;

/* A record that has no name yet, and the bytes that its parts' offsets count in. */
typedef struct {
  MosaicRecord record;
  GByteArray *bytes;
} MosaicPrepared;

void mosaic_prepared_clear(MosaicPrepared *prepared);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicPrepared, mosaic_prepared_clear)

/* The short side that a photo should be decoded at. */
int mosaic_style_short_side(MosaicStyle style);

void mosaic_prepare(const MosaicDecoded *decoded, MosaicStyle style, MosaicPrepared *prepared);
MosaicSkipCause mosaic_prepare_file(const char *path, MosaicStyle style, MosaicTask *task, MosaicPrepared *prepared);

/* The one that preparing this picture would give. */
MosaicFingerprint mosaic_prepare_fingerprint(const MosaicPicture *picture);

/* For a square that is already stored as `part`, and is all there is of its photo. */
void mosaic_prepare_stored(const MosaicPicture *square, MosaicPart part, MosaicPrepared *prepared);

/* Appends the bytes to `store`, and gives the record that reads them there. */
gboolean mosaic_prepared_keep(const MosaicPrepared *prepared, MosaicStore *store, MosaicRecord *record, GError **error);
