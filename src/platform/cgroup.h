/* What Linux's control groups allow this process, as in a container or a systemd unit. */
#pragma once

#include <glib.h>

/* Each is INFINITY if nothing limits it. */
typedef struct {
  double memory_bytes;
  double cores; /* processor seconds a second */
} MosaicCgroupLimits;

/* The lowest of the process's own groups and those above them, in version 1 and 2. `root` holds proc/ and sys/. */
MosaicCgroupLimits mosaic_cgroup_limits_read(const char *root);

/* Those of this system, read once. */
MosaicCgroupLimits mosaic_cgroup_limits(void);
