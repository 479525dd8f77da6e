#include "platform/cgroup.h"
#include "platform/memory.h"
#include "platform/posix.h"
#include "platform/process.h"

#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

MosaicStamp mosaic_posix_stamp(const struct stat *status) {
  return (MosaicStamp){status->st_size, mosaic_posix_nanoseconds(status->st_mtim),
                       mosaic_posix_nanoseconds(status->st_ctim)};
}

char *mosaic_descriptor_path(int descriptor) {
  g_autofree char *folder = realpath("/proc/self/fd", NULL);
  return folder ? g_strdup_printf("%s/%d", folder, descriptor) : NULL;
}

int mosaic_open_unnamed(const char *folder) {
  /* It can get its name only through /proc. */
  return access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
}

gboolean mosaic_name_file(int descriptor, const char *path) {
  g_autofree char *unnamed = mosaic_descriptor_path(descriptor);
  return unnamed && linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

int mosaic_open_in_memory(void) {
  return memfd_create("mosaic", MFD_CLOEXEC);
}

void mosaic_start_flush(int descriptor) {
  sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

gboolean mosaic_flush(int descriptor) {
  return fdatasync(descriptor) == 0 || errno == EINVAL;
}

/* The lock is on one byte that no file reaches. One on the whole file, as flock takes, would on SMB keep even our own
 * other descriptors from reading it. */
static int set_lock(int descriptor, short type) {
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)1 << 62, .l_len = 1};
  return fcntl(descriptor, F_OFD_SETLK, &range);
}

gboolean mosaic_lock_descriptor(int descriptor) {
  return mosaic_posix_lock_result(set_lock(descriptor, F_WRLCK) == 0);
}

void mosaic_unlock_descriptor(int descriptor) {
  set_lock(descriptor, F_UNLCK);
}

gboolean mosaic_exchange_folders(const char *one, const char *other) {
  return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0;
}

guint64 mosaic_memory_limit(void) {
  guint64 bytes = mosaic_posix_memory_limit();
  double container = mosaic_cgroup_limits().memory_bytes;
  return container < (double)bytes ? (guint64)container : bytes;
}

void mosaic_memory_prefer_huge_pages(gpointer memory, gsize bytes) {
  madvise(memory, bytes, MADV_HUGEPAGE);
}

void mosaic_memory_give_back(void) {
  malloc_trim(0);
}

/* By itself, glibc reserves 64 MB of heap and 8 MB of stack for each thread. */
static void spare_address_space(void) {
  enum { STACK_BYTES = 2 << 20 };
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0)
    return;
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

void mosaic_process_prepare(void) {
  setlocale(LC_ALL, "");
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    spare_address_space();
}

char *mosaic_process_file(void) {
  return g_file_read_link("/proc/self/exe", NULL);
}

int mosaic_core_count(void) {
  /* GLib counts the machine's cores, also those that this process may not use. */
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (int)g_get_num_processors();
  return (int)fmin(cores, ceil(mosaic_cgroup_limits().cores));
}

/* Here this reaches only the thread, and those that it starts. */
void mosaic_thread_give_way(void) {
  enum { NICENESS = 5 };
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}
