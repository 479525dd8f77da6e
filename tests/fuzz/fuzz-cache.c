/* A folder's cache. The seeds hold one photo, /photos/a.png, whose stamp is all zeros. */
#include "fuzz/fuzz.h"

#include "fuzz/photo-checks.h"
#include "library/cache.h"

/* Without this, no change to the first entry would get past its checksum. */
static void repair_checksum(guint8 *bytes, gsize size) {
  MosaicReader head = {bytes, size, FALSE};
  guint32 length = mosaic_read_u32(&head);
  mosaic_read_u32(&head);
  const guint8 *description = mosaic_read_bytes(&head, length);
  if (!description)
    return;
  guint32 checksum = GUINT32_TO_BE(mosaic_checksum(description, length));
  memcpy(bytes + sizeof length, &checksum, sizeof checksum);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree guint8 *bytes = g_memdup2(data, size);
  repair_checksum(bytes, size);
  g_autoptr(MosaicCache) cache = mosaic_cache_open(fuzz_file("input.photos", bytes, size), NULL);
  g_autoptr(MosaicLibrary) library = mosaic_library_new((MosaicLibraryOptions){0});
  MosaicRecord record;
  if (mosaic_cache_find(cache, &(MosaicFile){.path = "/photos/a.png", .name = "a.png"}, FALSE, &record)) {
    mosaic_records_group(g_array_append_val(library->records, record));
    fuzz_check_photos(library);
  }
  mosaic_cache_tidy(cache, NULL);
  return 0;
}
