#include "sources/exports.h"

#include "sources/sniff.h"

/* As in takeout-20240301T120000Z-001.zip, and iCloud Photos Part 1 of 3.zip, or a folder unpacked from one. */
#define PART_NAME                                                                                                      \
  "^(.*-\\d{8}T\\d{6}Z)(?:-\\d+)?-\\d{3}|^(.+) (?:Part|Teil|Partie|Parte) \\d+ (?:of|von|sur|de|di) \\d+"

static GRegex *part_name;

static void compile(void) {
  part_name = g_regex_new(PART_NAME, G_REGEX_RAW, 0, NULL);
}

gsize mosaic_export_name_length(const char *name, gsize length) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, compile);
  g_autoptr(GMatchInfo) match = NULL;
  int end = 0;
  if (g_regex_match_full(part_name, name, (gssize)length, 0, 0, &match, NULL))
    g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, NULL, &end);
  return end;
}

/* A Mac unpacks the second part as "Takeout 2". */
static gboolean is_takeout(const char *name) {
  return g_str_has_prefix(name, "Takeout") &&
         strspn(name + strlen("Takeout"), " ()-0123456789") == strlen(name) - strlen("Takeout");
}

static char *join(const char *folder) {
  g_auto(GStrv) names = g_strsplit(folder, "/", -1);
  for (char **name = names; *name; name++) {
    gsize length = mosaic_export_name_length(*name, strlen(*name));
    if (length > 0)
      (*name)[length] = '\0';
    else if (mosaic_is_archive_name(*name) && name[1] && is_takeout(name[1]))
      **name = '\0'; /* a part that was renamed */
    else if (is_takeout(*name))
      (*name)[strlen("Takeout")] = '\0';
  }
  return g_strjoinv("/", names);
}

const char **mosaic_joined_folders(const GArray *files, GStringChunk *strings) {
  const char **folders = g_new(const char *, files->len + 1);
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gsize last_length = 0;
  for (guint i = 0; i < files->len; i++) {
    const char *path = mosaic_file_at(files, i)->path;
    gsize length = mosaic_file_name_of(path) - path;
    if (i > 0 && length == last_length && memcmp(path, mosaic_file_at(files, i - 1)->path, length) == 0) {
      folders[i] = folders[i - 1];
      continue;
    }
    last_length = length;
    g_autofree char *folder = g_strndup(path, length);
    folders[i] = g_hash_table_lookup(known, folder);
    if (!folders[i]) {
      g_autofree char *joined = join(folder);
      folders[i] = g_string_chunk_insert_const(strings, joined);
      g_hash_table_insert(known, g_steal_pointer(&folder), (char *)folders[i]);
    }
  }
  return folders;
}
