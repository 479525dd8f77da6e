#include "export/output-folder.h"

#include "platform/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define FRESH "fresh"

struct MosaicOutputFolder {
  char *path;        /* as the user gave it */
  char *destination; /* with links resolved */
  char *hidden;      /* a locked folder that holds the next two */
  char *fresh, *replaced;
  int lock;
};

static char *hidden_name(const char *destination) {
  g_autofree char *parent = g_path_get_dirname(destination), *name = g_path_get_basename(destination);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  return g_strdup_printf("%s/.mosaic-%.16s.part", parent, digest);
}

/* Returns 0 or an errno. */
static int prepare(MosaicOutputFolder *folder) {
  if (g_mkdir(folder->hidden, 0777) != 0 && errno != EEXIST)
    return errno;
  folder->lock = mosaic_lock_folder(folder->hidden);
  if (folder->lock < 0)
    return errno;
  mosaic_remove_tree(folder->fresh);
  mosaic_remove_tree(folder->replaced);
  return g_mkdir(folder->fresh, 0777) == 0 ? 0 : errno;
}

MosaicOutputFolder *mosaic_output_folder_open(const char *path, GError **error) {
  g_autoptr(MosaicOutputFolder) folder = g_new0(MosaicOutputFolder, 1);
  folder->path = g_strdup(path);
  folder->destination = mosaic_real_path_or_same(path);
  folder->hidden = hidden_name(folder->destination);
  folder->fresh = g_build_path("/", folder->hidden, FRESH, NULL);
  folder->replaced = g_build_path("/", folder->hidden, "replaced", NULL);
  folder->lock = -1;
  int cause = prepare(folder);
  if (cause) {
    mosaic_fail_to_write(path, cause, error);
    return NULL;
  }
  return g_steal_pointer(&folder);
}

gboolean mosaic_output_folder_add(MosaicOutputFolder *folder, const char *name, GBytes *bytes, GError **error) {
  g_autofree char *path = g_build_path("/", folder->fresh, name, NULL);
  FILE *file = g_fopen(path, "wb");
  if (!file)
    return mosaic_fail_to_write(folder->path, errno, error);
  gboolean written = fwrite(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 1, file) == 1;
  return (fclose(file) == 0 && written) || mosaic_fail_to_write(folder->path, errno, error);
}

const char *mosaic_output_folder_workplace(const MosaicOutputFolder *folder) {
  return folder->fresh;
}

char *mosaic_output_folder_utf8_workplace(const MosaicOutputFolder *folder) {
  g_autofree char *hidden = g_utf8_validate(folder->fresh, -1, NULL) ? NULL : mosaic_descriptor_path(folder->lock);
  return hidden ? g_build_path("/", hidden, FRESH, NULL) : g_strdup(folder->fresh);
}

/* The old folder could not be put back, so the hidden one that holds it must stay. */
static void keep_hidden(MosaicOutputFolder *folder) {
  if (folder->lock >= 0)
    close(folder->lock);
  folder->lock = -1;
}

static gboolean move_if_there(const char *from, const char *to) {
  return mosaic_rename(from, to) || errno == ENOENT;
}

/* Swaps the fresh folder with the destination, either of which may be missing. Doing it twice undoes it. */
static gboolean swap(MosaicOutputFolder *folder) {
  if (mosaic_exchange_folders(folder->fresh, folder->destination))
    return TRUE;
  if (!move_if_there(folder->destination, folder->replaced))
    return FALSE;
  gboolean placed = move_if_there(folder->fresh, folder->destination);
  int cause = errno;
  if (!move_if_there(folder->replaced, placed ? folder->fresh : folder->destination))
    keep_hidden(folder);
  errno = cause;
  return placed;
}

gboolean mosaic_output_folder_commit(MosaicOutputFolder *folder, MosaicOutputFile *file, GError **error) {
  if (!swap(folder))
    return mosaic_fail_to_write(folder->path, errno, error);
  if (mosaic_output_file_commit(file, error))
    return TRUE;
  if (!swap(folder))
    keep_hidden(folder);
  return FALSE;
}

void mosaic_output_folder_free(MosaicOutputFolder *folder) {
  if (folder->lock >= 0)
    mosaic_remove_locked_folder(folder->hidden, folder->lock);
  g_free(folder->path);
  g_free(folder->destination);
  g_free(folder->hidden);
  g_free(folder->fresh);
  g_free(folder->replaced);
  g_free(folder);
}
