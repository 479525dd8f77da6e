#include "export/video.h"

#include "base/limits.h"
#include "export/shown.h"
#include "image/focus.h"
#include "library/variants.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

/* Shares of the video's length for which it rests on the photo, and on the mosaic. */
#define FIRST_REST 0.06
#define LAST_REST 0.14

/* A good photo to begin with is whole, sharp, of people, and near the middle, but not where it is relit most. */
static double appeal_of(const MosaicDrawing *drawing, const MosaicShownCell *cell, int frame_side) {
  const MosaicScene *scene = mosaic_renderer_scene(drawing->renderer);
  const MosaicPhoto *photo = mosaic_library_photo(scene->library, cell->placement->photo);
  MosaicRect whole = drawing->sheet.whole;
  double x = (cell->box.x + cell->box.width / 2 - whole.x) / whole.width;
  double y = (cell->box.y + cell->box.height / 2 - whole.y) / whole.height;
  double sharpness = MIN(cell->placement->crop.height * photo->height / frame_side, 1);
  double appeal = 2 * sharpness + cell->placement->own_light / 100.0 - fabs(x - 0.5) - fabs(y - 0.5);
  if (photo->head_count > 0)
    appeal += photo->heads[0].certainty / 2;
  if (scene->focus)
    appeal -= mosaic_focus_at(scene->focus, CLAMP(x, 0, 1), CLAMP(y, 0, 1));
  return appeal + 10 * mosaic_shown_cell_is_whole(drawing, cell) - mosaic_variant_is_mirrored(cell->placement->variant);
}

static gboolean choose_cell(const MosaicExportJob *job, int frame_side, MosaicArea *box, GError **error) {
  const char *name = job->options->video_photo;
  int wanted = name ? mosaic_library_find(mosaic_renderer_scene(job->drawing.renderer)->library, name, error) : -1;
  if (name && wanted < 0)
    return FALSE;
  g_autoptr(GArray) cells = mosaic_shown_cells(&job->drawing);
  double best = -INFINITY;
  for (guint i = 0; i < cells->len; i++) {
    const MosaicShownCell *cell = &g_array_index(cells, MosaicShownCell, i);
    double appeal = !name || cell->placement->photo == wanted ? appeal_of(&job->drawing, cell, frame_side) : -INFINITY;
    if (appeal > best) {
      best = appeal;
      *box = cell->box;
    }
  }
  if (!name || best > -INFINITY)
    return TRUE;
  g_autofree char *shown = mosaic_printable(name);
  return mosaic_fail(
      error, MOSAIC_ERROR_INPUT,
      _("The video cannot begin with “%s”, which is not in the mosaic. Choose another photo, or pin that one."), shown);
}

/* The smallest view that holds `box` in its middle, and is at least so wide. */
static MosaicArea view_round(MosaicArea box, double aspect, double least_width) {
  double width = MAX(MAX(box.width, box.height * aspect), least_width), height = width / aspect;
  return (MosaicArea){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height};
}

gboolean mosaic_video_path_init(MosaicVideoPath *path, const MosaicExportJob *job, const MosaicExportSummary *video,
                                GError **error) {
  MosaicArea sheet = {0, 0, job->drawing.sheet.width, job->drawing.sheet.height}, cell = sheet;
  if (!choose_cell(job, MIN(video->width, video->height), &cell, error))
    return FALSE;
  /* Any closer, and the mosaic would be too large to draw. */
  MosaicRect whole = job->drawing.sheet.whole;
  double longest = MAX(MAX(whole.width, whole.height), MAX(sheet.width, sheet.height));
  double least_width = 4 * longest * video->width / MOSAIC_MAX_OUTPUT_SIDE,
         aspect = (double)video->width / video->height;

  MosaicArea last = view_round(sheet, aspect, 0), first = view_round(cell, aspect, least_width);
  if (first.width >= last.width)
    first = last;
  first.x = CLAMP(first.x, last.x, last.x + last.width - first.width);
  first.y = CLAMP(first.y, last.y, last.y + last.height - first.height);
  *path = (MosaicVideoPath){first, last, (int)lround(video->seconds * MOSAIC_FRAMES_A_SECOND)};
  return TRUE;
}

/* The view grows by an even factor, about the one point that both ends have in the same place. */
MosaicArea mosaic_video_path_view(const MosaicVideoPath *path, int frame) {
  MosaicArea first = path->first, last = path->last;
  double time = ((double)frame / (path->frames - 1) - FIRST_REST) / (1 - FIRST_REST - LAST_REST);
  if (time <= 0 || first.width == last.width)
    return first;
  if (time >= 1)
    return last;
  double width = first.width * pow(last.width / first.width, time * time * (3 - 2 * time));
  double way = (width - first.width) / (last.width - first.width);
  return (MosaicArea){first.x + way * (last.x - first.x), first.y + way * (last.y - first.y), width,
                      first.height + way * (last.height - first.height)};
}
