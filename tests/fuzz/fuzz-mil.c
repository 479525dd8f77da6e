/* A `.mil`. One that opens must give pictures of the promised sizes, or an error. */
#include "fuzz/fuzz.h"

#include "fuzz/photo-checks.h"
#include "library/library-private.h"
#include "library/mil.h"

/* Without this, no change to the index would get past its checksum. */
static void repair_checksum(guint8 *bytes, gsize size) {
  enum { TAIL_BYTES = 20 };
  if (size < MOSAIC_LOCATOR_BYTES)
    return;
  MosaicReader tail = {bytes + size - TAIL_BYTES, TAIL_BYTES, FALSE};
  guint64 offset = mosaic_read_u64(&tail), length = mosaic_read_u64(&tail);
  if (offset > size || length > size - offset)
    return;
  guint32 checksum = GUINT32_TO_BE(mosaic_checksum(bytes + offset, length));
  memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
}

static void read_as_extract_does(const char *path) {
  g_auto(MosaicMil) mil = {0};
  if (!mosaic_mil_open(&mil, path, NULL))
    return;
  if (!mosaic_mil_list_from_index(&mil))
    mosaic_mil_walk(&mil, NULL, NULL);
  g_assert(mil.entries->len <= mil.count);
  for (guint i = 0; i < mil.entries->len; i++) {
    g_autoptr(GBytes) bytes = NULL;
    MosaicPicture *picture = mosaic_mil_picture(&mil, &g_array_index(mil.entries, MosaicMilEntry, i), &bytes);
    g_clear_pointer(&picture, mosaic_picture_unref);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree guint8 *bytes = g_memdup2(data, size);
  repair_checksum(bytes, size);
  const char *path = fuzz_file("input.mil", bytes, size);
  g_autoptr(GError) error = NULL;
  MosaicTask task = {.threads = 1};
  g_autoptr(MosaicLibrary) library = mosaic_library_open_file(path, &task, &error);
  g_assert(library || (g_utf8_validate(error->message, -1, NULL) && strstr(error->message, "input.mil")));
  if (library)
    fuzz_check_photos(library);
  read_as_extract_does(path);
  return 0;
}
