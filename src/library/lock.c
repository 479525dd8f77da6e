#include "library/lock.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RETRY_MICROSECONDS = 30000 };

struct MosaicLock {
  int descriptor;
};

/* Saving puts a new file in the old one's place, and a lock on the old one then means nothing. */
static gboolean was_replaced(int descriptor, const char *path) {
  struct stat locked, current;
  return fstat(descriptor, &locked) == 0 && stat(path, &current) == 0 && locked.st_ino != current.st_ino;
}

/* NULL if it is another's turn. */
static MosaicLock *try_lock(const char *path) {
  g_autoptr(MosaicLock) lock = g_new(MosaicLock, 1);
  int descriptor = lock->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gboolean taken = descriptor >= 0 &&
                   (flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? was_replaced(descriptor, path) : errno == EWOULDBLOCK);
  return taken ? NULL : g_steal_pointer(&lock);
}

MosaicLock *mosaic_lock_file(const char *path, MosaicTask *task, GError **error) {
  MosaicLock *lock = try_lock(path);
  g_autofree char *name = mosaic_printable(path);
  if (!lock)
    mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("Waiting for another run to finish with “%s”…"), name);
  while (!lock && mosaic_task_continues(task, error)) {
    g_usleep(RETRY_MICROSECONDS);
    lock = try_lock(path);
  }
  return lock;
}

void mosaic_lock_release(MosaicLock *lock) {
  if (lock->descriptor >= 0)
    close(lock->descriptor);
  g_free(lock);
}
