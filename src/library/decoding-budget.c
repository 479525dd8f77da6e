#include "library/decoding-budget.h"

#include "platform/memory.h"
#include "platform/process.h"

#include <pthread.h>

enum { SHARE_OF_MEMORY = 8, WORTH_RETURNING = 24 << 20 };

static struct {
  pthread_mutex_t lock;
  pthread_cond_t freed;
  gint64 bytes;
  guint64 files;
} all = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0};

/* A decoder holds nothing while it waits, so two cannot block each other. Half of the memory is left for the program
 * and for what is made of the picture. */
gboolean mosaic_budget_hold(gint64 *held, gint64 bytes) {
  if ((guint64)bytes > mosaic_memory_limit() / 2)
    return FALSE;
  pthread_mutex_lock(&all.lock);
  all.bytes -= *held;
  pthread_cond_broadcast(&all.freed);
  while (bytes > 0 && all.bytes > 0 && (guint64)(all.bytes + bytes) > mosaic_memory_limit() / SHARE_OF_MEMORY)
    pthread_cond_wait(&all.freed, &all.lock);
  all.bytes += *held = bytes;
  pthread_mutex_unlock(&all.lock);
  return TRUE;
}

void mosaic_budget_release(gint64 *held) {
  /* Else every thread's heap keeps the most that it ever held. */
  if (*held > WORTH_RETURNING)
    mosaic_memory_give_back();
  mosaic_budget_hold(held, 0);
}

/* Opening one can take a few descriptors for a while. */
static guint64 most_files(void) {
  return MAX(mosaic_most_open_files() / 8, 1);
}

void mosaic_budget_open_file(void) {
  pthread_mutex_lock(&all.lock);
  while (all.files >= most_files())
    pthread_cond_wait(&all.freed, &all.lock);
  all.files++;
  pthread_mutex_unlock(&all.lock);
}

void mosaic_budget_close_file(void) {
  pthread_mutex_lock(&all.lock);
  all.files--;
  pthread_cond_broadcast(&all.freed);
  pthread_mutex_unlock(&all.lock);
}
