#include "base/output-file.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct MosaicOutputFile {
  char *path;        /* as the user gave it */
  char *destination; /* with links resolved; NULL for a stream */
  char *hidden;      /* the name that it has before it is in place, if any */
  int descriptor;
};

gboolean mosaic_fail_to_write(const char *path, int cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  const char *way_out = _("Choose another place to save it.");
  if (cause == ENOENT)
    way_out = _("Create its folder, or choose another place to save it.");
  else if (cause == ENOSPC || cause == EDQUOT)
    way_out = _("Free some space, or choose another place to save it.");
  /* Translators: a file, the system's reason, and a sentence that says what to do. */
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT, _("Cannot write “%s”: %s. %s"), name, g_strerror(cause), way_out);
}

static char *hidden_name(const char *destination) {
  g_autofree char *folder = g_path_get_dirname(destination);
  return g_strdup_printf("%s/.mosaic-%08x%08x.part", folder, g_random_int(), g_random_int());
}

static int open_unplaced(MosaicOutputFile *file) {
  g_autofree char *folder = g_path_get_dirname(file->destination);
  /* An unnamed file can get its name only through /proc. */
  int descriptor = access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
  if (descriptor >= 0)
    return descriptor;
  file->hidden = hidden_name(file->destination);
  return open(file->hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

/* Returns 0 or an errno. */
static int prepare(MosaicOutputFile *file) {
  struct stat existing;
  gboolean exists = stat(file->destination, &existing) == 0;
  if (!exists && (errno != ENOENT || !*file->destination))
    return errno;
  if (exists && !S_ISREG(existing.st_mode))
    return S_ISDIR(existing.st_mode) ? EISDIR : ENOTSUP;
  if (exists && access(file->destination, W_OK) != 0)
    return errno;
  file->descriptor = open_unplaced(file);
  if (file->descriptor < 0)
    return errno;
  if (exists)
    fchmod(file->descriptor, existing.st_mode & 0777);
  return 0;
}

MosaicOutputFile *mosaic_output_file_open(const char *path, GError **error) {
  g_autoptr(MosaicOutputFile) file = g_new0(MosaicOutputFile, 1);
  g_autofree char *resolved = realpath(path, NULL);
  file->path = g_strdup(path);
  file->destination = g_strdup(resolved ? resolved : path);
  file->descriptor = -1;
  int cause = prepare(file);
  if (cause) {
    mosaic_fail_to_write(path, cause, error);
    return NULL;
  }
  return g_steal_pointer(&file);
}

/* By name alone: it may be a redirection to a file, which must not be replaced. */
static gboolean is_standard_output(const char *path) {
  static const char *const names[] = {"-", "/dev/stdout", "/dev/fd/1", NULL};
  return g_strv_contains(names, path);
}

gboolean mosaic_is_stream(const char *path) {
  struct stat status;
  return is_standard_output(path) ||
         (stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)));
}

MosaicOutputFile *mosaic_output_text_open(const char *path, GError **error) {
  if (!mosaic_is_stream(path))
    return mosaic_output_file_open(path, error);
  int descriptor =
      is_standard_output(path) ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  if (descriptor < 0) {
    mosaic_fail_to_write(path, errno, error);
    return NULL;
  }
  MosaicOutputFile *file = g_new(MosaicOutputFile, 1);
  *file = (MosaicOutputFile){.path = g_strdup(path), .descriptor = descriptor};
  return file;
}

int mosaic_output_file_descriptor(const MosaicOutputFile *file) {
  return file->descriptor;
}

gboolean mosaic_output_file_write(MosaicOutputFile *file, const void *bytes, gsize length, GError **error) {
  for (gsize done = 0; done < length;) {
    gssize written = write(file->descriptor, (const char *)bytes + done, length - done);
    if (written < 0 && errno != EINTR)
      return mosaic_fail_to_write(file->path, errno, error);
    done += MAX(written, 0);
  }
  return TRUE;
}

gboolean mosaic_output_file_commit(MosaicOutputFile *file, GError **error) {
  if (!file->destination)
    return TRUE;
  if (fdatasync(file->descriptor) != 0 && errno != EINVAL)
    return mosaic_fail_to_write(file->path, errno, error);
  if (!file->hidden) {
    /* linkat cannot replace a file, so the way there is through a hidden name. */
    g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", file->descriptor);
    file->hidden = hidden_name(file->destination);
    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, file->hidden, AT_SYMLINK_FOLLOW) != 0)
      return mosaic_fail_to_write(file->path, errno, error);
  }
  if (rename(file->hidden, file->destination) != 0)
    return mosaic_fail_to_write(file->path, errno, error);
  g_clear_pointer(&file->hidden, g_free);
  return TRUE;
}

void mosaic_output_file_free(MosaicOutputFile *file) {
  if (file->descriptor >= 0) {
    close(file->descriptor);
    if (file->hidden)
      unlink(file->hidden);
  }
  g_free(file->path);
  g_free(file->destination);
  g_free(file->hidden);
  g_free(file);
}

gboolean mosaic_save_bytes(const char *path, const void *bytes, gsize length, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  return file && mosaic_output_file_write(file, bytes, length, error) && mosaic_output_file_commit(file, error);
}

gboolean mosaic_check_writable(const char *path, GError **error) {
  g_autoptr(MosaicOutputFile) file = mosaic_output_file_open(path, error);
  return file != NULL;
}
