/* The running program: where it is installed, and what it may use. */
#pragma once

#include <glib.h>

/* Adopts the user's locale, and prepares the process. Call it before any thread starts. */
void mosaic_process_prepare(void);

/* The running program's file; NULL if the system does not tell. */
char *mosaic_process_file(void);

/* A path within the installation, wherever that has been moved to. */
char *mosaic_installed_path(const char *relative);

/* What to run for another program: the one beside this program if there is one, or else its bare name. */
char *mosaic_other_program(const char *name);

/* The cores that this process may use, or as many as its container's processor time is worth if that is fewer. */
int mosaic_core_count(void);

guint64 mosaic_most_open_files(void);

/* From now on, writing to a pipe that has closed fails, and does not end the process. */
void mosaic_survive_broken_pipes(void);

/* As g_string_append_vprintf, with a decimal point in every locale. */
void mosaic_append_unlocalised(GString *text, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

/* Makes UTF-8 the C library's encoding on this thread. Returns what mosaic_thread_restore_locale takes. */
gpointer mosaic_thread_use_utf8(void);
void mosaic_thread_restore_locale(gpointer locale);
