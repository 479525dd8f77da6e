#include "library/library.h"

#include "base/output-file.h"
#include "formats/png-codec.h"
#include "library/mil.h"
#include "library/parts.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

/* With a number and a suffix, a name stays under the 255 bytes that file systems allow. */
enum { LONGEST_STEM = 200, LONGEST_SUFFIX = 5 };

/* What is left of a name without its folders, its suffix, and all that a file system or a shell would trip on. */
static char *safe_stem(const char *name) {
  g_autofree char *valid = g_strdelimit(g_utf8_make_valid(name, -1), "\\", '/');
  char *slash = strrchr(valid, '/'), *stem = slash ? slash + 1 : valid, *dot = strrchr(stem, '.');
  if (dot && strlen(dot) <= LONGEST_SUFFIX && g_ascii_isalpha(dot[1]))
    *dot = '\0';
  if (strlen(stem) > LONGEST_STEM)
    *g_utf8_find_prev_char(stem, stem + LONGEST_STEM + 1) = '\0';
  for (char *byte = stem; *byte; byte++)
    if (g_ascii_iscntrl(*byte) || strchr("<>:\"|?*", *byte) || (byte == stem && strchr(".-", *byte)))
      *byte = '_';
  return g_strdup(*stem ? stem : "photo");
}

/* `numbers` holds the last number that each name was given. A link takes its name even if it leads nowhere. */
static char *unused_path(const char *folder, const char *name, const char *suffix, GHashTable *numbers) {
  g_autofree char *stem = safe_stem(name);
  g_autofree char *plain = g_strconcat(folder, "/", stem, suffix, NULL);
  for (int number = GPOINTER_TO_INT(g_hash_table_lookup(numbers, plain)) + 1;; number++) {
    g_autofree char *path = number == 1 ? g_strdup(plain) : g_strdup_printf("%s/%s-%d%s", folder, stem, number, suffix);
    MosaicStatus status;
    if (!mosaic_status_of_entry(path, &status)) {
      g_hash_table_insert(numbers, g_steal_pointer(&plain), GINT_TO_POINTER(number));
      return g_steal_pointer(&path);
    }
  }
}

/* NULL if the mask is damaged. The square is then saved without it. */
static MosaicPicture *with_mask(const MosaicMil *mil, MosaicPart part, MosaicPicture *square) {
  MosaicMilEntry entry = {part.offset, part.length, .has_checksum = TRUE, .checksum = part.checksum};
  g_autoptr(GBytes) bytes = NULL;
  g_autoptr(MosaicPicture) grey = mosaic_mil_picture(mil, &entry, &bytes);
  if (!grey || grey->width != square->width || grey->height != square->height)
    return NULL;
  g_autoptr(MosaicPicture) over_white = mosaic_picture_as_rgb(square), mask = mosaic_picture_as_rgb(grey);
  return mosaic_picture_cut_out(over_white, mask);
}

/* A JPEG or a PNG; NULL if it is damaged. */
static GBytes *picture_file(const MosaicMil *mil, const MosaicMilEntry *entry) {
  g_autoptr(GBytes) bytes = NULL;
  g_autoptr(MosaicPicture) picture = mosaic_mil_picture(mil, entry, &bytes);
  if (!picture)
    return NULL;
  g_autoptr(MosaicPicture) cut_out = entry->mask.length > 0 ? with_mask(mil, entry->mask, picture) : NULL;
  if (cut_out)
    return mosaic_png_encode(cut_out);
  return mil->is_raw ? mosaic_png_encode(picture) : g_steal_pointer(&bytes);
}

static gboolean save_entries(const MosaicMil *mil, const char *folder, int *saved, MosaicTask *task, GError **error) {
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  mosaic_task_begin(task, _("Saving photos"), mil->entries->len);
  for (guint i = 0; i < mil->entries->len; i++) {
    const MosaicMilEntry *entry = &g_array_index(mil->entries, MosaicMilEntry, i);
    g_autoptr(GBytes) bytes = picture_file(mil, entry);
    mosaic_task_advance(task, 1);
    if (!mosaic_task_continues(task, error))
      return FALSE;
    if (!bytes)
      continue;
    if (*saved == 0 && g_mkdir_with_parents(folder, 0777) != 0)
      return mosaic_fail_to_write(folder, errno, error);
    g_autofree char *path = unused_path(folder, entry->name, mosaic_payload_is_jpeg(bytes) ? ".jpg" : ".png", numbers);
    if (!mosaic_save_bytes(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
      return FALSE;
    ++*saved;
  }
  return TRUE;
}

gboolean mosaic_library_extract(const char *path, const char *folder, int *saved, MosaicTask *task, GError **error) {
  g_auto(MosaicMil) mil = {0};
  *saved = 0;
  if (!mosaic_mil_open(&mil, path, error))
    return FALSE;
  /* The index also finds the photos that lie beyond a damaged length. */
  if (!mosaic_mil_list_from_index(&mil))
    mosaic_mil_walk(&mil, task, NULL);
  if (!mosaic_task_continues(task, error) || !save_entries(&mil, folder, saved, task, error))
    return FALSE;
  guint32 lost = mil.count - *saved;
  g_autofree char *name = mosaic_printable(path);
  if (lost > 0 && *saved == 0)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("No photo in “%s” is whole: it is truncated or damaged. Copy it again, or build it again."),
                       name);
  if (lost > 0)
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       NGETTEXT("“%s” is truncated or damaged: %u photo is lost.",
                                "“%s” is truncated or damaged: %u photos are lost.", lost),
                       name, lost);
  return TRUE;
}
