/* Changed libraries, made from others. */
#include "library/library-private.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "image/heads.h"
#include "library/crop.h"
#include "library/parts.h"
#include "library/prepare.h"

MosaicLibrary *mosaic_library_add(const MosaicLibrary *library, const char *const *paths, MosaicTask *task,
                                  GError **error) {
  g_autoptr(MosaicLibrary) larger = mosaic_library_copy(library);
  if (!mosaic_library_import(larger, paths, task, error))
    return NULL;
  gboolean found = larger->records->len > library->records->len;
  for (guint i = library->skips->len; i < larger->skips->len; i++)
    found |= g_array_index(larger->skips, MosaicSkip, i).cause == MOSAIC_SKIP_COPY;
  return found || mosaic_fail_as_photoless(paths, error) ? g_steal_pointer(&larger) : NULL;
}

MosaicLibrary *mosaic_library_remove(const MosaicLibrary *library, const int *photos, int count, GError **error) {
  g_autofree gboolean *removed = g_new0(gboolean, library->records->len);
  for (int i = 0; i < count; i++)
    removed[photos[i]] = TRUE;
  g_autoptr(MosaicLibrary) smaller = mosaic_library_copy(library);
  g_array_set_size(smaller->records, 0);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (!removed[photo]) {
      MosaicRecord record = mosaic_record_copy(mosaic_library_record(library, photo));
      g_array_append_val(smaller->records, record);
    }
  if (smaller->records->len == 0) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, _("That would leave the library with no photos. Keep at least one."));
    return NULL;
  }
  mosaic_records_group(smaller->records);
  return g_steal_pointer(&smaller);
}

MosaicLibrary *mosaic_library_clear(const MosaicLibrary *library) {
  return mosaic_library_new(library->options);
}

MosaicLibrary *mosaic_library_keeping_copies(const MosaicLibrary *library, gboolean keep_copies) {
  MosaicLibrary *changed = mosaic_library_copy(library);
  changed->options.keep_copies = keep_copies;
  return changed;
}

/* The most that the library itself holds of a photo. */
static gboolean decode_stored(const MosaicRecord *record, MosaicDecoded *decoded, GError **error) {
  MosaicPartKind kind = mosaic_record_fullest_part(record);
  g_autoptr(GBytes) bytes = mosaic_part_bytes(record, kind, error);
  if (!bytes)
    return FALSE;
  *decoded = (MosaicDecoded){.picture = mosaic_part_picture(record, kind, 1, NULL, error),
                             .width = record->photo.width,
                             .height = record->photo.height,
                             .lossless = !mosaic_payload_is_jpeg(bytes),
                             .encoded = record->square_is_raw ? NULL : g_steal_pointer(&bytes)};
  return decoded->picture != NULL;
}

static gboolean prepare_again(MosaicLibrary *library, int photo, MosaicStyle style, MosaicTask *task, GError **error) {
  MosaicRecord *record = mosaic_library_record(library, photo);
  g_auto(MosaicDecoded) decoded = {0};
  if (!mosaic_decode_original(record, mosaic_style_short_side(style), task, &decoded)) {
    if (!mosaic_task_continues(task, error) || !decode_stored(record, &decoded, error))
      return FALSE;
    mosaic_library_warn_of_gone(library, &record->photo, task);
    style.heads_of = &record->photo;
  }
  if (!mosaic_can_find_heads())
    style.heads_of = &record->photo;
  decoded.id = record->photo.id;
  g_auto(MosaicPrepared) prepared = {0};
  mosaic_prepare(&decoded, style, &prepared);
  mosaic_record_name(&prepared.record, record->photo.name, record->photo.path);
  /* It is the same photo as before. */
  prepared.record.photo.group = record->photo.group;
  prepared.record.photo.fingerprint = record->photo.fingerprint;
  mosaic_record_clear(record);
  return mosaic_prepared_keep(&prepared, library->scratch, record, error);
}

typedef struct {
  MosaicLibrary *library;
  gboolean recrop; /* in the library's crop mode */
  GArray *photos;
  MosaicTask *task;
} Restyling;

static gboolean needs_new_crop(const Restyling *restyling, const MosaicRecord *record) {
  return restyling->recrop && !record->photo.cropped_by_hand && record->crop_mode != restyling->library->options.crop;
}

static gboolean restyle_one(gint64 index, int worker, gpointer data, GError **error) {
  Restyling *restyling = data;
  int photo = g_array_index(restyling->photos, int, index);
  const MosaicRecord *record = mosaic_library_record(restyling->library, photo);
  MosaicLibraryOptions options = restyling->library->options;
  MosaicStyle style = needs_new_crop(restyling, record)
                          ? (MosaicStyle){.side = options.side, .crop = options.crop}
                          : (MosaicStyle){.side = options.side, .crop = record->crop_mode, .keep = &record->photo};
  gboolean prepared = prepare_again(restyling->library, photo, style, restyling->task, error);
  mosaic_task_advance(restyling->task, 1);
  return prepared;
}

static gboolean restyle(MosaicLibrary *library, gboolean recrop, MosaicTask *task, GError **error) {
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  Restyling restyling = {library, recrop, photos, task};
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicRecord *record = mosaic_library_record(library, photo);
    if (needs_new_crop(&restyling, record) || record->square_is_raw ||
        record->parts[MOSAIC_PART_SQUARE].width != library->options.side)
      g_array_append_val(photos, photo);
  }
  if (photos->len == 0)
    return TRUE;
  mosaic_task_begin(task, _("Preparing photos"), photos->len);
  return mosaic_library_need_scratch(library, error) &&
         mosaic_parallel_for(task, photos->len, restyle_one, &restyling, error);
}

gboolean mosaic_library_conform(MosaicLibrary *library, MosaicTask *task, GError **error) {
  return restyle(library, FALSE, task, error);
}

MosaicLibrary *mosaic_library_restyle(const MosaicLibrary *library, int side, MosaicCropMode crop, MosaicTask *task,
                                      GError **error) {
  g_autoptr(MosaicLibrary) changed = mosaic_library_copy(library);
  if (side > 0)
    changed->options.side = side;
  changed->options.crop = crop;
  if (crop != library->options.crop && crop == MOSAIC_CROP_FACE)
    mosaic_warn_if_heads_cannot_be_found(task);
  return restyle(changed, TRUE, task, error) ? g_steal_pointer(&changed) : NULL;
}

MosaicLibrary *mosaic_library_crop(const MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                   GError **error) {
  g_autoptr(MosaicLibrary) changed = mosaic_library_copy(library);
  MosaicPhoto by_hand = *mosaic_library_photo(library, photo);
  if (area) {
    by_hand.crop = mosaic_crop_square_in(&by_hand, *area);
    by_hand.cropped_by_hand = TRUE;
    /* What the user chose takes the place of the faces, as the part that every variant keeps. */
    by_hand.faces = by_hand.crop;
  }
  MosaicStyle style = {.side = library->options.side, .crop = library->options.crop, .keep = area ? &by_hand : NULL};
  gboolean cropped = mosaic_library_need_scratch(changed, error) && prepare_again(changed, photo, style, task, error);
  return cropped ? g_steal_pointer(&changed) : NULL;
}
