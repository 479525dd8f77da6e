#include "library/mil.h"

#include "base/i18n.h"
#include "base/output-file.h"
#include "library/library-private.h"
#include "library/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 20 };

typedef struct {
  MosaicLibrary *library; /* a copy: its offsets become those in the new file */
  MosaicOutputFile *file;
  GByteArray *buffer;
  guint64 flushed;
  MosaicTask *task;
} Writer;

static guint64 position(const Writer *writer) {
  return writer->flushed + writer->buffer->len;
}

static gboolean flush(Writer *writer, GError **error) {
  if (!mosaic_task_continues(writer->task, error) ||
      !mosaic_output_file_write(writer->file, writer->buffer->data, writer->buffer->len, error))
    return FALSE;
  /* The disk starts now, so that little is left to wait for at the end, when cancelling no longer helps. */
  sync_file_range(mosaic_output_file_descriptor(writer->file), (off_t)writer->flushed, writer->buffer->len,
                  SYNC_FILE_RANGE_WRITE);
  writer->flushed += writer->buffer->len;
  g_byte_array_set_size(writer->buffer, 0);
  return TRUE;
}

/* One kind of part of every photo, so that matching reads one stretch of the file. */
static gboolean write_parts(Writer *writer, MosaicPartKind kind, GError **error) {
  for (int photo = 0; photo < mosaic_library_count(writer->library); photo++) {
    MosaicRecord *record = mosaic_library_record(writer->library, photo);
    MosaicPart *part = &record->parts[kind];
    g_autoptr(GBytes) bytes = part->length ? mosaic_part_bytes(record, kind, error) : g_bytes_new(NULL, 0);
    if (!bytes)
      return FALSE;
    if (kind == MOSAIC_PART_SQUARE)
      mosaic_write_u32(writer->buffer, part->length);
    part->offset = position(writer);
    g_byte_array_append(writer->buffer, g_bytes_get_data(bytes, NULL), part->length);
    if (kind == MOSAIC_PART_SQUARE)
      mosaic_write_string(writer->buffer, record->photo.name);
    mosaic_task_advance(writer->task, 1);
    if (writer->buffer->len >= BUFFER_BYTES && !flush(writer, error))
      return FALSE;
  }
  return TRUE;
}

static void write_index_and_locator(Writer *writer, const char *path) {
  GByteArray *buffer = writer->buffer;
  guint start = buffer->len;
  guint64 offset = position(writer);
  g_autofree char *folder = mosaic_mil_folder(path);
  mosaic_write_u8(buffer, writer->library->options.crop);
  mosaic_write_blob(buffer, folder, strlen(folder));
  for (int photo = 0; photo < mosaic_library_count(writer->library); photo++)
    mosaic_record_write(mosaic_library_record(writer->library, photo), buffer);

  guint length = buffer->len - start;
  g_byte_array_append(buffer, (const guint8 *)MOSAIC_ADDITIONS_MAGIC, strlen(MOSAIC_ADDITIONS_MAGIC));
  mosaic_write_u32(buffer, MOSAIC_ADDITIONS_VERSION);
  mosaic_write_u64(buffer, offset);
  mosaic_write_u64(buffer, length);
  mosaic_write_u32(buffer, mosaic_checksum(buffer->data + start, length));
}

static gboolean write_additions(Writer *writer, const char *path, GError **error) {
  guint8 locator[MOSAIC_LOCATOR_BYTES] = {0};
  guint64 start = position(writer);
  g_byte_array_append(writer->buffer, locator, sizeof locator);
  for (int kind = MOSAIC_PART_SQUARE + 1; kind < MOSAIC_PART_COUNT; kind++)
    if (!write_parts(writer, kind, error))
      return FALSE;
  write_index_and_locator(writer, path);
  memcpy(locator, writer->buffer->data + writer->buffer->len - sizeof locator, sizeof locator);
  if (!flush(writer, error))
    return FALSE;
  if (lseek(mosaic_output_file_descriptor(writer->file), (off_t)start, SEEK_SET) < 0)
    return mosaic_fail_to_write(path, errno, error);
  return mosaic_output_file_write(writer->file, locator, sizeof locator, error);
}

gboolean mosaic_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  g_autoptr(MosaicLibrary) copy = mosaic_library_copy(library);
  if (!file || !mosaic_library_conform(copy, task, error))
    return FALSE;
  g_autoptr(GByteArray) buffer = g_byte_array_new();
  Writer writer = {copy, file, buffer, 0, task};
  mosaic_task_begin(task, _("Saving the library"), (gint64)MOSAIC_PART_COUNT * mosaic_library_count(copy));
  mosaic_write_u32(buffer, MOSAIC_MIL_MAGIC);
  mosaic_write_u32(buffer, MOSAIC_MIL_VERSION);
  mosaic_write_u32(buffer, copy->options.side);
  mosaic_write_u32(buffer, mosaic_library_count(copy));
  return write_parts(&writer, MOSAIC_PART_SQUARE, error) && write_additions(&writer, path, error) &&
         mosaic_output_file_commit(file, error);
}
