#include "sources/skips.h"

#include "mosaic/i18n.h"

const char *mosaic_skip_cause_text(MosaicSkipCause cause) {
  static const char *const texts[MOSAIC_SKIP_CAUSE_COUNT] = {
      /* Translators: this and those after it say why a file was skipped, as in "Skipped 3 files (empty: 2, …)". */
      [MOSAIC_SKIP_DAMAGED] = N_("damaged or cut short"),
      [MOSAIC_SKIP_UNREADABLE] = N_("unreadable"),
      [MOSAIC_SKIP_TOO_LARGE] = N_("too large"),
      [MOSAIC_SKIP_NO_MEMORY] = N_("too large for the memory"),
      [MOSAIC_SKIP_UNSUPPORTED] = N_("unsupported format"),
      [MOSAIC_SKIP_NEEDS_DECODER] = N_("variant unsupported by the installed decoders"),
      [MOSAIC_SKIP_NEEDS_LIBARCHIVE] = N_("archive, which needs a build with libarchive"),
      [MOSAIC_SKIP_NEEDS_LIBRAW] = N_("raw file, which needs a build with LibRaw"),
      [MOSAIC_SKIP_ENCRYPTED] = N_("protected by a password"),
      [MOSAIC_SKIP_ARCHIVE_LIMIT] = N_("past the limits for archives"),
      [MOSAIC_SKIP_EMPTY] = N_("empty"),
      [MOSAIC_SKIP_BROKEN_LINK] = N_("broken link"),
      [MOSAIC_SKIP_VIDEO] = N_("video"),
      [MOSAIC_SKIP_NOT_A_PICTURE] = N_("not a picture"),
      [MOSAIC_SKIP_SPECIAL] = N_("not a regular file"),
      [MOSAIC_SKIP_HIDDEN] = N_("hidden or system file"),
      [MOSAIC_SKIP_LINKED] = N_("repeated link"),
      [MOSAIC_SKIP_COPY] = N_("exact copy"),
      [MOSAIC_SKIP_RAW_TWIN] = N_("raw file counted with its JPEG"),
      [MOSAIC_SKIP_EDITED] = N_("original counted with its edited copy"),
      [MOSAIC_SKIP_DELETED] = N_("in the bin"),
      [MOSAIC_SKIP_HIDDEN_PHOTO] = N_("hidden in Apple Photos"),
      [MOSAIC_SKIP_NOT_AN_ORIGINAL] = N_("preview or data of Apple Photos"),
      [MOSAIC_SKIP_NO_DATABASE] = N_("in an unreadable Apple Photos library"),
  };
  return _(texts[cause]);
}

gboolean mosaic_skip_is_by_rule(MosaicSkipCause cause) {
  return cause == MOSAIC_SKIP_HIDDEN || cause >= MOSAIC_SKIP_RAW_TWIN;
}

static void clear_skip(gpointer skip) {
  g_free(((MosaicSkip *)skip)->path);
}

GArray *mosaic_skips_new(void) {
  GArray *skips = g_array_new(FALSE, FALSE, sizeof(MosaicSkip));
  g_array_set_clear_func(skips, clear_skip);
  return skips;
}

void mosaic_skips_add(GArray *skips, const char *path, MosaicSkipCause cause) {
  MosaicSkip skip = {g_strdup(path), cause};
  g_array_append_val(skips, skip);
}

char *mosaic_skips_summary(const MosaicSkip *skips, guint count) {
  guint counts[MOSAIC_SKIP_CAUSE_COUNT] = {0};
  for (guint i = 0; i < count; i++)
    counts[skips[i].cause]++;
  g_autoptr(GString) causes = g_string_new(NULL);
  for (int cause = 0; cause < MOSAIC_SKIP_CAUSE_COUNT; cause++)
    if (counts[cause])
      g_string_append_printf(causes, "%s%s: %u", causes->len ? ", " : "", mosaic_skip_cause_text(cause), counts[cause]);
  return g_strdup_printf(NGETTEXT("Skipped %u file (%s).", "Skipped %u files (%s).", count), count, causes->str);
}

const char *mosaic_skips_find_video(const MosaicSkip *skips, guint count) {
  enum { MOST_TRIES = 100 };
  for (guint i = 0, tries = 0; i < count && tries < MOST_TRIES; i++) {
    tries += skips[i].cause == MOSAIC_SKIP_VIDEO;
    if (skips[i].cause == MOSAIC_SKIP_VIDEO && g_file_test(skips[i].path, G_FILE_TEST_EXISTS))
      return skips[i].path;
  }
  return NULL;
}
