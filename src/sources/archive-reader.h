/* One pass over a zip or tar file, through libarchive. For one thread at a time. */
#pragma once

#include "sources/skips.h"
#include "sources/store.h"

typedef struct MosaicArchiveReader MosaicArchiveReader;

typedef enum {
  MOSAIC_ARCHIVE_ZIP,
  MOSAIC_ARCHIVE_TAR,
  MOSAIC_ARCHIVE_COMPRESSED_TAR, /* it can only be read from its start */
} MosaicArchiveKind;

/* An archive's bytes: a file, or else a member of another archive. */
typedef struct {
  MosaicStore *file;
  GBytes *bytes;
} MosaicPacked;

typedef struct {
  const char *name; /* until the next entry */
  gboolean is_folder;
  MosaicSkipCause cause; /* why it has no bytes to read, if so */
  gint64 size;           /* −1: only reading it tells */
  guint64 start, data;   /* a place at or before its header, and that of its bytes */
} MosaicArchiveEntry;

/* These keep a reference to the bytes, and give NULL for what is no archive, or in a build without libarchive. */
MosaicArchiveReader *mosaic_archive_reader_open(MosaicPacked packed);
/* From an entry's `start` on, without reading a zip's directory. Not for a compressed tar. */
MosaicArchiveReader *mosaic_archive_reader_open_at(MosaicPacked packed, MosaicArchiveKind kind, guint64 start);
void mosaic_archive_reader_free(MosaicArchiveReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicArchiveReader, mosaic_archive_reader_free)

/* FALSE at the end, at a fault past which nothing can be found, or when the task is cancelled. The task also serves the
 * reading of this entry. */
gboolean mosaic_archive_reader_next(MosaicArchiveReader *reader, MosaicArchiveEntry *entry, MosaicTask *task);
/* Why it has not reached the end, if so. */
MosaicSkipCause mosaic_archive_reader_fault(const MosaicArchiveReader *reader);
/* Known once an entry has been found. */
MosaicArchiveKind mosaic_archive_reader_kind(const MosaicArchiveReader *reader);
/* How far into the packed bytes it has come. */
guint64 mosaic_archive_reader_progress(const MosaicArchiveReader *reader);

/* Appends the entry's next bytes, until `bytes` holds `most` or the entry ends. FALSE if it is damaged. */
gboolean mosaic_archive_reader_read(MosaicArchiveReader *reader, GByteArray *bytes, gsize most);
