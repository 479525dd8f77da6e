#include "layout/tiling.h"

#include "base/limits.h"

MosaicTiling *mosaic_tiling_new(int width, int height, const MosaicKinds *kinds) {
  MosaicTiling *tiling = g_atomic_rc_box_new(MosaicTiling);
  *tiling = (MosaicTiling){width, height, *kinds, g_array_new(FALSE, FALSE, sizeof(MosaicSlot))};
  return tiling;
}

MosaicTiling *mosaic_tiling_ref(MosaicTiling *tiling) {
  return g_atomic_rc_box_acquire(tiling);
}

static void clear_tiling(gpointer data) {
  g_array_unref(((MosaicTiling *)data)->slots);
}

void mosaic_tiling_unref(MosaicTiling *tiling) {
  g_atomic_rc_box_release_full(tiling, clear_tiling);
}

gboolean mosaic_tiling_equal(const MosaicTiling *tiling, const MosaicTiling *other) {
  if (!tiling || !other || tiling == other)
    return tiling == other;
  gboolean equal = tiling->width == other->width && tiling->height == other->height &&
                   tiling->kinds.count == other->kinds.count && tiling->slots->len == other->slots->len;
  for (int kind = 0; equal && kind < tiling->kinds.count; kind++)
    equal = tiling->kinds.aspects[kind] == other->kinds.aspects[kind];
  return equal && memcmp(tiling->slots->data, other->slots->data, tiling->slots->len * sizeof(MosaicSlot)) == 0;
}

static gboolean lies_inside(const MosaicTiling *tiling, MosaicRect place) {
  gint64 width = tiling->width ? tiling->width : MOSAIC_MAX_CELLS;
  gint64 height = tiling->width ? tiling->height : MOSAIC_MAX_CELLS;
  return place.x >= 0 && place.y >= 0 && place.width > 0 && place.height > 0 &&
         (gint64)place.x + place.width <= width && (gint64)place.y + place.height <= height;
}

static gboolean follows(MosaicSlot slot, MosaicSlot before) {
  if (slot.is_featured || before.is_featured)
    return before.is_featured;
  return slot.place.y > before.place.y || (slot.place.y == before.place.y && slot.place.x > before.place.x);
}

gboolean mosaic_tiling_is_sound(const MosaicTiling *tiling) {
  const MosaicSlot *slots = (const MosaicSlot *)tiling->slots->data;
  gboolean is_sound = tiling->slots->len > 0 && tiling->slots->len <= MOSAIC_MAX_CELLS && tiling->kinds.count > 0 &&
                      (tiling->width > 0 || tiling->kinds.count == 1);
  for (guint i = 0; is_sound && i < tiling->slots->len; i++) {
    MosaicSlot slot = slots[i];
    gboolean fits_lattice = slot.is_featured && slot.place.width <= MOSAIC_MAX_FEATURE_CELLS;
    is_sound = lies_inside(tiling, slot.place) && slot.kind < tiling->kinds.count &&
               (i == 0 || follows(slot, slots[i - 1])) && (!slot.is_featured || i < MOSAIC_MAX_FEATURES) &&
               (tiling->width > 0 || fits_lattice);
  }
  return is_sound;
}
