/* A glide from one photo out to the whole mosaic. Drawn frame by frame, the cells' edges would jump from pixel to
 * pixel, and shimmer. So a run of frames is filtered down from one larger drawing, a still. */
#include "export/video.h"

#include "base/parallel.h"
#include "export/writers.h"
#include "image/area.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"

#include <math.h>

#define USUAL_SECONDS 10
/* A still has between these many pixels, along a side, for each of a frame's. */
#define LEAST_SUPPLY 1.3
#define MOST_SUPPLY 2.0

enum { LONG_SIDE = 1920, SHORT_SIDE = 1080, FILTER_REACH = 6, MOST_FRAMES_AT_ONCE = 8 };

void mosaic_summarise_video(const MosaicExportOptions *options, MosaicExportSummary *summary) {
  const double bytes_a_pixel = 0.025;
  summary->width = options->video_shape == MOSAIC_VIDEO_WIDE ? LONG_SIDE : SHORT_SIDE;
  summary->height = options->video_shape == MOSAIC_VIDEO_UPRIGHT ? LONG_SIDE : SHORT_SIDE;
  summary->seconds = options->video_seconds ?: USUAL_SECONDS;
  summary->bytes =
      (guint64)(bytes_a_pixel * summary->width * summary->height * summary->seconds * MOSAIC_FRAMES_A_SECOND);
}

typedef struct {
  const MosaicExportJob *job;
  MosaicExportSummary size;
  MosaicVideoPath path;
  MosaicVideoEncoder *encoder;

  MosaicPicture *still;
  MosaicArea sheet_in_still; /* where the point 0, 0 of the sheet is, and the size of one of its pixels */
  int first_frame;
  MosaicPicture *frames[MOST_FRAMES_AT_ONCE]; /* from the first on; NULL for one that is like the one before */
  MosaicPicture *latest;
} Video;

static gboolean draw_still(Video *video, MosaicArea view, GError **error) {
  static const guint8 ground[] = {19, 19, 22}, paper[] = {255, 255, 255};
  const MosaicDrawing *own = &video->job->drawing;
  g_auto(MosaicDrawing) drawing = mosaic_drawing_scaled(own, MOST_SUPPLY * video->size.width / view.width);
  MosaicRect from = own->sheet.whole, to = drawing.sheet.whole;
  double across = (double)MAX(to.width, 1) / from.width, down = (double)MAX(to.height, 1) / from.height;
  double left = to.x - from.x * across, top = to.y - from.y * down;
  MosaicRect region = {
      (int)floor(left + view.x * across) - FILTER_REACH, (int)floor(top + view.y * down) - FILTER_REACH,
      (int)ceil(view.width * across) + 2 * FILTER_REACH, (int)ceil(view.height * down) + 2 * FILTER_REACH};
  g_clear_pointer(&video->still, mosaic_picture_unref);
  video->still =
      mosaic_drawing_flatten(&drawing, region, own->sheet.bands == 4 ? paper : ground, video->job->task, error);
  video->sheet_in_still = (MosaicArea){left - region.x, top - region.y, across, down};
  return video->still != NULL;
}

static gboolean filter_frame(gint64 number, int worker, gpointer data, GError **error) {
  Video *video = data;
  int frame = video->first_frame + (int)number;
  MosaicArea view = mosaic_video_path_view(&video->path, frame);
  if (frame == 0 || !mosaic_area_equal(view, mosaic_video_path_view(&video->path, frame - 1)))
    video->frames[number] = mosaic_picture_resample(video->still, mosaic_area_within(video->sheet_in_still, view),
                                                    video->size.width, video->size.height);
  return TRUE;
}

static gboolean add_frames(Video *video, int count, GError **error) {
  gboolean ok = mosaic_parallel_for(video->job->task, count, filter_frame, video, error);
  for (int i = 0; i < count; i++) {
    if (video->frames[i]) {
      g_clear_pointer(&video->latest, mosaic_picture_unref);
      video->latest = g_steal_pointer(&video->frames[i]);
    }
    ok = ok && mosaic_video_encoder_add(video->encoder, video->latest, error);
  }
  video->first_frame += count;
  mosaic_task_advance(video->job->task, count);
  return ok;
}

static gboolean add_run(Video *video, GError **error) {
  const MosaicVideoPath *path = &video->path;
  double widest = mosaic_video_path_view(path, video->first_frame).width * MOST_SUPPLY / LEAST_SUPPLY;
  int end = video->first_frame + 1;
  while (end < path->frames && mosaic_video_path_view(path, end).width <= widest)
    end++;
  gboolean ok = draw_still(video, mosaic_video_path_view(path, end - 1), error);
  int at_once = MIN(mosaic_task_threads(video->job->task), MOST_FRAMES_AT_ONCE);
  while (ok && video->first_frame < end)
    ok = add_frames(video, MIN(at_once, end - video->first_frame), error);
  return ok;
}

gboolean mosaic_write_video(MosaicExportJob *job, GError **error) {
  Video video = {.job = job};
  mosaic_summarise_video(job->options, &video.size);
  if (!mosaic_video_path_init(&video.path, job, &video.size, error))
    return FALSE;
  g_autoptr(MosaicVideoEncoder) encoder = mosaic_video_encoder_start(job, video.size.width, video.size.height, error);
  video.encoder = encoder;
  mosaic_task_begin(job->task, _("Making the video"), video.path.frames);
  gboolean ok = encoder != NULL;
  while (ok && video.first_frame < video.path.frames)
    ok = add_run(&video, error);
  g_clear_pointer(&video.still, mosaic_picture_unref);
  g_clear_pointer(&video.latest, mosaic_picture_unref);
  return ok && mosaic_video_encoder_finish(encoder, error);
}
