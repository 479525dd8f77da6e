/* Libraries whose photos are prepared again, at another size or with another crop. */
#include "library/library-private.h"

#include "image/area.h"
#include "library/crop.h"
#include "library/cropped-away.h"
#include "library/draw.h"
#include "library/parts.h"
#include "library/pixels.h"
#include "library/prepare.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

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
  if (!decoded->picture || !record->photo.is_cut_out)
    return decoded->picture != NULL;
  decoded->mask = mosaic_part_picture(record, mosaic_part_mask(kind), 1, NULL, error);
  return decoded->mask != NULL;
}

/* It is the same photo as before. */
static gboolean replace_record(MosaicLibrary *library, MosaicRecord *record, MosaicPrepared *prepared, GError **error) {
  mosaic_record_name(&prepared->record, record->photo.name, record->photo.path);
  prepared->record.photo.id = record->photo.id;
  prepared->record.photo.details = record->photo.details;
  prepared->record.photo.is_left_out = record->photo.is_left_out;
  prepared->record.photo.group = record->photo.group;
  prepared->record.photo.fingerprint = record->photo.fingerprint;
  mosaic_record_clear(record);
  return mosaic_prepared_keep(prepared, library->scratch, record, error);
}

/* `stored` is the square, and all that there is. It is prepared as a photo of its own, and put back in its place. */
static gboolean prepare_within_crop(MosaicLibrary *library, MosaicRecord *record, const MosaicDecoded *stored,
                                    MosaicStyle style, GError **error) {
  const double nearly_all = 1 - 1e-9;
  MosaicArea old = record->photo.crop, crop = style.keep ? style.keep->crop : MOSAIC_WHOLE_AREA;
  if (mosaic_area_size(mosaic_area_overlap(old, crop)) < nearly_all * mosaic_area_size(crop)) {
    g_autofree char *name = mosaic_printable(record->photo.name);
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("The library holds only the crop of “%s”, and the rest needs its original. Show the library "
                         "where that is with “mosaic library locate”."),
                       name);
  }
  MosaicPhoto inner = {.crop = {(crop.x - old.x) / old.width, (crop.y - old.y) / old.height, crop.width / old.width,
                                crop.height / old.height},
                       .cropped_by_hand = TRUE};
  style.keep = &inner;
  g_auto(MosaicPrepared) prepared = {0};
  mosaic_prepare(stored, style, &prepared);
  prepared.record.photo.crop = prepared.record.photo.faces = crop;
  prepared.record.is_from_copy = TRUE;
  if (!record->photo.knows_heads)
    mosaic_record_forget_heads(&prepared.record);
  MosaicPart overview = record->parts[MOSAIC_PART_OVERVIEW];
  prepared.record.parts[MOSAIC_PART_OVERVIEW] = overview;
  mosaic_store_ref(overview.store);
  return replace_record(library, record, &prepared, error) && mosaic_cropped_away_remove(library, record, error);
}

static gboolean prepare_from_copy(MosaicLibrary *library, MosaicRecord *record, MosaicStyle style, MosaicTask *task,
                                  GError **error) {
  g_auto(MosaicDecoded) stored = {0};
  if (!decode_stored(record, &stored, error))
    return FALSE;
  style.heads_of = &record->photo;
  /* A photo from Mosaic Magnifique never had more than its square. */
  if (record->photo.path || stored.picture->width < record->photo.width)
    mosaic_library_warn_of_gone(library, &record->photo, task);
  if (record->photo.has_only_its_crop)
    return prepare_within_crop(library, record, &stored, style, error);
  g_auto(MosaicPrepared) prepared = {0};
  mosaic_prepare(&stored, style, &prepared);
  prepared.record.is_from_copy = TRUE;
  return replace_record(library, record, &prepared, error);
}

/* Without its original, a photo that does not have to change stays as it is. */
static gboolean prepare_again(MosaicLibrary *library, int photo, MosaicStyle style, gboolean must_change,
                              MosaicTask *task, GError **error) {
  MosaicRecord *record = mosaic_library_record(library, photo);
  g_auto(MosaicDecoded) decoded = {0};
  if (!mosaic_decode_original(record, mosaic_style_short_side(style), task, &decoded))
    return mosaic_task_continues(task, error) &&
           (!must_change || prepare_from_copy(library, record, style, task, error));
  if (!mosaic_can_find_heads())
    style.heads_of = &record->photo;
  g_auto(MosaicPrepared) prepared = {0};
  mosaic_prepare(&decoded, style, &prepared);
  return replace_record(library, record, &prepared, error);
}

/* Each does what the one before does, and more. */
typedef enum { CONFORM, RESTORE, RECROP } Aim;

typedef struct {
  MosaicLibrary *library;
  Aim aim;
  GArray *photos;
  MosaicTask *task;
} Restyling;

static gboolean needs_new_crop(const Restyling *restyling, const MosaicRecord *record) {
  return restyling->aim == RECROP && !record->photo.cropped_by_hand &&
         record->crop_mode != restyling->library->options.crop;
}

static gboolean has_to_change(const Restyling *restyling, const MosaicRecord *record) {
  return needs_new_crop(restyling, record) || record->square_is_raw ||
         record->parts[MOSAIC_PART_SQUARE].width != restyling->library->options.side;
}

static gboolean would_gain_from_its_original(const MosaicRecord *record) {
  return record->photo.path && (record->is_from_copy || record->photo.has_only_its_crop);
}

static gboolean restyle_one(gint64 index, int worker, gpointer data, GError **error) {
  Restyling *restyling = data;
  int photo = g_array_index(restyling->photos, int, index);
  const MosaicRecord *record = mosaic_library_record(restyling->library, photo);
  MosaicLibraryOptions options = restyling->library->options;
  MosaicStyle style = needs_new_crop(restyling, record)
                          ? (MosaicStyle){.side = options.side, .crop = options.crop}
                          : (MosaicStyle){.side = options.side, .crop = record->crop_mode, .keep = &record->photo};
  gboolean prepared =
      prepare_again(restyling->library, photo, style, has_to_change(restyling, record), restyling->task, error);
  mosaic_task_advance(restyling->task, 1);
  return prepared;
}

static gboolean restyle(MosaicLibrary *library, Aim aim, MosaicTask *task, GError **error) {
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  Restyling restyling = {library, aim, photos, task};
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicRecord *record = mosaic_library_record(library, photo);
    if (has_to_change(&restyling, record) || (aim >= RESTORE && would_gain_from_its_original(record)))
      g_array_append_val(photos, photo);
  }
  if (photos->len == 0)
    return TRUE;
  return mosaic_library_need_scratch(library, error) &&
         mosaic_library_for_originals(library, photos, _("Preparing photos"), restyle_one, &restyling, task, error);
}

gboolean mosaic_library_conform(MosaicLibrary *library, MosaicTask *task, GError **error) {
  return restyle(library, CONFORM, task, error);
}

gboolean mosaic_library_restore(MosaicLibrary *library, MosaicTask *task, GError **error) {
  return restyle(library, RESTORE, task, error);
}

MosaicLibrary *mosaic_library_restyle(const MosaicLibrary *library, int side, MosaicCropMode crop, MosaicTask *task,
                                      GError **error) {
  g_autoptr(MosaicLibrary) changed = mosaic_library_copy(library);
  if (side > 0)
    changed->options.side = side;
  changed->options.crop = crop;
  if (crop != library->options.crop && crop == MOSAIC_CROP_FACE)
    mosaic_warn_if_heads_cannot_be_found(task);
  return restyle(changed, RECROP, task, error) ? g_steal_pointer(&changed) : NULL;
}

gboolean mosaic_library_set_crop(MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                 GError **error) {
  MosaicPhoto by_hand = *mosaic_library_photo(library, photo);
  if (area) {
    by_hand.crop = mosaic_crop_square_in(&by_hand, *area);
    by_hand.cropped_by_hand = TRUE;
    /* What the user chose takes the place of the faces, as the part that every variant keeps. */
    by_hand.faces = by_hand.crop;
  }
  MosaicStyle style = {.side = library->options.side, .crop = library->options.crop, .keep = area ? &by_hand : NULL};
  return mosaic_library_need_scratch(library, error) && prepare_again(library, photo, style, TRUE, task, error);
}

MosaicLibrary *mosaic_library_crop(const MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                   GError **error) {
  g_autoptr(MosaicLibrary) changed = mosaic_library_copy(library);
  return mosaic_library_set_crop(changed, photo, area, task, error) ? g_steal_pointer(&changed) : NULL;
}
