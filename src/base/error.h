/* A message names the file or flag, the cause and the way out. Cancelling is G_IO_ERROR_CANCELLED. */
#pragma once

#include <gio/gio.h>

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

/* Sets `error` and returns FALSE. */
gboolean mosaic_fail(GError **error, MosaicError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#ifdef __clang_analyzer__
/* The analyser does not look into variadic functions, and would follow paths on which this one returns TRUE. */
#define mosaic_fail(...) (mosaic_fail(__VA_ARGS__), FALSE)
#endif

/* A path or name as valid UTF-8 on one line, for messages: stray bytes and control characters are escaped. */
char *mosaic_printable(const char *text);
