/* What linux.c, macos.c and posix.c share. */
#pragma once

#include "platform/files.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

MosaicStamp mosaic_posix_stamp(const struct stat *status);

static inline guint64 mosaic_posix_nanoseconds(struct timespec time) {
  return (guint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

static inline guint64 mosaic_posix_limit_on(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : G_MAXUINT64;
}

/* The machine's memory in bytes, or the limit of the process if that is lower. */
static inline guint64 mosaic_posix_memory_limit(void) {
  guint64 machine = (guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  guint64 addresses = mosaic_posix_limit_on(RLIMIT_AS), data = mosaic_posix_limit_on(RLIMIT_DATA);
  return MIN(machine, MIN(addresses, data));
}

/* Returns `locked`. If it is FALSE because another has the lock, errno is then EBUSY. */
static inline gboolean mosaic_posix_lock_result(gboolean locked) {
  if (!locked && (errno == EWOULDBLOCK || errno == EACCES || errno == EINTR))
    errno = EBUSY;
  return locked;
}
