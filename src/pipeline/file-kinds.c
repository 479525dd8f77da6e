#include "pipeline/file-kinds.h"

#include <glib/gstdio.h>

typedef struct {
  const char *suffixes[2];
  const char *pattern; /* for the start of the file */
  gboolean is_picture;
} Kind;

static const Kind kinds[] = {
    {{".jpg", ".jpeg"}, "^\\xFF\\xD8\\xFF", TRUE},
    {{".png"}, "^\\x89PNG", TRUE},
    {{".tif", ".tiff"}, "^(II[*+]\\0|MM\\0[*+])", TRUE},
    {{".webp"}, "^RIFF....WEBP", TRUE},
    {{".pdf"}, "^%PDF-", FALSE},
    {{".html", ".htm"}, "/mosaic-data\\.js\"|<meta name=\"generator\" content=\"Mosaic\">", FALSE},
    {{".mp4"}, "^....ftyp", FALSE},
    {{".mosaic"}, "\"format\"\\s*:\\s*\"mosaic-project\"", FALSE},
    {{".mil"}, "^\\xAD\\xBE\\x24\\x80", FALSE},
    {{".mcs"}, "^\\x87\\xAE\\xCF\\xB1", FALSE},
    {{".tsv"}, "^step\\tcol\\trow\\t", FALSE},
    {{".json"}, "^\\{\\s*\"backend\".*\"photos_used\"", FALSE},
};

static const Kind *find_kind(const char *suffix) {
  for (gsize i = 0; suffix && i < G_N_ELEMENTS(kinds); i++)
    for (gsize j = 0; j < G_N_ELEMENTS(kinds[i].suffixes); j++)
      if (kinds[i].suffixes[j] && g_ascii_strcasecmp(suffix, kinds[i].suffixes[j]) == 0)
        return &kinds[i];
  return NULL;
}

gboolean mosaic_file_is_of_kind(const char *path, const char *kind) {
  const Kind *known = find_kind(kind);
  FILE *file = known ? g_fopen(path, "rb") : NULL;
  if (!file)
    return FALSE;
  char start[8192];
  gsize length = fread(start, 1, sizeof start, file);
  fclose(file);
  g_autoptr(GRegex) regex = g_regex_new(known->pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  return g_regex_match_full(regex, start, (gssize)length, 0, 0, NULL, NULL);
}

gboolean mosaic_kind_is_picture(const char *kind) {
  const Kind *known = find_kind(kind);
  return known && known->is_picture;
}
