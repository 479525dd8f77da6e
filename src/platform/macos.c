#include "platform/memory.h"
#include "platform/posix.h"
#include "platform/process.h"

#include <locale.h>
#include <mach-o/dyld.h>
#include <malloc/malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

MosaicStamp mosaic_posix_stamp(const struct stat *status) {
  return (MosaicStamp){status->st_size, mosaic_posix_nanoseconds(status->st_mtimespec),
                       mosaic_posix_nanoseconds(status->st_ctimespec)};
}

char *mosaic_descriptor_path(int descriptor) {
  return NULL;
}

int mosaic_open_unnamed(const char *folder) {
  errno = ENOTSUP;
  return -1;
}

gboolean mosaic_name_file(int descriptor, const char *path) {
  errno = ENOTSUP;
  return FALSE;
}

int mosaic_open_in_memory(void) {
  return mosaic_open_scratch();
}

void mosaic_start_flush(int descriptor) {}

/* fsync alone leaves the bytes in the drive's own cache, but it is all that some disks have. */
gboolean mosaic_flush(int descriptor) {
  return fcntl(descriptor, F_FULLFSYNC) == 0 || fsync(descriptor) == 0 || errno == EINVAL;
}

gboolean mosaic_lock_descriptor(int descriptor) {
  return mosaic_posix_lock_result(flock(descriptor, LOCK_EX | LOCK_NB) == 0);
}

void mosaic_unlock_descriptor(int descriptor) {
  flock(descriptor, LOCK_UN);
}

gboolean mosaic_exchange_folders(const char *one, const char *other) {
  return renamex_np(one, other, RENAME_SWAP) == 0;
}

guint64 mosaic_memory_limit(void) {
  return mosaic_posix_memory_limit();
}

void mosaic_memory_prefer_huge_pages(gpointer memory, gsize bytes) {}

void mosaic_memory_give_back(void) {
  malloc_zone_pressure_relief(NULL, 0);
}

void mosaic_process_prepare(void) {
  setlocale(LC_ALL, "");
}

char *mosaic_process_file(void) {
  char path[PATH_MAX];
  uint32_t room = sizeof path;
  return _NSGetExecutablePath(path, &room) == 0 ? mosaic_real_path(path) : NULL;
}

int mosaic_core_count(void) {
  return (int)g_get_num_processors();
}

void mosaic_thread_give_way(void) {
  pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}
