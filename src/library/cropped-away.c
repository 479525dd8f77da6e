#include "library/cropped-away.h"

#include "library/parts.h"
#include "sources/state.h"

/* The state file holds a record, and then the bytes of these parts of it. */
static const MosaicPartKind showing_all[] = {MOSAIC_PART_OVERVIEW, MOSAIC_PART_WHOLE, MOSAIC_PART_WHOLE_MASK};

gboolean mosaic_is_partly_cropped_away(const MosaicPhoto *photo) {
  return photo->cropped_by_hand && (photo->crop.width < 1 || photo->crop.height < 1);
}

static char *state_file(const MosaicRecord *record) {
  g_autofree char *name =
      g_strdup_printf("%016" G_GINT64_MODIFIER "x-%08x", record->photo.id, record->parts[MOSAIC_PART_SQUARE].checksum);
  return mosaic_state_path("cropped-away", name, NULL);
}

gboolean mosaic_cropped_away_remember(const MosaicRecord *record, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  MosaicRecord described = *record;
  described.photo.name = described.photo.path = NULL;
  for (int kind = 0; kind < MOSAIC_PART_COUNT; kind++)
    described.parts[kind].offset = 0;
  mosaic_record_write(&described, bytes);
  for (gsize i = 0; i < G_N_ELEMENTS(showing_all); i++) {
    g_autoptr(GBytes) part = mosaic_part_bytes(record, showing_all[i], error);
    if (!part)
      return FALSE;
    g_byte_array_append(bytes, g_bytes_get_data(part, NULL), g_bytes_get_size(part));
  }
  g_autofree char *file = state_file(record);
  g_autoptr(GBytes) kept = mosaic_state_read(file), wanted = g_bytes_new_static(bytes->data, bytes->len);
  return (kept && g_bytes_equal(kept, wanted)) || mosaic_state_write(file, bytes, error);
}

static gboolean replace_part(MosaicLibrary *library, MosaicPart *part, MosaicPart replacement, const guint8 *bytes,
                             GError **error) {
  if (!mosaic_library_need_scratch(library, error) ||
      !mosaic_store_append(library->scratch, bytes, replacement.length, &replacement.offset, error))
    return FALSE;
  replacement.store = mosaic_store_ref(library->scratch);
  g_clear_pointer(&part->store, mosaic_store_unref);
  *part = replacement;
  return TRUE;
}

/* The preview in its place, with its edges drawn out: matching averages a little across the crop's edge. */
static void paint_overview(const MosaicPicture *preview, MosaicArea crop, MosaicPicture *overview) {
  double width = MIN(preview->width / crop.width / overview->width, preview->width);
  double height = MIN(preview->height / crop.height / overview->height, preview->height);
  for (int y = 0; y < overview->height; y++)
    for (int x = 0; x < overview->width; x++) {
      double left = ((double)x / overview->width - crop.x) / crop.width * preview->width;
      double top = ((double)y / overview->height - crop.y) / crop.height * preview->height;
      MosaicArea area = {CLAMP(left, 0, preview->width - width), CLAMP(top, 0, preview->height - height), width,
                         height};
      mosaic_picture_average(preview, area, &(MosaicPicture){1, 1, 3, mosaic_picture_at(overview, x, y)});
    }
}

gboolean mosaic_cropped_away_remove(MosaicLibrary *library, MosaicRecord *record, GError **error) {
  g_autoptr(MosaicPicture) preview = mosaic_part_picture(record, MOSAIC_PART_PREVIEW, 1, NULL, error);
  if (!preview)
    return FALSE;
  MosaicPart painted = record->parts[MOSAIC_PART_OVERVIEW];
  g_autoptr(MosaicPicture) overview = mosaic_picture_new(painted.width, painted.height, 3);
  paint_overview(preview, record->photo.crop, overview);
  painted.checksum = mosaic_checksum(overview->pixels, painted.length);
  record->photo.has_only_its_crop = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(showing_all); i++) {
    MosaicPart replacement = showing_all[i] == MOSAIC_PART_OVERVIEW ? painted : (MosaicPart){0};
    if (!replace_part(library, &record->parts[showing_all[i]], replacement, overview->pixels, error))
      return FALSE;
  }
  return TRUE;
}

void mosaic_cropped_away_recall(MosaicLibrary *library, MosaicRecord *record) {
  g_autofree char *file = state_file(record);
  g_autoptr(GBytes) bytes = mosaic_state_read(file);
  if (!bytes)
    return;
  MosaicReader reader = mosaic_reader_of(bytes);
  g_auto(MosaicRecord) kept = {0};
  g_auto(MosaicRecord) whole = mosaic_record_copy(record);
  if (!mosaic_record_read(&reader, MOSAIC_ADDITIONS_VERSION, &kept) ||
      kept.photo.is_cut_out != record->photo.is_cut_out)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(showing_all); i++) {
    MosaicPart part = kept.parts[showing_all[i]];
    const guint8 *picture = mosaic_read_bytes(&reader, part.length);
    if (!picture || !replace_part(library, &whole.parts[showing_all[i]], part, picture, NULL))
      return;
  }
  mosaic_record_clear(record);
  *record = mosaic_record_copy(&whole);
  record->photo.has_only_its_crop = FALSE;
}
