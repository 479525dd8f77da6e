#include "pipeline/cropper.h"

#include <math.h>

void mosaic_cropper_clear(MosaicCropper *cropper) {
  g_clear_pointer(&cropper->known, g_hash_table_unref);
}

static GHashTable *known_of(MosaicCropper *cropper) {
  if (!cropper->known)
    cropper->known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return cropper->known;
}

static void keep(MosaicCropper *cropper, int photo, int variant, MosaicArea crop) {
  g_hash_table_insert(known_of(cropper), GUINT_TO_POINTER(mosaic_tile_number(photo, variant)),
                      g_memdup2(&crop, sizeof crop));
}

static gboolean holds(MosaicArea outer, MosaicArea inner) {
  const double slack = 1e-9;
  return inner.x + slack >= outer.x && inner.y + slack >= outer.y &&
         inner.x + inner.width <= outer.x + outer.width + slack &&
         inner.y + inner.height <= outer.y + outer.height + slack;
}

void mosaic_cropper_remember(MosaicCropper *cropper, int photo, int variant, MosaicArea crop) {
  const double unseen_stretch = 0.02;
  const MosaicPhoto *facts = mosaic_library_photo(cropper->library, photo);
  double stretch = crop.width * facts->width / (crop.height * facts->height) / cropper->framing.aspect;
  if (fabs(stretch - 1) <= unseen_stretch && (!facts->cropped_by_hand || holds(facts->crop, crop)))
    keep(cropper, photo, variant, crop);
}

void mosaic_cropper_apply(MosaicCropper *cropper, MosaicPlacement *placements, int count) {
  for (MosaicPlacement *own = placements; own < placements + count; own++) {
    if (own->photo == MOSAIC_NO_PHOTO)
      continue;
    const MosaicArea *known =
        g_hash_table_lookup(known_of(cropper), GUINT_TO_POINTER(mosaic_tile_number(own->photo, own->variant)));
    if (known) {
      own->crop = *known;
    } else {
      own->crop =
          mosaic_variant_area(mosaic_library_photo(cropper->library, own->photo), own->variant, cropper->framing);
      keep(cropper, own->photo, own->variant, own->crop);
    }
  }
}
