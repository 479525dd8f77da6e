/* What Linux and macOS do alike. */
#include "platform/posix.h"

#include "platform/process.h"

#include <dirent.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

static MosaicEntryType type_of(mode_t mode) {
  if (S_ISREG(mode))
    return MOSAIC_ENTRY_FILE;
  if (S_ISDIR(mode))
    return MOSAIC_ENTRY_FOLDER;
  if (S_ISLNK(mode))
    return MOSAIC_ENTRY_LINK;
  return S_ISFIFO(mode) || S_ISCHR(mode) ? MOSAIC_ENTRY_STREAM : MOSAIC_ENTRY_OTHER;
}

static gboolean translate(const struct stat *own, MosaicStatus *status) {
  *status = (MosaicStatus){type_of(own->st_mode), mosaic_posix_stamp(own), own->st_dev, own->st_ino,
                           (int)(own->st_mode & 0777)};
  return TRUE;
}

gboolean mosaic_status_of(const char *path, MosaicStatus *status) {
  struct stat own;
  return stat(path, &own) == 0 && translate(&own, status);
}

gboolean mosaic_status_of_entry(const char *path, MosaicStatus *status) {
  struct stat own;
  return lstat(path, &own) == 0 && translate(&own, status);
}

gboolean mosaic_status_of_descriptor(int descriptor, MosaicStatus *status) {
  struct stat own;
  return fstat(descriptor, &own) == 0 && translate(&own, status);
}

char *mosaic_real_path(const char *path) {
  return realpath(path, NULL);
}

int mosaic_open(const char *path, int flags, int permissions) {
  return open(path, flags | O_CLOEXEC | O_NOCTTY | (flags & O_WRONLY ? 0 : O_NONBLOCK), permissions);
}

int mosaic_open_scratch(void) {
  g_autofree char *path = g_build_path("/", g_get_tmp_dir(), "mosaic-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0)
    unlink(path);
  return descriptor;
}

int mosaic_descriptor_for_tiff(int descriptor) {
  return descriptor;
}

gssize mosaic_read_at(int descriptor, void *bytes, gsize length, guint64 offset) {
  return pread(descriptor, bytes, length, (off_t)offset);
}

gssize mosaic_write_at(int descriptor, const void *bytes, gsize length, guint64 offset) {
  return pwrite(descriptor, bytes, length, (off_t)offset);
}

void mosaic_set_permissions(int descriptor, int permissions) {
  fchmod(descriptor, (mode_t)permissions);
}

gboolean mosaic_means_disk_full(int cause) {
  return cause == ENOSPC || cause == EDQUOT;
}

guint64 mosaic_room_for_scratch(void) {
  struct statvfs disk;
  return statvfs(g_get_tmp_dir(), &disk) == 0 ? (guint64)disk.f_bavail * disk.f_frsize : 0;
}

int mosaic_lock_folder(const char *path) {
  int lock = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return lock;
  close(lock);
  errno = EBUSY;
  return -1;
}

gboolean mosaic_may_replace(const char *path) {
  return access(path, W_OK) == 0;
}

gboolean mosaic_rename(const char *from, const char *to) {
  return rename(from, to) == 0;
}

gboolean mosaic_read_folder(const char *path, GPtrArray *names) {
  DIR *folder = opendir(path);
  if (!folder)
    return FALSE;
  errno = 0;
  for (const struct dirent *entry; (entry = readdir(folder)); errno = 0)
    g_ptr_array_add(names, g_strdup(entry->d_name));
  int cause = errno;
  closedir(folder);
  errno = cause;
  return cause == 0;
}

guint64 mosaic_most_open_files(void) {
  return mosaic_posix_limit_on(RLIMIT_NOFILE);
}

GStrv mosaic_arguments(char **argv) {
  return g_strdupv(argv);
}

static sigset_t watched;
static void (*interrupt_handler)(int number);

static void *await_signal(void *data) {
  int number = SIGINT;
  sigwait(&watched, &number);
  interrupt_handler(number);
  return NULL;
}

void mosaic_watch_interrupts(void (*on_interrupt)(int number)) {
  /* Past a file size limit, a write should fail like any other. */
  signal(SIGXFSZ, SIG_IGN);

  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hang_up;
  if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    sigaddset(&watched, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &watched, NULL);

  interrupt_handler = on_interrupt;
  pthread_t thread;
  if (pthread_create(&thread, NULL, await_signal, NULL) == 0)
    pthread_detach(thread);
  else
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}

void mosaic_survive_broken_pipes(void) {
  signal(SIGPIPE, SIG_IGN);
}

int mosaic_terminal_columns(void) {
  enum { USUAL_COLUMNS = 80 };
  struct winsize size;
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
    return 0;
  return size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

void mosaic_append_unlocalised(GString *text, const char *format, va_list arguments) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), previous = uselocale(plain);
  g_string_append_vprintf(text, format, arguments);
  uselocale(previous);
  freelocale(plain);
}

static locale_t utf8_locale;

static void make_utf8_locale(void) {
  utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

gpointer mosaic_thread_use_utf8(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_utf8_locale);
  return uselocale(utf8_locale);
}

void mosaic_thread_restore_locale(gpointer locale) {
  uselocale(locale);
}
