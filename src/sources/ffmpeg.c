#include "sources/ffmpeg.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/process.h"

/* Playlists and the like could lead to other files, or to the network. */
#define ONLY_THE_FILE                                                                                                  \
  "-hide_banner -protocol_whitelist file -format_whitelist mov,matroska,avi,mpegts,mpeg,asf,flv,ogg -i"

/* A thread of its own takes what the program says, which would stop at a full pipe. */
typedef struct MosaicFfmpegLog {
  GDataInputStream *pipe;
  pthread_t reader;
  pthread_mutex_t lock;
  pthread_cond_t has_grown;
  GQueue lines; /* NULL follows the last */
} Log;

static void *read_log(void *data) {
  Log *log = data;
  for (gboolean goes_on = TRUE; goes_on;) {
    char *line = g_data_input_stream_read_line(log->pipe, NULL, NULL, NULL);
    goes_on = line != NULL;
    pthread_mutex_lock(&log->lock);
    g_queue_push_tail(&log->lines, line);
    pthread_cond_signal(&log->has_grown);
    pthread_mutex_unlock(&log->lock);
  }
  return NULL;
}

static void log_free(Log *log) {
  g_queue_clear_full(&log->lines, g_free);
  pthread_cond_destroy(&log->has_grown);
  pthread_mutex_destroy(&log->lock);
  g_object_unref(log->pipe);
  g_free(log);
}

/* NULL if no thread can be had. */
static Log *log_start(GSubprocess *program) {
  Log *log = g_new0(Log, 1);
  log->pipe = g_data_input_stream_new(g_subprocess_get_stderr_pipe(program));
  pthread_mutex_init(&log->lock, NULL);
  pthread_cond_init(&log->has_grown, NULL);
  if (pthread_create(&log->reader, NULL, read_log, log) != 0)
    g_clear_pointer(&log, log_free);
  return log;
}

char *mosaic_ffmpeg_next_line(MosaicFfmpeg *run) {
  Log *log = run->log;
  pthread_mutex_lock(&log->lock);
  while (g_queue_is_empty(&log->lines))
    pthread_cond_wait(&log->has_grown, &log->lock);
  char *line = g_queue_peek_head(&log->lines) ? g_queue_pop_head(&log->lines) : NULL;
  pthread_mutex_unlock(&log->lock);
  return line;
}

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
  g_autofree char *bare_name = arguments[0];
  arguments[0] = mosaic_other_program(bare_name);

  *run = (MosaicFfmpeg){.task = task};
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_setenv(launcher, "AV_LOG_FORCE_NOCOLOR", "1", TRUE);
  run->program = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
  run->log = run->program ? log_start(run->program) : NULL;
  g_autofree char *name = mosaic_printable(video);
  return run->log ||
         mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("“%s” is a video, which needs FFmpeg’s program “%s”. Install the “ffmpeg” package, or put that "
                       "program on the PATH."),
                     name, bare_name);
}

void mosaic_ffmpeg_clear(MosaicFfmpeg *run) {
  if (run->program) {
    g_subprocess_force_exit(run->program);
    g_subprocess_wait(run->program, NULL, NULL);
    /* A script in the program's place may have left it running, and it ends only once it cannot write. */
    g_input_stream_close(g_subprocess_get_stdout_pipe(run->program), NULL, NULL);
  }
  if (run->log)
    pthread_join(run->log->reader, NULL);
  g_clear_pointer(&run->log, log_free);
  g_clear_object(&run->program);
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
