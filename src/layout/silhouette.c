#include "layout/silhouette.h"

#include "layout/shape.h"

static void find_runs(MosaicSilhouette *silhouette) {
  int side = silhouette->side;
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(MosaicRun));
  silhouette->row_starts = g_new0(int, side + 1);
  for (int y = 0; y < side; y++) {
    const guint8 *line = mosaic_picture_at(silhouette->mask, 0, y);
    for (int x = 0; x < side; x++) {
      MosaicRun run = {x, x};
      while (run.end < side && mosaic_is_on(line[run.end]))
        x = ++run.end;
      if (run.end > run.start)
        g_array_append_val(runs, run);
    }
    silhouette->row_starts[y + 1] = (int)runs->len;
  }

  silhouette->runs[1] = g_new(MosaicRun, runs->len);
  silhouette->runs[0] = (MosaicRun *)g_array_free(runs, FALSE);
  for (int y = 0; y < side; y++)
    for (int i = silhouette->row_starts[y], mirrored = silhouette->row_starts[y + 1]; i < silhouette->row_starts[y + 1];
         i++)
      silhouette->runs[1][--mirrored] =
          (MosaicRun){side - silhouette->runs[0][i].end, side - silhouette->runs[0][i].start};
}

void mosaic_silhouette_init(MosaicSilhouette *silhouette, MosaicPicture *mask, gboolean is_plain) {
  *silhouette = (MosaicSilhouette){.mask = mosaic_picture_ref(mask), .side = mask->width, .is_plain = is_plain};
  find_runs(silhouette);
}

void mosaic_silhouette_clear(MosaicSilhouette *silhouette) {
  mosaic_picture_unref(silhouette->mask);
  g_free(silhouette->row_starts);
  g_free(silhouette->runs[0]);
  g_free(silhouette->runs[1]);
}

/* Whether row `y` of a flipped mask is on anywhere from `start` to before `end`. */
static gboolean row_touches(const MosaicSilhouette *silhouette, int flips, int y, gint64 start, gint64 end) {
  int count;
  const MosaicRun *runs = mosaic_silhouette_runs(silhouette, flips, y, &count);
  for (int i = 0; i < count && runs[i].start < end; i++)
    if (runs[i].end > start)
      return TRUE;
  return FALSE;
}

gboolean mosaic_silhouette_touches(const MosaicSilhouette *silhouette, MosaicPlace place, MosaicBounds bounds) {
  gint64 left = bounds.left - place.x, right = bounds.right - place.x;
  gint64 top = bounds.top - place.y, bottom = bounds.bottom - place.y;
  if (right <= 0 || left >= place.width || left >= right)
    return FALSE;
  if (silhouette->is_plain)
    return MAX(top, 0) < MIN(bottom, place.height);
  if (left <= 0 && top <= 0 && right >= silhouette->side && bottom >= silhouette->side)
    return TRUE;
  for (gint64 y = MAX(top, 0); y < MIN(bottom, silhouette->side); y++)
    if (row_touches(silhouette, place.flips, (int)y, left, right))
      return TRUE;
  return FALSE;
}
