#include "sources/scan.h"

#include "sources/sidecar.h"
#include "sources/store.h"

typedef struct {
  MosaicScan *scan;
  const char *root;
  GPtrArray *links; /* followed last, so that a photo is known by its own name where it has one */
  MosaicTask *task;
  gboolean saw_sidecar;
} Walk;

MosaicScan mosaic_scan_start(GArray *skips) {
  return (MosaicScan){mosaic_files_new(), skips,
                      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
}

void mosaic_scan_clear(MosaicScan *scan) {
  g_array_unref(scan->files);
  g_hash_table_unref(scan->seen);
}

static gboolean is_new(MosaicScan *scan, const MosaicStatus *status) {
  const guint64 identity[] = {status->device, status->number};
  return g_hash_table_add(scan->seen, g_bytes_new(identity, sizeof identity));
}

/* Such folders hold thumbnails, snapshots and deleted photos. */
gboolean mosaic_is_hidden_name(const char *name) {
  static const char *const names[] = {
      "@eaDir",     "@Recycle",     "@Recently-Snapshot", "@__thumb",
      "@Transcode", "@sharesnap",   "@SynoResource",      "@tmp",
      "#recycle",   "#snapshot",    "~snapshot",          "Network Trash Folder",
      "__MACOSX",   "$RECYCLE.BIN", "RECYCLER",           "System Volume Information",
      "lost+found", "Thumbs.db",    "ehthumbs.db",        "desktop.ini",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_ascii_tolower(*name) == g_ascii_tolower(*names[i]) && g_ascii_strcasecmp(name, names[i]) == 0)
      return TRUE;
  return name[0] == '.' || g_str_has_prefix(name, "Network Recycle Bin");
}

/* A link to a folder above would bring in all that is beside the one that was asked for. */
static gboolean leads_above(const char *link, const char *root) {
  g_autofree char *target = mosaic_real_path(link);
  return target && g_str_has_prefix(root, target) && (root[strlen(target)] == '/' || g_str_has_suffix(target, "/"));
}

static int by_path(const void *first, const void *second) {
  return strcmp(((const MosaicFile *)first)->path, ((const MosaicFile *)second)->path);
}

/* NULL leaves errno set. */
static GPtrArray *list_folder(const char *path) {
  g_auto(GStrv) names = mosaic_list_folder(path);
  if (!names)
    return NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  for (char **name = names; *name; name++)
    g_ptr_array_add(paths, g_build_path("/", path, *name, NULL));
  return paths;
}

static MosaicSkipCause visit(Walk *walk, const char *path, const MosaicStatus *status);

static MosaicSkipCause visit_entry(Walk *walk, const char *path) {
  MosaicStatus status;
  walk->saw_sidecar |= mosaic_is_xmp_name(path);
  if (mosaic_is_hidden_name(strrchr(path, '/') + 1))
    return MOSAIC_SKIP_HIDDEN;
  if (!mosaic_status_of_entry(path, &status))
    return MOSAIC_SKIP_UNREADABLE;
  if (status.type != MOSAIC_ENTRY_LINK)
    return visit(walk, path, &status);
  g_ptr_array_add(walk->links, g_strdup(path));
  return MOSAIC_SKIP_NONE;
}

static MosaicSkipCause visit_link(Walk *walk, const char *path) {
  MosaicStatus status;
  if (!mosaic_status_of(path, &status))
    return errno == EACCES ? MOSAIC_SKIP_UNREADABLE : MOSAIC_SKIP_BROKEN_LINK;
  return status.type == MOSAIC_ENTRY_FOLDER && leads_above(path, walk->root) ? MOSAIC_SKIP_LINKED
                                                                             : visit(walk, path, &status);
}

static void visit_each(Walk *walk, const GPtrArray *paths, MosaicSkipCause (*visit_one)(Walk *, const char *)) {
  for (guint i = 0; i < paths->len && mosaic_task_continues(walk->task, NULL); i++) {
    const char *path = paths->pdata[i];
    MosaicSkipCause cause = visit_one(walk, path);
    if (cause)
      mosaic_skips_add(walk->scan->skips, path, cause);
  }
}

static MosaicSkipCause visit(Walk *walk, const char *path, const MosaicStatus *status) {
  if (status->type != MOSAIC_ENTRY_FOLDER && status->type != MOSAIC_ENTRY_FILE)
    return MOSAIC_SKIP_SPECIAL;
  if (!is_new(walk->scan, status))
    return MOSAIC_SKIP_LINKED;
  if (status->type == MOSAIC_ENTRY_FOLDER) {
    g_autoptr(GPtrArray) paths = list_folder(path);
    if (paths)
      visit_each(walk, paths, visit_entry);
    return paths ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_UNREADABLE;
  }
  MosaicFile file = {.path = g_strdup(path), .stamp = status->stamp, .size = status->stamp.size};
  file.name = path == walk->root ? strrchr(file.path, '/') : file.path + strlen(walk->root);
  file.name += *file.name == '/';
  g_array_append_val(walk->scan->files, file);
  mosaic_task_advance(walk->task, 1);
  return MOSAIC_SKIP_NONE;
}

gboolean mosaic_scan_add(MosaicScan *scan, const char *path, MosaicTask *task, GError **error) {
  g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
  Walk walk = {scan, path, links, task, FALSE};
  guint first = scan->files->len;
  MosaicStatus status;
  MosaicSkipCause cause = mosaic_status_of(path, &status) ? visit(&walk, path, &status) : MOSAIC_SKIP_UNREADABLE;
  if (cause == MOSAIC_SKIP_UNREADABLE)
    return mosaic_fail_to_read(path, errno, error);
  if (cause)
    mosaic_skips_add(scan->skips, path, cause);
  visit_each(&walk, links, visit_link);
  /* Looking for each photo's sidecar would slow the many folders that have none. */
  for (guint i = first; i < scan->files->len && (walk.saw_sidecar || status.type != MOSAIC_ENTRY_FOLDER); i++) {
    MosaicFile *file = &g_array_index(scan->files, MosaicFile, i);
    file->stamp = mosaic_stamp_with_sidecar(file->stamp, file->path);
  }
  if (scan->files->len > first)
    qsort(&g_array_index(scan->files, MosaicFile, first), scan->files->len - first, sizeof(MosaicFile), by_path);
  return mosaic_task_continues(task, error);
}
