#include "sources/archive-reader.h"

#include "config.h"
#include "platform/process.h"

#if MOSAIC_HAS_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>

/* Blocks start small after a jump, since a listing wants only the first bytes of each member. */
enum { FIRST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10 };

struct MosaicArchiveReader {
  struct archive *archive;
  MosaicPacked packed;
  guint64 base, position, length; /* libarchive sees the bytes from `base` on */
  gboolean has_ended, has_failed_to_read;
  MosaicTask *task;
  gsize block_bytes;
  guint8 *block;
};

static la_ssize_t read_block(struct archive *archive, void *data, const void **block) {
  MosaicArchiveReader *reader = data;
  gsize count = MIN(reader->block_bytes, reader->length - reader->position);
  if (!mosaic_task_continues(reader->task, NULL))
    return -1;
  if (reader->packed.bytes)
    *block = (const guint8 *)g_bytes_get_data(reader->packed.bytes, NULL) + reader->position;
  else if (mosaic_store_read_into(reader->packed.file, reader->position, count, reader->block))
    *block = reader->block;
  else
    reader->has_failed_to_read = TRUE;
  if (reader->has_failed_to_read)
    return -1;
  reader->position += count;
  reader->block_bytes = MIN(2 * reader->block_bytes, LARGEST_BLOCK);
  return (la_ssize_t)count;
}

static la_int64_t skip(struct archive *archive, void *data, la_int64_t wanted) {
  MosaicArchiveReader *reader = data;
  guint64 count = MIN((guint64)wanted, reader->length - reader->position);
  reader->position += count;
  reader->block_bytes = FIRST_BLOCK;
  return (la_int64_t)count;
}

static la_int64_t seek(struct archive *archive, void *data, la_int64_t offset, int whence) {
  MosaicArchiveReader *reader = data;
  guint64 position = (guint64)offset + (whence == SEEK_SET   ? 0
                                        : whence == SEEK_CUR ? reader->position
                                                             : reader->length);
  if (position > reader->length)
    return ARCHIVE_FATAL;
  reader->position = position;
  reader->block_bytes = FIRST_BLOCK;
  return (la_int64_t)position;
}

static MosaicArchiveReader *reader_new(MosaicPacked packed, guint64 start) {
  MosaicArchiveReader *reader = g_new0(MosaicArchiveReader, 1);
  reader->archive = archive_read_new();
  if (packed.bytes) {
    reader->packed.bytes = g_bytes_ref(packed.bytes);
    reader->length = g_bytes_get_size(packed.bytes);
  } else {
    reader->packed.file = mosaic_store_ref(packed.file);
    reader->length = packed.file->length;
    reader->block = g_malloc(LARGEST_BLOCK);
  }
  reader->base = reader->position = MIN(start, reader->length);
  reader->block_bytes = FIRST_BLOCK;
  return reader;
}

static MosaicArchiveReader *begin(MosaicArchiveReader *reader) {
  archive_read_set_callback_data(reader->archive, reader);
  archive_read_set_read_callback(reader->archive, read_block);
  archive_read_set_skip_callback(reader->archive, skip);
  if (archive_read_open1(reader->archive) == ARCHIVE_OK)
    return reader;
  mosaic_archive_reader_free(reader);
  return NULL;
}

MosaicArchiveReader *mosaic_archive_reader_open(MosaicPacked packed) {
  MosaicArchiveReader *reader = reader_new(packed, 0);
  archive_read_support_filter_gzip(reader->archive);
  archive_read_support_filter_bzip2(reader->archive);
  archive_read_support_filter_xz(reader->archive);
  archive_read_support_filter_zstd(reader->archive);
  archive_read_support_format_zip(reader->archive);
  archive_read_support_format_tar(reader->archive);
  archive_read_set_seek_callback(reader->archive, seek);
  return begin(reader);
}

MosaicArchiveReader *mosaic_archive_reader_open_at(MosaicPacked packed, MosaicArchiveKind kind, guint64 start) {
  MosaicArchiveReader *reader = reader_new(packed, start);
  /* Told the format, it takes the reader for streams, which searches on for the next header. */
  archive_read_set_format(reader->archive, kind == MOSAIC_ARCHIVE_ZIP ? ARCHIVE_FORMAT_ZIP : ARCHIVE_FORMAT_TAR);
  return begin(reader);
}

void mosaic_archive_reader_free(MosaicArchiveReader *reader) {
  archive_read_free(reader->archive);
  g_clear_pointer(&reader->packed.file, mosaic_store_unref);
  g_clear_pointer(&reader->packed.bytes, g_bytes_unref);
  g_free(reader->block);
  g_free(reader);
}

static MosaicSkipCause cause_of(struct archive_entry *header) {
  if (archive_entry_hardlink(header))
    return MOSAIC_SKIP_LINKED;
  if (archive_entry_filetype(header) != AE_IFREG)
    return MOSAIC_SKIP_SPECIAL;
  return archive_entry_is_encrypted(header) ? MOSAIC_SKIP_ENCRYPTED : MOSAIC_SKIP_NONE;
}

gboolean mosaic_archive_reader_next(MosaicArchiveReader *reader, MosaicArchiveEntry *entry, MosaicTask *task) {
  reader->task = task;
  struct archive_entry *header;
  /* libarchive gives names in the thread's encoding, and none if that cannot hold them. */
  gpointer usual = mosaic_thread_use_utf8();
  int status = archive_read_next_header(reader->archive, &header);
  gboolean found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
  reader->has_ended = status == ARCHIVE_EOF;
  if (found) {
    const char *name = archive_entry_pathname(header);
    guint64 from = archive_read_header_position(reader->archive), data = archive_filter_bytes(reader->archive, 0);
    *entry = (MosaicArchiveEntry){.name = name ? name : "",
                                  .is_folder = archive_entry_filetype(header) == AE_IFDIR,
                                  .cause = cause_of(header),
                                  .size = archive_entry_size_is_set(header) ? MAX(archive_entry_size(header), 0) : -1,
                                  .start = reader->base + (from < data ? from : 0),
                                  .data = reader->base + data};
  }
  mosaic_thread_restore_locale(usual);
  return found;
}

MosaicSkipCause mosaic_archive_reader_fault(const MosaicArchiveReader *reader) {
  if (reader->has_failed_to_read)
    return MOSAIC_SKIP_UNREADABLE;
  return reader->has_ended ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
}

MosaicArchiveKind mosaic_archive_reader_kind(const MosaicArchiveReader *reader) {
  if (archive_filter_code(reader->archive, 0) != ARCHIVE_FILTER_NONE)
    return MOSAIC_ARCHIVE_COMPRESSED_TAR;
  gboolean is_zip = (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
  return is_zip ? MOSAIC_ARCHIVE_ZIP : MOSAIC_ARCHIVE_TAR;
}

guint64 mosaic_archive_reader_progress(const MosaicArchiveReader *reader) {
  return reader->position;
}

gboolean mosaic_archive_reader_read(MosaicArchiveReader *reader, GByteArray *bytes, gsize most) {
  enum { STEP = 1 << 20 };
  for (la_ssize_t count = 1; count > 0 && bytes->len < most;) {
    guint held = bytes->len, wanted = MIN(most - held, STEP);
    g_byte_array_set_size(bytes, held + wanted);
    count = archive_read_data(reader->archive, bytes->data + held, wanted);
    g_byte_array_set_size(bytes, held + MAX(count, 0));
    if (count < 0)
      return FALSE;
  }
  return TRUE;
}

#else

MosaicArchiveReader *mosaic_archive_reader_open(MosaicPacked packed) {
  return NULL;
}

MosaicArchiveReader *mosaic_archive_reader_open_at(MosaicPacked packed, MosaicArchiveKind kind, guint64 start) {
  return NULL;
}

void mosaic_archive_reader_free(MosaicArchiveReader *reader) {}

gboolean mosaic_archive_reader_next(MosaicArchiveReader *reader, MosaicArchiveEntry *entry, MosaicTask *task) {
  return FALSE;
}

MosaicSkipCause mosaic_archive_reader_fault(const MosaicArchiveReader *reader) {
  return MOSAIC_SKIP_NEEDS_LIBARCHIVE;
}

MosaicArchiveKind mosaic_archive_reader_kind(const MosaicArchiveReader *reader) {
  return MOSAIC_ARCHIVE_ZIP;
}

guint64 mosaic_archive_reader_progress(const MosaicArchiveReader *reader) {
  return 0;
}

gboolean mosaic_archive_reader_read(MosaicArchiveReader *reader, GByteArray *bytes, gsize most) {
  return FALSE;
}

#endif
