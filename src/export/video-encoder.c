#include "export/video.h"

#include "export/writers.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/process.h"

#include <stdatomic.h>

#define PROGRAM "ffmpeg"
#define CODEC "libx264"

struct MosaicVideoEncoder {
  const MosaicExportJob *job;
  GSubprocess *program;
};

static gboolean has_codec(void) {
  g_autofree char *path = mosaic_other_program(PROGRAM);
  g_autoptr(GSubprocess) program = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                                    NULL, path, "-hide_banner", "-encoders", NULL);
  g_autofree char *list = NULL;
  return program && g_subprocess_communicate_utf8(program, NULL, NULL, &list, NULL, NULL) &&
         strstr(list, " " CODEC " ");
}

gboolean mosaic_check_video(const char *path, MosaicTask *task, GError **error) {
  static _Atomic gboolean was_found;
  if (was_found || has_codec()) {
    was_found = TRUE;
    return TRUE;
  }
  g_autofree char *name = mosaic_printable(path);
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT,
                     _("“%s” needs FFmpeg with its libx264 encoder, which was not found. Install the “ffmpeg” package, "
                       "or put that program on the PATH."),
                     name);
}

MosaicVideoEncoder *mosaic_video_encoder_start(const MosaicExportJob *job, int width, int height, GError **error) {
  g_autofree char *path = mosaic_output_file_share(job->file, error);
  if (!path)
    return NULL;
  /* B-frames are softer than their neighbours, which makes fine detail pulse. The number of threads is fixed, because
   * the bytes depend on it. */
  g_autofree char *options = g_strdup_printf(
      "-v error -xerror -f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d -i pipe:0 "
      "-vf scale=out_color_matrix=bt709:flags=bilinear+accurate_rnd,format=yuv420p "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
      "-c:v " CODEC " -preset veryfast -crf 22 -bf 0 -threads 4 -bitexact -movflags +faststart -f mp4 -y",
      width, height, MOSAIC_FRAMES_A_SECOND);
  g_autofree char *program = mosaic_other_program(PROGRAM), *output = g_strconcat("file:", path, NULL);
  g_auto(GStrv) words = g_strsplit(options, " ", -1);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, program);
  g_strv_builder_addv(builder, (const char **)words);
  g_strv_builder_add(builder, output);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);

  mosaic_survive_broken_pipes();
  g_autoptr(MosaicVideoEncoder) encoder = g_new(MosaicVideoEncoder, 1);
  encoder->job = job;
  encoder->program = g_subprocess_newv((const char *const *)arguments,
                                       G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
  return encoder->program ? g_steal_pointer(&encoder) : NULL;
}

static GBytes *read_all_said(GSubprocess *program, GCancellable *cancellable, GError **error) {
  g_autoptr(GOutputStream) said = g_memory_output_stream_new_resizable();
  if (g_output_stream_splice(said, g_subprocess_get_stderr_pipe(program), G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                             cancellable, error) < 0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(said));
}

static gboolean wait_for_end(MosaicVideoEncoder *encoder, gboolean took_all, GError **error) {
  MosaicTask *task = encoder->job->task;
  GCancellable *cancellable = task ? task->cancellable : NULL;
  g_output_stream_close(g_subprocess_get_stdin_pipe(encoder->program), NULL, NULL);
  g_autoptr(GBytes) said = read_all_said(encoder->program, cancellable, error);
  if (!said || !g_subprocess_wait(encoder->program, cancellable, error) || !mosaic_task_continues(task, error))
    return FALSE;
  /* Some versions report a full disk, and yet succeed. */
  if (took_all && g_subprocess_get_successful(encoder->program) && g_bytes_get_size(said) == 0)
    return TRUE;
  g_autofree char *line = g_strndup(g_bytes_get_data(said, NULL) ?: "", g_bytes_get_size(said));
  line[strcspn(line, "\r\n")] = '\0';
  g_autofree char *name = mosaic_printable(encoder->job->path), *reason = mosaic_printable(line);
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT,
                     _("FFmpeg could not write “%s” (%s). Check that the disk has room, and that “ffmpeg” runs."), name,
                     reason);
}

gboolean mosaic_video_encoder_add(MosaicVideoEncoder *encoder, const MosaicPicture *frame, GError **error) {
  return g_output_stream_write_all(g_subprocess_get_stdin_pipe(encoder->program), frame->pixels,
                                   mosaic_picture_bytes(frame), NULL, NULL, NULL) ||
         wait_for_end(encoder, FALSE, error);
}

gboolean mosaic_video_encoder_finish(MosaicVideoEncoder *encoder, GError **error) {
  return wait_for_end(encoder, TRUE, error);
}

void mosaic_video_encoder_free(MosaicVideoEncoder *encoder) {
  if (encoder->program) {
    g_subprocess_force_exit(encoder->program);
    g_subprocess_wait(encoder->program, NULL, NULL);
    g_object_unref(encoder->program);
  }
  g_free(encoder);
}
