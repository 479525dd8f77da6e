#include "library/lock.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 30000 };

struct MosaicLock {
  int descriptor;
};

/* The lock is on one byte that no file reaches. One on the whole file, as flock takes, would on SMB keep even our own
 * other descriptors from reading it. */
static int set_lock(int descriptor, short type) {
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)1 << 62, .l_len = 1};
  return fcntl(descriptor, F_OFD_SETLK, &range);
}

gboolean mosaic_lock_descriptor(int descriptor) {
  return set_lock(descriptor, F_WRLCK) == 0;
}

void mosaic_unlock_descriptor(int descriptor) {
  set_lock(descriptor, F_UNLCK);
}

/* Saving puts a new file in the old one's place, and a lock on the old one then means nothing. */
static gboolean was_replaced(int descriptor, const char *path) {
  struct stat locked, current;
  return fstat(descriptor, &locked) == 0 && stat(path, &current) == 0 && locked.st_ino != current.st_ino;
}

/* NULL if it is another's turn. */
static MosaicLock *try_lock(const char *path, MosaicTask *task) {
  g_autoptr(MosaicLock) lock = g_new(MosaicLock, 1);
  lock->descriptor = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (lock->descriptor < 0)
    return g_steal_pointer(&lock);
  if (mosaic_lock_descriptor(lock->descriptor))
    return was_replaced(lock->descriptor, path) ? NULL : g_steal_pointer(&lock);
  int cause = errno;
  if (cause == EAGAIN || cause == EACCES || cause == EINTR)
    return NULL;
  g_autofree char *name = mosaic_printable(path);
  mosaic_task_notify(task, MOSAIC_NOTICE_WARNING, _("Cannot lock “%s”: %s. Let only one run change it at a time."),
                     name, g_strerror(cause));
  return g_steal_pointer(&lock);
}

MosaicLock *mosaic_lock_file(const char *path, MosaicTask *task, GError **error) {
  MosaicLock *lock = try_lock(path, task);
  g_autofree char *name = mosaic_printable(path);
  if (!lock)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("Waiting for another run to finish with “%s”…"), name);
  while (!lock && mosaic_task_continues(task, error)) {
    g_usleep(RETRY_MICROSECONDS);
    lock = try_lock(path, task);
  }
  return lock;
}

void mosaic_lock_release(MosaicLock *lock) {
  if (lock->descriptor >= 0)
    close(lock->descriptor);
  g_free(lock);
}
