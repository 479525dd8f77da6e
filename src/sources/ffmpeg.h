/* Runs one of FFmpeg's programs on a local video. A fault in a decoder then costs no more than that video. */
#pragma once

#include "base/task.h"

typedef struct {
  GSubprocess *program;
  struct MosaicFfmpegLog *log;
  MosaicTask *task;
} MosaicFfmpeg;

/* `before` and `after` are the arguments round the input, parted by spaces; the first starts with the program. */
gboolean mosaic_ffmpeg_start(MosaicFfmpeg *run, const char *before, const char *video, const char *after,
                             MosaicTask *task, GError **error);
/* It ends the program, if need be. */
void mosaic_ffmpeg_clear(MosaicFfmpeg *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicFfmpeg, mosaic_ffmpeg_clear)

/* Gives the number of bytes, which is less than `length` only at the output's end or if the task is cancelled. */
gsize mosaic_ffmpeg_read(MosaicFfmpeg *run, void *bytes, gsize length);
GByteArray *mosaic_ffmpeg_read_all(MosaicFfmpeg *run);

/* Waits for the next line that it says; NULL after the last. */
char *mosaic_ffmpeg_next_line(MosaicFfmpeg *run);

/* After the output's end. */
gboolean mosaic_ffmpeg_succeeded(MosaicFfmpeg *run);
