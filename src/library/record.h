/* All that a library keeps of one photo in memory. Its pictures stay in files. */
#pragma once

#include "formats/binary.h"
#include "library/photo.h"
#include "sources/store.h"

/* The copies of a whole photo are squeezed to at most this many times their short side. */
#define MOSAIC_LONGEST_SHAPE 4

/* Of the additions to a `.mil`, and so of the records in them. */
#define MOSAIC_ADDITIONS_VERSION 2

typedef enum {
  MOSAIC_PART_SQUARE,      /* JPEG or PNG */
  MOSAIC_PART_PREVIEW,     /* bare RGB */
  MOSAIC_PART_OVERVIEW,    /* bare RGB */
  MOSAIC_PART_WHOLE,       /* JPEG or PNG; of no length if the square shows as much */
  MOSAIC_PART_SQUARE_MASK, /* grey PNG; of no length unless the photo is a cut-out */
  MOSAIC_PART_WHOLE_MASK,  /* the same, and only beside a whole */
  MOSAIC_PART_COUNT,
} MosaicPartKind;

typedef struct {
  MosaicStore *store;
  guint64 offset;
  guint32 length, checksum;
  int width, height;
} MosaicPart;

typedef struct {
  MosaicPhoto photo; /* its name and path are GRefStrings, and its heads a GArcBox */
  MosaicCropMode crop_mode;
  gboolean square_is_raw;        /* as an old `.mil` has it */
  gboolean is_from_copy;         /* its pictures were made from earlier ones, as the original was not at hand */
  gboolean depends_on_quickness; /* a `.mil` does not keep this */
  MosaicPart parts[MOSAIC_PART_COUNT];
} MosaicRecord;

MosaicRecord mosaic_record_copy(const MosaicRecord *record);
void mosaic_record_clear(MosaicRecord *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicRecord, mosaic_record_clear)

/* An array of MosaicRecord that owns them. New elements are zeros. */
GArray *mosaic_records_new(void);

/* Copies both texts. `path` may be NULL. */
void mosaic_record_name(MosaicRecord *record, const char *name, const char *path);

/* Copies them. The photo then knows its heads. */
void mosaic_record_set_heads(MosaicRecord *record, const MosaicHead *heads, int count);
void mosaic_record_forget_heads(MosaicRecord *record);

/* Of the square or the whole. */
static inline MosaicPartKind mosaic_part_mask(MosaicPartKind kind) {
  return kind == MOSAIC_PART_WHOLE ? MOSAIC_PART_WHOLE_MASK : MOSAIC_PART_SQUARE_MASK;
}

/* The stored picture that shows the most of the photo. */
static inline MosaicPartKind mosaic_record_fullest_part(const MosaicRecord *record) {
  return record->parts[MOSAIC_PART_WHOLE].length > 0 ? MOSAIC_PART_WHOLE : MOSAIC_PART_SQUARE;
}

/* Says that the parts which are in no store yet are in this one, their offsets counted from `base`. */
void mosaic_record_place(MosaicRecord *record, MosaicStore *store, guint64 base);

/* As a `.mil`'s index and the cache hold it. Reading checks every value, and gives a record that is not yet placed. */
void mosaic_record_write(const MosaicRecord *record, GByteArray *bytes);
gboolean mosaic_record_read(MosaicReader *reader, guint32 version, MosaicRecord *record);
/* The part of that which holds the heads. */
void mosaic_record_write_heads(const MosaicRecord *record, GByteArray *bytes);
void mosaic_record_read_heads(MosaicReader *reader, MosaicRecord *record);

/* Sets each record's `group`. */
void mosaic_records_group(GArray *records);
