/* What must hold of a library, whatever file it was read from. */
#pragma once

#include "library/library-private.h"
#include "library/variants.h"

static inline void fuzz_check_photos(MosaicLibrary *library) {
  g_ptr_array_unref(mosaic_library_groups(library));
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    /* The input must not decide which files are read. */
    mosaic_record_name(mosaic_library_record(library, photo), "photo", "");
    g_autoptr(MosaicPicture) stored = mosaic_library_stored(library, photo, NULL);
    g_autoptr(MosaicPicture) preview = mosaic_library_preview(library, photo, NULL);
    g_autoptr(MosaicPicture) overview = mosaic_library_overview(library, photo, NULL);
    g_assert(!stored || (stored->width == stored->height && stored->bands == 3));
    g_assert(!stored || !preview || preview->width == MIN(stored->width, MOSAIC_PREVIEW_SIDE));
    g_assert(!overview || overview->bands == 3);
    for (int variant = 0; variant < MOSAIC_VARIANT_COUNT; variant += 14) {
      int width = 3 + variant, height = 3 + variant / 2;
      MosaicArea area = mosaic_variant_area(mosaic_library_photo(library, photo), variant,
                                            (MosaicFraming){(double)width / height, FALSE});
      g_autoptr(GError) error = NULL;
      g_autoptr(MosaicPicture) drawn = mosaic_library_draw(library, photo, area, width, height, NULL, &error);
      g_assert(drawn ? drawn->width == width && drawn->height == height : error != NULL);
    }
  }
}
