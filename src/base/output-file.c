#include "base/output-file.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

struct MosaicOutputFile {
  char *path;        /* as the user gave it */
  char *destination; /* with links resolved; NULL for a stream */
  char *hidden;      /* the name that it has before it is in place, if any */
  int descriptor;
  gboolean is_standard_output;
};

gboolean mosaic_fail_to_write(const char *path, int cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  const char *way_out = _("Choose another place to save it.");
  if (cause == ENOENT)
    way_out = _("Create its folder, or choose another place to save it.");
  else if (mosaic_means_disk_full(cause))
    way_out = _("Free some space, or choose another place to save it.");
  else if (cause == EBUSY)
    way_out = _("Close the program that is using it, or choose another place to save it.");
  /* Translators: a file, the system's reason, and a sentence that says what to do. */
  return mosaic_fail(error, MOSAIC_ERROR_OUTPUT, _("Cannot write “%s”: %s. %s"), name, g_strerror(cause), way_out);
}

static char *hidden_name(const MosaicOutputFile *file) {
  g_autofree char *folder = g_path_get_dirname(file->destination);
  return mosaic_hidden_name_in(folder);
}

/* Returns 0 or an errno. */
static int prepare(MosaicOutputFile *file, gboolean may_be_unnamed) {
  MosaicStatus existing;
  gboolean exists = mosaic_status_of(file->destination, &existing);
  if (!exists && (errno != ENOENT || !*file->destination))
    return errno;
  if (exists && existing.type != MOSAIC_ENTRY_FILE)
    return existing.type == MOSAIC_ENTRY_FOLDER ? EISDIR : ENOTSUP;
  if (exists && !mosaic_may_replace(file->destination))
    return errno;
  g_autofree char *folder = g_path_get_dirname(file->destination);
  file->descriptor = may_be_unnamed ? mosaic_open_unnamed(folder) : -1;
  if (file->descriptor < 0) {
    file->hidden = hidden_name(file);
    file->descriptor = mosaic_open(file->hidden, O_CREAT | O_EXCL | O_RDWR, 0666);
  }
  if (file->descriptor < 0)
    return errno;
  if (exists)
    mosaic_set_permissions(file->descriptor, existing.permissions);
  return 0;
}

MosaicOutputFile *mosaic_output_file_open(const char *path, GError **error) {
  g_autoptr(MosaicOutputFile) file = g_new0(MosaicOutputFile, 1);
  file->path = g_strdup(path);
  file->destination = mosaic_real_path_or_same(path);
  file->descriptor = -1;
  int cause = prepare(file, TRUE);
  if (cause) {
    mosaic_fail_to_write(path, cause, error);
    return NULL;
  }
  return g_steal_pointer(&file);
}

char *mosaic_output_file_share(MosaicOutputFile *file, GError **error) {
  char *path = file->hidden ? g_strdup(file->hidden) : mosaic_descriptor_path(file->descriptor);
  if (path)
    return path;
  close(file->descriptor);
  file->descriptor = -1;
  int cause = prepare(file, FALSE);
  return !cause || mosaic_fail_to_write(file->path, cause, error) ? g_strdup(file->hidden) : NULL;
}

/* By name alone: it may be a redirection to a file, which must not be replaced. */
static gboolean is_standard_output(const char *path) {
  static const char *const names[] = {"-", "/dev/stdout", "/dev/fd/1", NULL};
  return g_strv_contains(names, path);
}

gboolean mosaic_is_stream(const char *path) {
  MosaicStatus status;
  return is_standard_output(path) || (mosaic_status_of(path, &status) && status.type == MOSAIC_ENTRY_STREAM);
}

MosaicOutputFile *mosaic_output_text_open(const char *path, GError **error) {
  if (!mosaic_is_stream(path))
    return mosaic_output_file_open(path, error);
  int descriptor = is_standard_output(path) ? STDOUT_FILENO : mosaic_open(path, O_WRONLY, 0);
  if (descriptor < 0) {
    mosaic_fail_to_write(path, errno, error);
    return NULL;
  }
  MosaicOutputFile *file = g_new(MosaicOutputFile, 1);
  *file = (MosaicOutputFile){
      .path = g_strdup(path), .descriptor = descriptor, .is_standard_output = is_standard_output(path)};
  return file;
}

int mosaic_output_file_descriptor(const MosaicOutputFile *file) {
  return file->descriptor;
}

gboolean mosaic_output_file_write(MosaicOutputFile *file, const void *bytes, gsize length, GError **error) {
  enum { MOST_BYTES = 1 << 30 };
  for (gsize done = 0; done < length;) {
    gssize written = write(file->descriptor, (const char *)bytes + done, MIN(length - done, MOST_BYTES));
    if (written < 0 && errno != EINTR)
      return mosaic_fail_to_write(file->path, errno, error);
    done += MAX(written, 0);
  }
  return TRUE;
}

gboolean mosaic_output_file_commit(MosaicOutputFile *file, GError **error) {
  if (!file->destination)
    return TRUE;
  if (!mosaic_flush(file->descriptor))
    return mosaic_fail_to_write(file->path, errno, error);
  if (!file->hidden) {
    /* Naming cannot replace a file, so the way there is through a hidden name. */
    file->hidden = hidden_name(file);
    if (!mosaic_name_file(file->descriptor, file->hidden))
      return mosaic_fail_to_write(file->path, errno, error);
  }
  int descriptor = file->descriptor;
  file->descriptor = -1;
  if (close(descriptor) != 0 || !mosaic_rename(file->hidden, file->destination))
    return mosaic_fail_to_write(file->path, errno, error);
  g_clear_pointer(&file->hidden, g_free);
  return TRUE;
}

void mosaic_output_file_free(MosaicOutputFile *file) {
  if (file->descriptor >= 0 && !file->is_standard_output)
    close(file->descriptor);
  if (file->hidden)
    g_unlink(file->hidden);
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
