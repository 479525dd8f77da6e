/* The parts of a video. */
#pragma once

#include "export/stream.h"

#define MOSAIC_FRAMES_A_SECOND 30

/* What the first and the last frame show, in the sheet's pixels. The first lies inside the last. */
typedef struct {
  MosaicArea first, last;
  int frames;
} MosaicVideoPath;

/* From one photo out to the whole sheet, for frames of this size. */
gboolean mosaic_video_path_init(MosaicVideoPath *path, const MosaicExportJob *job, const MosaicExportSummary *video,
                                GError **error);

/* Each frame's view lies inside the next one's. */
MosaicArea mosaic_video_path_view(const MosaicVideoPath *path, int frame);

/* FFmpeg, writing the job's file. */
typedef struct MosaicVideoEncoder MosaicVideoEncoder;

MosaicVideoEncoder *mosaic_video_encoder_start(const MosaicExportJob *job, int width, int height, GError **error);
gboolean mosaic_video_encoder_add(MosaicVideoEncoder *encoder, const MosaicPicture *frame, GError **error);
gboolean mosaic_video_encoder_finish(MosaicVideoEncoder *encoder, GError **error);
/* Ends the program if it is still running. */
void mosaic_video_encoder_free(MosaicVideoEncoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicVideoEncoder, mosaic_video_encoder_free)
