#include "library/mil.h"

#include "base/output-file.h"
#include "library/cropped-away.h"
#include "library/parts.h"
#include "library/whereabouts.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <unistd.h>

enum { BUFFER_BYTES = 1 << 20 };

typedef struct {
  MosaicLibrary *library; /* a copy: its offsets become those in the new file */
  MosaicOutputFile *file;
  GByteArray *buffer;
  guint64 flushed;
  guint64 index_offset;
  guint32 index_checksum;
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
  mosaic_start_flush(mosaic_output_file_descriptor(writer->file));
  writer->flushed += writer->buffer->len;
  g_byte_array_set_size(writer->buffer, 0);
  return TRUE;
}

/* One kind of part of every photo, so that matching reads one stretch of the file. */
static gboolean write_parts(Writer *writer, MosaicPartKind kind, GError **error) {
  for (int photo = 0; photo < mosaic_library_count(writer->library); photo++) {
    MosaicRecord *record = mosaic_library_record(writer->library, photo);
    MosaicPart *part = &record->parts[kind];
    g_autoptr(GBytes) bytes = mosaic_part_bytes(record, kind, error);
    if (!bytes)
      return FALSE;
    if (kind == MOSAIC_PART_SQUARE)
      mosaic_write_u32(writer->buffer, part->length);
    part->offset = position(writer);
    g_byte_array_append(writer->buffer, g_bytes_get_data(bytes, NULL), part->length);
    if (kind == MOSAIC_PART_SQUARE)
      mosaic_write_string(writer->buffer, mosaic_file_name_of(record->photo.name));
    mosaic_task_advance(writer->task, 1);
    if (writer->buffer->len >= BUFFER_BYTES && !flush(writer, error))
      return FALSE;
  }
  return TRUE;
}

static void write_index_and_locator(Writer *writer) {
  GByteArray *buffer = writer->buffer;
  guint start = buffer->len;
  writer->index_offset = position(writer);
  mosaic_write_u8(buffer, writer->library->options.crop);
  for (int photo = 0; photo < mosaic_library_count(writer->library); photo++)
    mosaic_record_write(mosaic_library_record(writer->library, photo), buffer);

  guint length = buffer->len - start;
  writer->index_checksum = mosaic_checksum(buffer->data + start, length);
  g_byte_array_append(buffer, (const guint8 *)MOSAIC_ADDITIONS_MAGIC, strlen(MOSAIC_ADDITIONS_MAGIC));
  mosaic_write_u32(buffer, MOSAIC_ADDITIONS_VERSION);
  mosaic_write_u64(buffer, writer->index_offset);
  mosaic_write_u64(buffer, length);
  mosaic_write_u32(buffer, writer->index_checksum);
}

static gboolean write_additions(Writer *writer, const char *path, GError **error) {
  guint8 locator[MOSAIC_LOCATOR_BYTES] = {0};
  guint64 start = position(writer);
  g_byte_array_append(writer->buffer, locator, sizeof locator);
  for (int kind = MOSAIC_PART_SQUARE + 1; kind < MOSAIC_PART_COUNT; kind++)
    if (!write_parts(writer, kind, error))
      return FALSE;
  mosaic_whereabouts_conceal(writer->library, path);
  write_index_and_locator(writer);
  memcpy(locator, writer->buffer->data + writer->buffer->len - sizeof locator, sizeof locator);
  if (!flush(writer, error))
    return FALSE;
  if (lseek(mosaic_output_file_descriptor(writer->file), (off_t)start, SEEK_SET) < 0)
    return mosaic_fail_to_write(path, errno, error);
  return mosaic_output_file_write(writer->file, locator, sizeof locator, error);
}

static gboolean write_library(Writer *writer, const char *path, GError **error) {
  int count = mosaic_library_count(writer->library);
  mosaic_task_begin(writer->task, _("Saving the library"), (gint64)MOSAIC_PART_COUNT * count);
  mosaic_write_u32(writer->buffer, MOSAIC_MIL_MAGIC);
  mosaic_write_u32(writer->buffer, MOSAIC_MIL_VERSION);
  mosaic_write_u32(writer->buffer, writer->library->options.side);
  mosaic_write_u32(writer->buffer, count);
  return write_parts(writer, MOSAIC_PART_SQUARE, error) && write_additions(writer, path, error);
}

static gboolean shows_what_was_cropped_away(const MosaicPhoto *photo) {
  return mosaic_is_partly_cropped_away(photo) && !photo->has_only_its_crop;
}

static MosaicLibrary *without_what_was_cropped_away(const MosaicLibrary *library, GError **error) {
  g_autoptr(MosaicLibrary) copy = mosaic_library_copy(library);
  for (int photo = 0; photo < mosaic_library_count(copy); photo++) {
    MosaicRecord *record = mosaic_library_record(copy, photo);
    if (shows_what_was_cropped_away(&record->photo) && !mosaic_cropped_away_remove(copy, record, error))
      return NULL;
  }
  return g_steal_pointer(&copy);
}

/* A user with no state folder can still make a library, unless that would lose the last copy of part of a photo. */
static gboolean remember_the_rest(const MosaicLibrary *library, const Writer *writer, const char *path,
                                  GError **error) {
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicRecord *record = mosaic_library_record(library, photo);
    if (!shows_what_was_cropped_away(&record->photo))
      continue;
    gboolean has_original = record->photo.path && g_file_test(record->photo.path, G_FILE_TEST_IS_REGULAR);
    if (!mosaic_cropped_away_remember(record, has_original ? NULL : error) && !has_original) {
      g_prefix_error(error, _("What a crop by hand removed is kept in the state folder, XDG_STATE_HOME. "));
      return FALSE;
    }
  }
  g_autofree char *edition = mosaic_mil_edition(writer->index_offset, writer->index_checksum);
  g_autoptr(GError) failure = NULL;
  if (!mosaic_whereabouts_remember(library, path, edition, &failure))
    mosaic_task_notify(writer->task, MOSAIC_NOTICE_WARNING,
                       /* Translators: the %s is a whole message, such as "Cannot write …". */
                       _("The library may not find its originals, whose places are kept in the state folder, "
                         "XDG_STATE_HOME. %s"),
                       failure->message);
  return TRUE;
}

gboolean mosaic_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  g_autoptr(MosaicLibrary) conforming = mosaic_library_copy(library);
  if (!file || !mosaic_library_conform(conforming, task, error))
    return FALSE;
  g_autoptr(MosaicLibrary) written = without_what_was_cropped_away(conforming, error);
  g_autoptr(GByteArray) buffer = g_byte_array_new();
  Writer writer = {.library = written, .file = file, .buffer = buffer, .task = task};
  return written && write_library(&writer, path, error) && remember_the_rest(conforming, &writer, path, error) &&
         mosaic_output_file_commit(file, error);
}
