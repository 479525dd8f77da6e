#include "export/video.h"

#include "export/writers.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#define PROGRAM "ffmpeg"
#define CODEC "libx264"

struct MosaicVideoEncoder {
  const MosaicExportJob *job;
  GSubprocess *program;
  int frames; /* a socket, since writing to a pipe that has closed would raise a signal */
};

static gboolean has_codec(void) {
  g_autoptr(GSubprocess) program = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                                    NULL, PROGRAM, "-hide_banner", "-encoders", NULL);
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
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    mosaic_fail_to_write(job->path, errno, error);
    return NULL;
  }
  g_autoptr(MosaicVideoEncoder) encoder = g_new(MosaicVideoEncoder, 1);
  *encoder = (MosaicVideoEncoder){job, NULL, ends[0]};
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
  g_subprocess_launcher_take_stdout_fd(launcher, fcntl(mosaic_output_file_descriptor(job->file), F_DUPFD_CLOEXEC, 0));

  /* B-frames are softer than their neighbours, which makes fine detail pulse. The number of threads is fixed, because
   * the bytes depend on it. */
  g_autofree char *command = g_strdup_printf(
      PROGRAM " -v error -xerror -f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d -i pipe:0 "
              "-vf scale=out_color_matrix=bt709:flags=bilinear+accurate_rnd,format=yuv420p "
              "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
              "-c:v " CODEC
              " -preset veryfast -crf 22 -bf 0 -threads 4 -bitexact -movflags +faststart -f mp4 -y /dev/stdout",
      width, height, MOSAIC_FRAMES_A_SECOND);
  g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
  encoder->program = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, error);
  return encoder->program ? g_steal_pointer(&encoder) : NULL;
}

static void close_frames(MosaicVideoEncoder *encoder) {
  if (encoder->frames >= 0)
    close(encoder->frames);
  encoder->frames = -1;
}

static gboolean wait_for_end(MosaicVideoEncoder *encoder, gboolean took_all, GError **error) {
  MosaicTask *task = encoder->job->task;
  close_frames(encoder);
  g_autoptr(GBytes) said = NULL;
  if (!g_subprocess_communicate(encoder->program, NULL, task ? task->cancellable : NULL, NULL, &said, error) ||
      !mosaic_task_continues(task, error))
    return FALSE;
  /* Some versions report a full disk, and yet succeed. */
  if (took_all && g_subprocess_get_successful(encoder->program) && g_bytes_get_size(said) == 0)
    return TRUE;
  g_autofree char *line = g_strndup(g_bytes_get_data(said, NULL) ?: "", g_bytes_get_size(said));
  line[strcspn(line, "\n")] = '\0';
  g_autofree char *name = mosaic_printable(encoder->job->path), *reason = mosaic_printable(line);
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT,
                     _("FFmpeg could not write “%s” (%s). Check that the disk has room, and that “ffmpeg” runs."), name,
                     reason);
}

gboolean mosaic_video_encoder_add(MosaicVideoEncoder *encoder, const MosaicPicture *frame, GError **error) {
  for (gsize sent = 0; sent < mosaic_picture_bytes(frame);) {
    gssize more = send(encoder->frames, frame->pixels + sent, mosaic_picture_bytes(frame) - sent, MSG_NOSIGNAL);
    if (more < 0 && errno != EINTR)
      return wait_for_end(encoder, FALSE, error);
    sent += MAX(more, 0);
  }
  return TRUE;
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
  close_frames(encoder);
  g_free(encoder);
}
