#include "sources/gather.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "sources/apple-photos.h"
#include "sources/archive.h"
#include "sources/exports.h"
#include "sources/sniff.h"
#include "sources/takeout-notes.h"
#include "sources/takeout.h"
#include "sources/video.h"

MosaicGathering mosaic_gathering_start(GArray *skips) {
  return (MosaicGathering){.files = mosaic_files_new(),
                           .scan = mosaic_scan_start(skips),
                           .exports = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .ranks = g_array_new(FALSE, FALSE, sizeof(int))};
}

void mosaic_gathering_clear(MosaicGathering *gathering) {
  g_array_unref(gathering->files);
  mosaic_scan_clear(&gathering->scan);
  g_hash_table_unref(gathering->exports);
  g_array_unref(gathering->ranks);
}

/* An archive that was given, or is part of an export, is like a folder that was: it is not in its photos' names. */
static MosaicFile *add_inside(GArray *files, const MosaicFile *outer, gboolean is_in_name, const char *name) {
  MosaicFile file = {.path = g_strconcat(outer->path, "/", name, NULL), .stamp = outer->stamp, .is_inside = TRUE};
  file.name = file.path + (is_in_name ? (gsize)(outer->name - outer->path) : strlen(outer->path) + 1);
  g_array_append_val(files, file);
  return mosaic_file_at(files, files->len - 1);
}

static gboolean lies_hidden(const char *name) {
  g_auto(GStrv) parts = g_strsplit(name, "/", -1);
  for (char **part = parts; *part; part++)
    if (mosaic_is_hidden_name(*part))
      return TRUE;
  return FALSE;
}

static gboolean refuse_archive(const char *path, MosaicSkipCause cause, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  if (cause == MOSAIC_SKIP_NEEDS_LIBARCHIVE)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("“%s” is an archive, which needs a build of Mosaic with libarchive. Install that and build "
                         "again, or unpack the archive."),
                       name);
  return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                     _("“%s” is past the limits for an archive: %d files, which unpack to at most %d times its size. "
                       "If you trust it, unpack it and use the folder."),
                     name, MOSAIC_MAX_ARCHIVE_MEMBERS, MOSAIC_MAX_UNPACKING);
}

/* The archive itself is left with the cause of what is wrong with it, if anything. */
static gboolean open_archive(GArray *members, MosaicFile *archive, gboolean is_given, MosaicTask *task,
                             GError **error) {
  enum { WORTH_SHOWING = 64 << 20 };
  MosaicStatus status;
  if (mosaic_status_of(archive->path, &status))
    archive->stamp = status.stamp;
  g_autoptr(MosaicListing) listing =
      mosaic_archive_open(archive->path, archive->stamp, archive->size >= WORTH_SHOWING, task);
  if (!listing)
    return mosaic_task_continues(task, error);
  if (archive->size >= WORTH_SHOWING)
    mosaic_task_begin(task, _("Finding photos"), 0);
  archive->cause = listing->cause;
  if (is_given && (listing->cause == MOSAIC_SKIP_ARCHIVE_LIMIT || listing->cause == MOSAIC_SKIP_NEEDS_LIBARCHIVE))
    return refuse_archive(archive->path, listing->cause, error);
  const char *name = mosaic_file_name_of(archive->path);
  gboolean is_in_name = !is_given && !mosaic_export_name_length(name, strlen(name));
  for (guint i = 0; i < listing->members->len; i++) {
    const MosaicMember *member = mosaic_listing_member(listing, (int)i);
    if (member->is_opened && !member->cause)
      continue;
    MosaicFile *file = add_inside(members, archive, is_in_name, member->name);
    file->size = member->size;
    file->cause = lies_hidden(member->name) ? MOSAIC_SKIP_HIDDEN : member->cause;
    file->note = member->note;
  }
  return TRUE;
}

static gboolean open_video(GArray *stills, MosaicFile *video, MosaicTask *task, GError **error) {
  MosaicStatus status;
  if (mosaic_status_of(video->path, &status))
    video->stamp = status.stamp;
  MosaicDetails details = {0};
  g_auto(GStrv) names = mosaic_video_list_stills(video->path, video->stamp, &details, task, error);
  if (!names)
    return FALSE;
  for (char **name = names; *name; name++)
    add_inside(stills, video, FALSE, *name)->note.says.details = details;
  video->cause = *names ? MOSAIC_SKIP_NONE : MOSAIC_SKIP_DAMAGED;
  return TRUE;
}

static void move_file(GArray *files, MosaicFile *file) {
  g_array_append_vals(files, file, 1);
  file->path = NULL;
}

/* Moves the file to `found`, or puts its contents there. */
static gboolean unfold(GArray *found, MosaicFile *file, gboolean is_given, MosaicTask *task, GError **error) {
  gboolean is_archive_name = mosaic_is_archive_name(file->path);
  MosaicSkipCause seen = is_given || is_archive_name ? mosaic_sniff_file(file->path) : MOSAIC_SKIP_NONE;
  gboolean is_video = is_given && seen == MOSAIC_SKIP_VIDEO;
  gboolean is_archive = is_archive_name && seen == MOSAIC_SKIP_NOT_A_PICTURE;
  if ((is_video && !open_video(found, file, task, error)) ||
      (is_archive && !open_archive(found, file, is_given, task, error)))
    return FALSE;
  if (file->cause || !(is_video || is_archive))
    move_file(found, file);
  return TRUE;
}

static int rank_of(MosaicGathering *gathering, const char *path) {
  const char *name = mosaic_file_name_of(path);
  gsize length = mosaic_export_name_length(name, strlen(name));
  if (length == 0)
    return gathering->given;
  g_autofree char *export = g_strndup(path, name - path + length);
  gpointer first;
  if (g_hash_table_lookup_extended(gathering->exports, export, NULL, &first))
    return GPOINTER_TO_INT(first);
  g_hash_table_insert(gathering->exports, g_steal_pointer(&export), GINT_TO_POINTER(gathering->given));
  return gathering->given;
}

gboolean mosaic_gathering_add(MosaicGathering *gathering, const char *path, MosaicTask *task, GError **error) {
  GArray *walked = gathering->scan.files;
  g_array_set_size(walked, 0);
  if (!mosaic_scan_add(&gathering->scan, path, task, error))
    return FALSE;
  mosaic_takeout_read_notes(walked, path, task);
  g_autoptr(GArray) found = mosaic_files_new();
  for (guint i = 0; i < walked->len; i++) {
    MosaicFile *file = mosaic_file_at(walked, i);
    if (!mosaic_task_continues(task, error) || !unfold(found, file, g_str_equal(file->path, path), task, error))
      return FALSE;
  }
  if (!mosaic_apple_photos_apply(found, path, task, error))
    return FALSE;
  for (guint i = 0; i < found->len; i++) {
    mosaic_file_at(found, i)->given = gathering->given;
    move_file(gathering->files, mosaic_file_at(found, i));
  }
  int rank = rank_of(gathering, path);
  g_array_append_val(gathering->ranks, rank);
  gathering->given++;
  return TRUE;
}

typedef struct {
  MosaicFile file;
  int rank;
  const char *folder; /* as mosaic_joined_folders gives it */
  const char *order;
} Sorted;

static int in_order(const void *first, const void *second) {
  const Sorted *one = *(Sorted *const *)first, *other = *(Sorted *const *)second;
  int order = one->rank != other->rank ? one->rank - other->rank : strcmp(one->order, other->order);
  return order ? order : strcmp(one->file.path, other->file.path);
}

/* Members go where they would be if their archive were unpacked, with the other parts of its export. What gives no
 * photo needs no place, and comes last. */
static void sort_files(MosaicGathering *gathering, const char **folders, GStringChunk *strings) {
  GArray *files = gathering->files;
  g_autofree Sorted *all = g_new(Sorted, files->len);
  g_autofree Sorted **order = g_new(Sorted *, files->len);
  g_autoptr(GString) text = g_string_new(NULL);
  guint wanted = 0;
  for (guint i = 0; i < files->len; i++) {
    const MosaicFile *file = mosaic_file_at(files, i);
    all[i] = (Sorted){*file, g_array_index(gathering->ranks, int, file->given), folders[i], file->path};
    if (file->cause)
      continue;
    order[wanted++] = &all[i];
    if (file->is_inside)
      all[i].order = g_string_chunk_insert(
          strings, g_string_append(g_string_assign(text, folders[i]), mosaic_file_name_of(file->path))->str);
  }
  qsort(order, wanted, sizeof *order, in_order);
  for (guint i = 0; i < files->len; i++)
    if (all[i].file.cause)
      order[wanted++] = &all[i];
  for (guint i = 0; i < files->len; i++) {
    *mosaic_file_at(files, i) = order[i]->file;
    folders[i] = order[i]->folder;
  }
}

static char *stem_key(const MosaicFile *file, const char *folder) {
  const char *name = mosaic_file_name_of(file->path);
  g_autofree char *stem = g_ascii_strdown(name, mosaic_suffix_of(name) - name);
  return g_strconcat(folder, stem, NULL);
}

/* The JPEG is the one that its owner knows, and is quicker to read. */
static void pair_raw_files(GArray *files, const char *const *folders) {
  static const char *const developed[] = {".jpg", ".jpeg", ".heic", ".heif", ".hif", NULL};
  g_autoptr(GHashTable) raw_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len; i++) {
    MosaicFile *file = mosaic_file_at(files, i);
    if (!file->cause && !file->preferred && mosaic_is_raw_name(file->path))
      g_hash_table_insert(raw_files, stem_key(file, folders[i]), file);
  }
  for (guint i = 0; i < files->len && g_hash_table_size(raw_files) > 0; i++) {
    const MosaicFile *file = mosaic_file_at(files, i);
    g_autofree char *key =
        !file->cause && mosaic_has_suffix_among(file->path, developed) ? stem_key(file, folders[i]) : NULL;
    MosaicFile *raw = key ? g_hash_table_lookup(raw_files, key) : NULL;
    if (raw) {
      raw->preferred = file;
      raw->twin_cause = MOSAIC_SKIP_RAW_TWIN;
    }
  }
}

void mosaic_gathering_settle(MosaicGathering *gathering) {
  GArray *files = gathering->files;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
  g_autofree const char **folders = mosaic_joined_folders(files, strings);
  gboolean has_members = FALSE;
  for (guint i = 0; i < files->len; i++)
    has_members |= mosaic_file_at(files, i)->is_inside;
  if (has_members)
    sort_files(gathering, folders, strings);
  mosaic_takeout_apply(files, folders);
  pair_raw_files(files, folders);
}
