#include "pipeline/framing.h"

#include "image/area.h"
#include "image/heads.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/drawing-options.h"
#include "settings/focus-text.h"

#include <math.h>

gboolean mosaic_frame_heeds_faces(const MosaicSettings *settings) {
  return mosaic_settings_show_all(settings) && mosaic_settings_is_given(settings, MOSAIC_SETTING_PRINT);
}

gboolean mosaic_frame_given(const MosaicSettings *settings, int width, int height, MosaicRect *frame, GError **error) {
  const char *text = mosaic_settings_text(settings, MOSAIC_SETTING_FRAME);
  *frame = (MosaicRect){0, 0, width, height};
  if (text)
    mosaic_box_parse(text, frame);
  return (frame->x + frame->width <= width && frame->y + frame->height <= height) ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("--frame %s reaches outside the main picture, which is %d × %d pixels. Give X,Y,W,H inside it."),
                     text, width, height);
}

static MosaicArea area_of(MosaicRect rect) {
  return (MosaicArea){rect.x, rect.y, rect.width, rect.height};
}

static double share_inside(MosaicArea area, MosaicArea crop) {
  return mosaic_area_size(area) > 0 ? mosaic_area_size(mosaic_area_overlap(area, crop)) / mosaic_area_size(area) : 0;
}

/* Whole faces count most, and large ones more; then their hair. A face that is cut is worse than one left out. */
static double worth_of(MosaicArea crop, MosaicArea frame, const GArray *faces) {
  MosaicArea reach = {0, 0, frame.x + frame.width, frame.y + frame.height}, kept = {0};
  double worth = 0;
  for (guint i = 0; i < faces->len; i++) {
    MosaicArea face = mosaic_area_overlap(area_of(g_array_index(faces, MosaicRect, i)), frame);
    MosaicArea fractions = {face.x / reach.width, face.y / reach.height, face.width / reach.width,
                            face.height / reach.height};
    MosaicArea head = mosaic_area_overlap(mosaic_area_within(reach, mosaic_head_around(fractions)), frame);
    double share = share_inside(face, crop), size = MAX(face.width, face.height);
    if (share > 0 && (share == 1 || face.width > crop.width || face.height > crop.height)) {
      worth += size * (10 * share + share_inside(head, crop));
      kept = kept.width > 0 ? mosaic_area_union(kept, head) : head;
    } else if (share > 0) {
      worth -= size;
    }
  }
  /* Of places that keep as much, the best has the faces in its middle, and a little above it. */
  if (kept.width == 0)
    kept = frame;
  return worth - 1e-3 * (fabs(kept.x + kept.width / 2 - crop.x - crop.width / 2) +
                         fabs(kept.y + kept.height / 2 - crop.y - crop.height * (worth > 0 ? 0.42 : 0.5)));
}

static MosaicRect crop_at(MosaicExportOptions *options, MosaicRect frame, double slide) {
  options->slide = slide;
  MosaicRect crop = mosaic_export_crop(options, frame.width, frame.height);
  return (MosaicRect){frame.x + crop.x, frame.y + crop.y, crop.width, crop.height};
}

double mosaic_frame_slide(const MosaicSettings *settings, MosaicRect frame, const GArray *faces) {
  enum { STEPS = 500 };
  if (!faces || faces->len == 0 || !mosaic_frame_heeds_faces(settings))
    return 0;
  MosaicExportOptions options = mosaic_settings_export_options(settings);
  double best = 0, most = worth_of(area_of(crop_at(&options, frame, 0)), area_of(frame), faces);
  for (int step = -STEPS; step <= STEPS; step++) {
    double slide = (double)step / STEPS,
           worth = worth_of(area_of(crop_at(&options, frame, slide)), area_of(frame), faces);
    if (worth > most) {
      most = worth;
      best = slide;
    }
  }
  return best;
}

MosaicRect mosaic_frame_for_print(const MosaicSettings *settings, MosaicRect frame, const GArray *faces) {
  MosaicExportOptions options = mosaic_settings_export_options(settings);
  MosaicRect crop = crop_at(&options, frame, mosaic_frame_slide(settings, frame, faces));
  /* A frame that was drawn for this print can be off by its rounding. */
  gboolean fits = frame.width - crop.width <= 1 && frame.height - crop.height <= 1;
  return fits && mosaic_settings_is_given(settings, MOSAIC_SETTING_FRAME) ? frame : crop;
}
