/* Opens a `.mil`: from its index if it has our additions, else by decoding each photo. */
#include "library/mil.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "library/cropped-away.h"
#include "library/pixels.h"
#include "library/prepare.h"
#include "library/whereabouts.h"
#include "mosaic/i18n.h"

typedef struct {
  guint32 version, checksum;
  guint64 offset, length; /* of the index */
} Locator;

static gboolean read_locator(const MosaicStore *store, guint64 offset, Locator *locator) {
  guint8 bytes[MOSAIC_LOCATOR_BYTES];
  MosaicReader reader = {bytes, sizeof bytes, !mosaic_store_read_into(store, offset, sizeof bytes, bytes)};
  const guint8 *magic = mosaic_read_bytes(&reader, strlen(MOSAIC_ADDITIONS_MAGIC));
  locator->version = mosaic_read_u32(&reader);
  locator->offset = mosaic_read_u64(&reader);
  locator->length = mosaic_read_u64(&reader);
  locator->checksum = mosaic_read_u32(&reader);
  return !reader.failed && memcmp(magic, MOSAIC_ADDITIONS_MAGIC, strlen(MOSAIC_ADDITIONS_MAGIC)) == 0;
}

/* Whether the bytes after the last photo, however few, start as our additions do. */
static gboolean additions_follow(const MosaicMil *mil) {
  char start[sizeof MOSAIC_ADDITIONS_MAGIC] = {0};
  gsize length = MIN(mil->store->length - mil->end, sizeof start - 1);
  return length > 0 && mosaic_store_read_into(mil->store, mil->end, length, start) &&
         memcmp(start, MOSAIC_ADDITIONS_MAGIC, length) == 0;
}

/* Version 1 had absolute paths, and did not say which photos had been enlarged from their stored copies. */
static void upgrade_from_version_1(MosaicRecord *record) {
  const MosaicPhoto *photo = &record->photo;
  MosaicPart whole = record->parts[MOSAIC_PART_WHOLE];
  int due = MIN(record->parts[MOSAIC_PART_SQUARE].width, MIN(photo->width, photo->height));
  record->is_from_copy = whole.length > 0 && MIN(whole.width, whole.height) < due;
  if (photo->path && *photo->path != '/')
    mosaic_record_name(record, photo->name, NULL);
}

static gboolean read_records(MosaicLibrary *library, const MosaicMil *mil, guint32 version, MosaicReader *reader) {
  for (int photo = 0; photo < (int)mil->count; photo++) {
    g_array_set_size(library->records, photo + 1);
    MosaicRecord *record = mosaic_library_record(library, photo);
    if (!mosaic_record_read(reader, version, record))
      return FALSE;
    int leader = record->photo.group;
    if (leader > photo || mosaic_library_photo(library, leader)->group != leader ||
        record->parts[MOSAIC_PART_SQUARE].width != (int)mil->side)
      return FALSE;
    mosaic_record_place(record, mil->store, 0);
    if (version == 1)
      upgrade_from_version_1(record);
    else
      record->photo.has_only_its_crop = mosaic_is_partly_cropped_away(&record->photo);
  }
  return reader->left == 0;
}

static void recall_what_stays_here(MosaicLibrary *library, const MosaicMil *mil, Locator locator) {
  g_autofree char *edition = mosaic_mil_edition(locator.offset, locator.checksum);
  mosaic_whereabouts_recall(library, mil->store->path, edition);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (mosaic_library_photo(library, photo)->has_only_its_crop)
      mosaic_cropped_away_recall(library, mosaic_library_record(library, photo));
}

static gboolean read_index(MosaicLibrary *library, const MosaicMil *mil, Locator locator, GError **error) {
  if (locator.version < 1 || locator.version > MOSAIC_ADDITIONS_VERSION)
    return mosaic_mil_fail_as_unknown(mil, locator.version, error);
  g_autoptr(GBytes) index = mosaic_store_read(mil->store, locator.offset, locator.length);
  if (!index || mil->store->length - locator.offset - locator.length < MOSAIC_LOCATOR_BYTES)
    return mosaic_mil_fail_as_cut_short(mil, error);

  MosaicReader reader = mosaic_reader_of(index);
  reader.failed = mosaic_checksum(reader.next, reader.left) != locator.checksum;
  library->options.crop = mosaic_read_u8(&reader);
  gsize length = 0;
  const guint8 *folder = locator.version == 1 ? mosaic_read_blob(&reader, &length) : NULL;
  if (reader.failed || length > MOSAIC_MAX_NAME_BYTES || library->options.crop > MOSAIC_CROP_FACE ||
      !read_records(library, mil, locator.version, &reader))
    return mosaic_mil_fail_as_damaged(mil, error);

  if (locator.version == 1) {
    g_autofree char *old_folder = g_strndup((const char *)folder, length);
    mosaic_whereabouts_follow_move(library, old_folder, mil->store->path);
  } else {
    recall_what_stays_here(library, mil, locator);
  }
  return TRUE;
}

static gboolean read_last_locator(const MosaicMil *mil, Locator *locator) {
  return read_locator(mil->store, mil->store->length - MOSAIC_LOCATOR_BYTES, locator);
}

gboolean mosaic_mil_has_additions(const char *path) {
  g_auto(MosaicMil) mil = {0};
  Locator locator;
  return mosaic_mil_open(&mil, path, NULL) && read_last_locator(&mil, &locator);
}

gboolean mosaic_mil_list_from_index(MosaicMil *mil) {
  g_autoptr(MosaicLibrary) library = mosaic_library_new((MosaicLibraryOptions){0});
  Locator locator;
  if (!read_last_locator(mil, &locator) || !read_index(library, mil, locator, NULL))
    return FALSE;
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicRecord *record = mosaic_library_record(library, photo);
    MosaicPart square = record->parts[MOSAIC_PART_SQUARE];
    MosaicMilEntry entry = {square.offset, square.length,   g_strdup(record->photo.name),
                            TRUE,          square.checksum, record->parts[MOSAIC_PART_SQUARE_MASK]};
    g_array_append_val(mil->entries, entry);
  }
  return TRUE;
}

typedef struct {
  MosaicLibrary *library;
  const MosaicMil *mil;
  MosaicTask *task;
} Adoption;

static gboolean adopt_photo(gint64 index, int worker, gpointer data, GError **error) {
  const Adoption *adoption = data;
  const MosaicMil *mil = adoption->mil;
  const MosaicMilEntry *entry = &g_array_index(mil->entries, MosaicMilEntry, index);
  g_autoptr(GBytes) bytes = NULL;
  g_autoptr(MosaicPicture) picture = mosaic_mil_picture(mil, entry, &bytes);
  guint64 id;
  if (!picture || !mosaic_store_hash(mil->store, entry->offset, entry->length, NULL, &id))
    return mosaic_mil_fail_as_damaged(mil, error);

  g_auto(MosaicPrepared) prepared = {0};
  int width = picture->width, height = picture->height;
  if (width == height && picture->bands == 3) {
    guint32 checksum = mosaic_checksum(g_bytes_get_data(bytes, NULL), entry->length);
    MosaicPart square = {mil->store, entry->offset, entry->length, checksum, width, height};
    mosaic_prepare_stored(picture, square, &prepared);
    prepared.record.square_is_raw = mil->is_raw;
  } else {
    g_auto(MosaicDecoded) decoded = {mosaic_picture_as_rgb(picture), width, height, .lossless = TRUE,
                                     .mask = mosaic_picture_mask(picture)};
    mosaic_prepare(&decoded, (MosaicStyle){.side = MIN(width, height), .crop = MOSAIC_CROP_CENTRE}, &prepared);
  }
  prepared.record.photo.id = id;
  mosaic_record_name(&prepared.record, entry->name, NULL);
  mosaic_task_advance(adoption->task, 1);
  MosaicLibrary *library = adoption->library;
  return mosaic_prepared_keep(&prepared, library->scratch, mosaic_library_record(library, (int)index), error);
}

static gboolean adopt_photos(MosaicLibrary *library, const MosaicMil *mil, MosaicTask *task, GError **error) {
  Adoption adoption = {library, mil, task};
  library->options.crop = MOSAIC_CROP_CENTRE;
  g_array_set_size(library->records, mil->count);
  mosaic_task_begin(task, _("Preparing photos"), mil->count);
  if (!mosaic_library_need_scratch(library, error) ||
      !mosaic_parallel_for(task, mil->count, adopt_photo, &adoption, error))
    return FALSE;
  mosaic_records_group(library->records);
  return TRUE;
}

gboolean mosaic_mil_read(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error) {
  g_auto(MosaicMil) mil = {0};
  if (!mosaic_mil_open(&mil, path, error) || !mosaic_check_photo_count(mil.count, path, error))
    return FALSE;
  g_autofree char *name = mosaic_printable(path);
  if (mil.side == 0 || mil.side > MOSAIC_MAX_LIBRARY_SIDE)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("The photos in “%s” are %u pixels wide, and the limit is 1 to %d. “mosaic library extract” "
                         "saves the photos that are whole."),
                       name, mil.side, MOSAIC_MAX_LIBRARY_SIDE);
  library->options.side = (int)mil.side;

  Locator locator;
  if (read_last_locator(&mil, &locator))
    return read_index(library, &mil, locator, error);
  if (!mosaic_mil_walk(&mil, task, error))
    return FALSE;
  if (!additions_follow(&mil))
    return adopt_photos(library, &mil, task, error);
  return read_locator(mil.store, mil.end, &locator) ? read_index(library, &mil, locator, error)
                                                    : mosaic_mil_fail_as_cut_short(&mil, error);
}
