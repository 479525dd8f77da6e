#include "cli/terminal.h"

#include "mosaic/system.h"

#include <glib/gprintf.h>
#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 20 };

static int shown_width; /* of the line of progress */
static gint64 stage_started_at;

void cli_terminal_clear(void) {
  if (shown_width > 0)
    fprintf(stderr, "\r%*s\r", shown_width, "");
  shown_width = 0;
}

static void show_line(const char *line) {
  int columns = MAX(mosaic_terminal_columns(), 1);
  int width = MIN((int)g_utf8_strlen(line, -1), columns - 1);
  int bytes = (int)(g_utf8_offset_to_pointer(line, width) - line);
  fprintf(stderr, "\r%.*s%*s", bytes, line, MAX(MIN(shown_width, columns - 1) - width, 0), "");
  shown_width = width;
}

static void add_time_left(GString *line, double share) {
  const double seconds_to_judge = 0.2;
  double elapsed = (double)(g_get_monotonic_time() - stage_started_at) / G_USEC_PER_SEC;
  if (elapsed < seconds_to_judge || share <= 0)
    return;
  int left = (int)MIN(ceil(elapsed * (1 - share) / share), G_MAXINT);
  g_autofree char *time = left < 3600 ? g_strdup_printf("%d:%02d", left / 60, left % 60)
                                      : g_strdup_printf("%d:%02d:%02d", left / 3600, left / 60 % 60, left % 60);
  /* Translators: a time such as 1:05. */
  g_string_append_printf(g_string_append(line, "  "), _("%s left"), time);
}

static void show_progress(const char *stage, gint64 done, gint64 total, gpointer data) {
  if (done == 0)
    stage_started_at = g_get_monotonic_time();
  g_autoptr(GString) line = g_string_new(stage);
  if (total > 0) {
    double share = MIN((double)done / total, 1);
    g_string_append(line, "  [");
    for (int i = 0; i < BAR_WIDTH; i++)
      g_string_append_c(line, i < (int)(share * BAR_WIDTH) ? '#' : '-');
    g_string_append_printf(line, "] %3d%%", (int)(share * 100));
    add_time_left(line, share);
  } else if (done > 0) {
    g_string_append_printf(line, "  %" G_GINT64_FORMAT, done);
  }
  show_line(line->str);
}

static void show_notice(MosaicNotice kind, const char *message, gpointer data) {
  gboolean quiet = GPOINTER_TO_INT(data);
  cli_terminal_clear();
  if (kind == MOSAIC_NOTICE_WARNING)
    g_fprintf(stderr, _("mosaic: warning: %s\n"), message);
  else if (!quiet)
    fprintf(stderr, "%s\n", message);
}

void cli_terminal_attach(MosaicTask *task, gboolean quiet) {
  task->progress = !quiet && mosaic_terminal_columns() > 0 ? show_progress : NULL;
  task->notice = show_notice;
  task->data = GINT_TO_POINTER(quiet);
}

void cli_terminal_error(const char *message) {
  cli_terminal_clear();
  fprintf(stderr, "mosaic: %s\n", message);
}

void cli_print(const char *format, ...) {
  cli_terminal_clear();
  va_list arguments;
  va_start(arguments, format);
  g_vprintf(format, arguments);
  va_end(arguments);
}
