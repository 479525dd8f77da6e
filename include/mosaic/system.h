/* What differs between operating systems, and is of use to a program as well. */
#pragma once

#include <glib.h>

/* The program's arguments in the encoding of file names, its own name first. */
GStrv mosaic_arguments(char **argv);

/* Has `on_interrupt` called, on a thread of its own, once the user or the system asks the program to stop. It is given
 * the signal's number. Call this before any thread starts. */
void mosaic_watch_interrupts(void (*on_interrupt)(int number));

/* The width of the terminal that shows the standard error; 0 if none does. */
int mosaic_terminal_columns(void);

/* Lowers the calling thread's priority, so that it gives way to drawing. */
void mosaic_thread_give_way(void);

/* Within the engine, only slashes part a path. This turns the system's own separators into them, and returns `path`. */
char *mosaic_use_slashes(char *path);

/* The names in a folder, in the order of their bytes. NULL leaves errno set. */
GStrv mosaic_list_folder(const char *path);

/* A descriptor that holds the lock until it is closed. −1 leaves errno set: EBUSY if another has the lock. On a file
 * system without locks everyone gets it. */
int mosaic_lock_folder(const char *path);

/* Removes the folder with all that it holds, and closes `lock`. */
void mosaic_remove_locked_folder(const char *path, int lock);
