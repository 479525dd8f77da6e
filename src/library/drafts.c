#include "library/drafts.h"

#include "library/prepare.h"

/* A JPEG's thumbnail is 160 × 120, or 160 × 90. */
enum { SKETCH_SIDE = 90 };

void mosaic_draft_sketch(const MosaicFile *file, MosaicStore *store, MosaicTask *task, MosaicRecord *record) {
  g_auto(MosaicDecoded) decoded = {0};
  MosaicDecodeRequest request = {.short_side = SKETCH_SIDE, .may_use_thumbnail = TRUE, .may_be_stale = TRUE};
  if (mosaic_decode_photo(file->path, request, task, &decoded))
    return;
  /* At its own size, it never calls for its original. */
  decoded.width = decoded.picture->width;
  decoded.height = decoded.picture->height;
  decoded.id = GPOINTER_TO_SIZE(file);
  g_auto(MosaicPrepared) prepared = {0};
  MosaicStyle style = {.side = SKETCH_SIDE, .heads_of = &(MosaicPhoto){.knows_heads = TRUE}};
  mosaic_prepare(&decoded, style, &prepared);
  mosaic_record_name(&prepared.record, file->name, file->path);
  mosaic_prepared_keep(&prepared, store, record, NULL);
}

MosaicLibrary *mosaic_draft_library(const MosaicLibrary *library, const GArray *prepared, const GArray *sketches) {
  g_autoptr(MosaicLibrary) draft = mosaic_library_copy(library);
  for (guint i = 0; i < prepared->len; i++) {
    const MosaicRecord *record = &g_array_index(prepared, MosaicRecord, i);
    if (!record->photo.name)
      record = &g_array_index(sketches, MosaicRecord, i);
    if (!record->photo.name)
      continue;
    MosaicRecord copy = mosaic_record_copy(record);
    g_array_append_val(draft->records, copy);
  }
  mosaic_records_group(draft->records);
  return draft->records->len > 0 ? g_steal_pointer(&draft) : NULL;
}
