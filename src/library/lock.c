/* Makes the runs that change one file take turns. */
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <unistd.h>

enum { RETRY_MICROSECONDS = 30000 };

struct MosaicLock {
  int descriptor;
};

/* Saving puts a new file in the old one's place, and a lock on the old one then means nothing. */
static gboolean was_replaced(int descriptor, const char *path) {
  MosaicStatus locked, current;
  return mosaic_status_of_descriptor(descriptor, &locked) && mosaic_status_of(path, &current) &&
         locked.number != current.number;
}

/* NULL if it is another's turn. */
static MosaicLock *try_lock(const char *path, MosaicTask *task) {
  g_autoptr(MosaicLock) lock = g_new(MosaicLock, 1);
  lock->descriptor = mosaic_open(path, O_RDWR, 0);
  if (lock->descriptor < 0)
    return g_steal_pointer(&lock);
  if (mosaic_lock_descriptor(lock->descriptor))
    return was_replaced(lock->descriptor, path) ? NULL : g_steal_pointer(&lock);
  int cause = errno;
  if (cause == EBUSY)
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
