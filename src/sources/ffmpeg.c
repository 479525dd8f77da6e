#include "sources/ffmpeg.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <fcntl.h>

/* Playlists and the like could lead to other files, or to the network. */
#define ONLY_THE_FILE                                                                                                  \
  "-hide_banner -protocol_whitelist file -format_whitelist mov,matroska,avi,mpegts,mpeg,asf,flv,ogg -i"

static void add_words(GStrvBuilder *arguments, const char *text) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  for (char **word = words; *word; word++)
    if (**word)
      g_strv_builder_add(arguments, *word);
}

gboolean mosaic_ffmpeg_start(MosaicFfmpeg *run, const char *before, const char *video, const char *after,
                             MosaicTask *task, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *input = g_strconcat("file:", video, NULL);
  add_words(builder, before);
  add_words(builder, ONLY_THE_FILE);
  g_strv_builder_add(builder, input);
  add_words(builder, after);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);

  *run = (MosaicFfmpeg){.log = mosaic_store_new_scratch(error), .task = task};
  if (!run->log)
    return FALSE;
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_subprocess_launcher_take_stderr_fd(launcher, fcntl(run->log->descriptor, F_DUPFD_CLOEXEC, 0));
  g_subprocess_launcher_setenv(launcher, "AV_LOG_FORCE_NOCOLOR", "1", TRUE);
  run->program = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
  g_autofree char *name = mosaic_printable(video);
  return run->program ||
         mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("“%s” is a video, which needs FFmpeg’s program “%s”. Install the “ffmpeg” package, or put that "
                       "program on the PATH."),
                     name, arguments[0]);
}

void mosaic_ffmpeg_clear(MosaicFfmpeg *run) {
  if (run->program) {
    g_subprocess_force_exit(run->program);
    g_subprocess_wait(run->program, NULL, NULL);
  }
  g_clear_object(&run->program);
  g_clear_pointer(&run->log, mosaic_store_unref);
}

static GCancellable *cancellable_of(const MosaicFfmpeg *run) {
  return run->task ? run->task->cancellable : NULL;
}

gsize mosaic_ffmpeg_read(MosaicFfmpeg *run, void *bytes, gsize length) {
  gsize count = 0;
  g_input_stream_read_all(g_subprocess_get_stdout_pipe(run->program), bytes, length, &count, cancellable_of(run), NULL);
  return count;
}

GByteArray *mosaic_ffmpeg_read_all(MosaicFfmpeg *run) {
  enum { STEP = 1 << 18, MOST = 1 << 30 };
  GByteArray *bytes = g_byte_array_new();
  for (gsize count = STEP; count == STEP && bytes->len < MOST;) {
    guint held = bytes->len;
    count = mosaic_ffmpeg_read(run, g_byte_array_set_size(bytes, held + STEP)->data + held, STEP);
    g_byte_array_set_size(bytes, held + count);
  }
  return bytes;
}

gboolean mosaic_ffmpeg_succeeded(MosaicFfmpeg *run) {
  g_input_stream_close(g_subprocess_get_stdout_pipe(run->program), NULL, NULL);
  return g_subprocess_wait_check(run->program, cancellable_of(run), NULL);
}
