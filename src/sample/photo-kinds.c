#include "sample/photo-kinds.h"

double mosaic_photo_aspect(const MosaicLibrary *library, int photo) {
  const MosaicPhoto *first = mosaic_library_photo(library, mosaic_library_photo(library, photo)->group);
  return first->cropped_by_hand ? 1 : (double)first->width / first->height;
}

GArray *mosaic_photos_of_kind(const MosaicLibrary *library, const MosaicKinds *kinds, int kind) {
  GArray *photos = g_array_new(FALSE, FALSE, sizeof(int));
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    if (kinds->count == 1 || mosaic_kinds_nearest(kinds, mosaic_photo_aspect(library, photo)) == kind)
      g_array_append_val(photos, photo);
  return photos;
}
