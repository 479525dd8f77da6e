/* Times whole commands. */
#pragma once

#include <glib.h>

enum { OPEN_FILES = 64 };

typedef struct {
  double wall, cpu, megabytes;
} Cost;

/* Runs it with at most OPEN_FILES, and prints a line unless `label` is NULL. */
Cost measure(const char *label, const char *const *words);
