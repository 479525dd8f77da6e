/* Counts the backend's CUDA calls, and makes them fail. */
#pragma once

#include <glib.h>

typedef struct {
  int calls, launches;
  const char *first_failed; /* the call's name */
} Watched;

/* Starts counting afresh. The calls from `first_failing` to `last_failing` fail, where the first call is 1. */
void watch_begin(int first_failing, int last_failing);

Watched watched(void);
