/* What every call shares: errors, tasks, limits and safe writing. */
#pragma once

#include <gio/gio.h>
#include <pthread.h>

/* Adopts the user's language, and prepares for threads. Call it first in main. */
void mosaic_init(void);

/* The stated limits that bound a setting or an option. */
#define MOSAIC_MAX_PICTURE_PIXELS 500000000LL
#define MOSAIC_MAX_PHOTOS 2000000
#define MOSAIC_MAX_LIBRARY_SIDE 4096
#define MOSAIC_MAX_NAME_BYTES 8192
#define MOSAIC_MAX_CELLS 2000000
#define MOSAIC_MAX_SIZE_STEPS 6
#define MOSAIC_MAX_FEATURE_CELLS 100 /* across a featured photo */
#define MOSAIC_MAX_MASK_SIDE 4096
#define MOSAIC_MAX_SHAPE_SPREAD                                                                                        \
  32 /* a spacing or offset over the side of the mask, and that side over a mean spacing */
#define MOSAIC_MAX_OUTPUT_SIDE 1000000
#define MOSAIC_MAX_BLEED_MILLIMETRES 100
#define MOSAIC_MAX_VIDEO_SECONDS 120
#define MOSAIC_MAX_THREADS 1024

/* A message names the file or setting, the cause and the way out. Cancelling is G_IO_ERROR_CANCELLED. */
#define MOSAIC_ERROR (mosaic_error_quark())

typedef enum {
  MOSAIC_ERROR_USAGE,  /* a wrong flag or value: exit status 2; the others give 1 */
  MOSAIC_ERROR_INPUT,  /* a missing, unreadable or unusable input */
  MOSAIC_ERROR_LIMIT,  /* past a stated limit, or a rule that cannot be met */
  MOSAIC_ERROR_OUTPUT, /* a file that cannot be written */
  MOSAIC_ERROR_DEVICE, /* a GPU that is missing or has failed */
  MOSAIC_ERROR_STALE,  /* a saved plan that does not fit its inputs any more */
  MOSAIC_ERROR_NEWER,  /* a project that something else has saved since it was opened */
} MosaicError;

GQuark mosaic_error_quark(void);

/* Sets `error` and returns FALSE. The format writes a setting as `--NAME`, and the error then carries that name. */
gboolean mosaic_fail(GError **error, MosaicError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#ifdef __clang_analyzer__
/* The analyser does not look into variadic functions, and would follow paths on which this one returns TRUE. */
#define mosaic_fail(...) (mosaic_fail(__VA_ARGS__), FALSE)
#endif

/* The names of the settings that an error is about, ending in NULL. Its message has each as `--NAME`, which a program
 * with no flags replaces by words of its own. */
const char *const *mosaic_error_settings(const GError *error);

/* A path or name as valid UTF-8 on one line, for messages: stray bytes and control characters are escaped. */
char *mosaic_printable(const char *text);

/* Any bytes as one field. Backslashes, control characters and stray bytes are escaped, and an apostrophe goes before
 * text that a spreadsheet would take for a formula or a quotation. */
char *mosaic_table_field(const char *text);

typedef enum { MOSAIC_NOTICE_INFO, MOSAIC_NOTICE_WARNING } MosaicNotice;

/* What a long operation knows of its caller: how many threads to use, whether to stop, and whom to tell. The caller
 * fills in the public fields and zeroes the rest. Callbacks come from any thread, one at a time. Every function takes
 * NULL for a task that uses all cores, is never cancelled and tells nobody. */
typedef struct {
  int threads; /* 0: all cores */
  GCancellable *cancellable;
  /* At a stage's start and end, and at most 30 times a second between. `total` is 0 when it is not known. */
  void (*progress)(const char *stage, gint64 done, gint64 total, gpointer data);
  void (*notice)(MosaicNotice kind, const char *message, gpointer data);
  char *(*word_error)(const GError *error); /* for a notice that quotes one; NULL: its message */
  gpointer data;

  /*< private >*/
  GMutex lock;
  int turns;
  const char *stage;
  gint64 done, total, reported_at;
} MosaicTask;

/* As many as were asked for, or fewer if memory is short. */
int mosaic_task_threads(const MosaicTask *task);

/* FALSE, with G_IO_ERROR_CANCELLED, once the caller has cancelled. */
gboolean mosaic_task_continues(MosaicTask *task, GError **error);
void mosaic_task_notify(MosaicTask *task, MosaicNotice kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* `start` is a time of g_get_monotonic_time. */
static inline double mosaic_seconds_since(gint64 start) {
  return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Whether `path` is "-" or another name of the standard output, or a pipe or a character device. */
gboolean mosaic_is_stream(const char *path);

/* The file appears whole or not at all. */
gboolean mosaic_save_bytes(const char *path, const void *bytes, gsize length, GError **error);

/* Whether `path` could be written now. It changes nothing. */
gboolean mosaic_check_writable(const char *path, GError **error);

/* Sets the error for a write to `path` that failed with the errno `cause`, and returns FALSE. */
gboolean mosaic_fail_to_write(const char *path, int cause, GError **error);

/* Whether two paths lead to one file, which need not exist yet. */
gboolean mosaic_same_file(const char *path, const char *other);

/* Fails if `output` is the same file as one of `inputs`, which ends in NULL, or cannot be written, or holds something
 * that is not of its kind. `kind` is the usual suffix of what will be written, such as ".tsv"; NULL for its own. */
gboolean mosaic_check_output(const char *output, const char *kind, const char *const *inputs, GError **error);

/* Makes the runs that change one file take turns, so that none undoes another's change. */
typedef struct MosaicLock MosaicLock;

/* Waits for its turn, and fails only if the task is cancelled. A file that is missing or cannot be written is not
 * waited for, nor is one on a file system without locks. */
MosaicLock *mosaic_lock_file(const char *path, MosaicTask *task, GError **error);
void mosaic_lock_release(MosaicLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLock, mosaic_lock_release)
