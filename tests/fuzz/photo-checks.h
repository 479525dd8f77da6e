/* What must hold of a library, whatever file it was read from. */
#pragma once

#include "library/library-private.h"
#include "library/variants.h"

#include <math.h>

static inline void fuzz_check_drawing(typeof(mosaic_library_draw) draw, MosaicLibrary *library, int photo,
                                      MosaicArea area, int width, int height) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicPicture) drawn = draw(library, photo, area, width, height, NULL, &error);
  g_assert(drawn ? drawn->width == width && drawn->height == height : error != NULL);
}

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
    const MosaicPhoto *facts = mosaic_library_photo(library, photo);
    for (int variant = 0; variant <= MOSAIC_LAST_VARIANT; variant += 12) {
      int width = 3 + variant, height = 3 + variant / 2;
      MosaicArea area = mosaic_variant_area(facts, variant, (MosaicFraming){(double)width / height, variant % 24 == 0});
      g_assert(isfinite(area.x + area.y) && area.width > 0 && area.height > 0);
      fuzz_check_drawing(mosaic_library_draw, library, photo, area, width, height);
      if (facts->is_cut_out)
        fuzz_check_drawing(mosaic_library_draw_mask, library, photo, area, width, height);
    }
  }
}
