/* The start that benchmarks of a main picture and a library share. */
#pragma once

#include "library/library.h"

typedef struct {
  MosaicPicture *picture;
  MosaicLibrary *library;
} BenchInputs;

/* Reads `MAIN LIBRARY...` and the options, which may be NULL, and returns the exit status of `run`. */
int bench_start(int argc, char **argv, const GOptionEntry *entries,
                gboolean (*run)(BenchInputs inputs, GError **error));

/* Whether a repeated option names this, or was not given. */
gboolean bench_is_chosen(char **chosen, const char *name);
