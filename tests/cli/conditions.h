/* How the program is started. All zeros is the ordinary way. */
#pragma once

#include "support/support.h"

typedef struct {
  guint64 memory_bytes, file_bytes; /* limits */
  gboolean unprivileged;            /* permissions hold for it even if the tests run as root */
  const char *small_disk;           /* a folder that is, for it, a file system of 16 kB */
  gboolean mock_cgroups;            /* it reads mock/cgroup and mock/mountinfo as its own in /proc */
  int terminal;                     /* its standard error */
} Conditions;

/* The exit status of a program whose conditions this system cannot provide. */
enum { CONDITIONS_UNAVAILABLE = 77 };

/* FALSE if that cannot be tried on this system. */
gboolean impose_conditions(GSubprocessLauncher *launcher, Conditions conditions);
