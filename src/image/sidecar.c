#include "image/sidecar.h"

#include <glib/gstdio.h>

#define TIFF_NAMESPACE "http://ns.adobe.com/tiff/1.0/"
#define PHOTOSHOP_NAMESPACE "http://ns.adobe.com/photoshop/1.0/"

enum { LARGEST_SIDECAR = 64 << 20 };

typedef struct {
  GHashTable *namespaces; /* by prefix */
  char *orientation;
  char *suffix; /* of the one photo that it is for, where several share its name */
} Properties;

gboolean mosaic_is_sidecar_name(const char *name) {
  return g_str_has_suffix(name, ".xmp") || g_str_has_suffix(name, ".XMP");
}

static const char *last_dot(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot : NULL;
}

char *mosaic_sidecar_find(const char *photo) {
  const char *dot = last_dot(photo);
  g_autofree char *stem = dot ? g_strndup(photo, dot - photo) : g_strdup(photo);
  const char *const candidates[][2] = {{photo, ".xmp"}, {photo, ".XMP"}, {stem, ".xmp"}, {stem, ".XMP"}};
  for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++) {
    g_autofree char *path = g_strconcat(candidates[i][0], candidates[i][1], NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static void note(Properties *properties, const char *name, const char *value, gsize length) {
  g_auto(GStrv) parts = g_strsplit(name, ":", 2);
  if (!parts[0] || !parts[1])
    return;
  const char *namespace = g_hash_table_lookup(properties->namespaces, parts[0]);
  char **kept = NULL;
  if (g_strcmp0(namespace, TIFF_NAMESPACE) == 0 && g_str_equal(parts[1], "Orientation"))
    kept = &properties->orientation;
  if (g_strcmp0(namespace, PHOTOSHOP_NAMESPACE) == 0 && g_str_equal(parts[1], "SidecarForExtension"))
    kept = &properties->suffix;
  if (kept && !*kept)
    *kept = g_strstrip(g_strndup(value, length));
}

/* Descriptions that lie deeper are of other pictures, such as those that this one was made from. */
static gboolean describes_the_photo(const GSList *elements) {
  return elements && elements->next && g_str_has_suffix(elements->next->data, "RDF");
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names, const char **values,
                          gpointer data, GError **error) {
  Properties *properties = data;
  for (int i = 0; names[i]; i++)
    if (g_str_has_prefix(names[i], "xmlns:"))
      g_hash_table_insert(properties->namespaces, g_strdup(names[i] + strlen("xmlns:")), g_strdup(values[i]));
  if (describes_the_photo(g_markup_parse_context_get_element_stack(context)))
    for (int i = 0; names[i]; i++)
      note(properties, names[i], values[i], strlen(values[i]));
}

static void add_text(GMarkupParseContext *context, const char *text, gsize length, gpointer properties,
                     GError **error) {
  const GSList *elements = g_markup_parse_context_get_element_stack(context);
  if (elements && describes_the_photo(elements->next))
    note(properties, elements->data, text, length);
}

/* XMP may be in UTF-16, and a caption that is not UTF-8 is no reason to lose the rotation. */
static char *read_text(const char *path) {
  GStatBuf status;
  g_autofree char *bytes = NULL;
  gsize length;
  if (g_stat(path, &status) != 0 || status.st_size > LARGEST_SIDECAR ||
      !g_file_get_contents(path, &bytes, &length, NULL))
    return NULL;
  if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF"))
    return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
  return g_utf8_make_valid(bytes, (gssize)length);
}

int mosaic_sidecar_orientation(const char *photo) {
  g_autofree char *path = mosaic_sidecar_find(photo);
  g_autofree char *text = path ? read_text(path) : NULL;
  const char *markup = text ? strchr(text, '<') : NULL;
  if (!markup)
    return 0;
  g_autoptr(GHashTable) namespaces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Properties properties = {.namespaces = namespaces};
  static const GMarkupParser parser = {.start_element = start_element, .text = add_text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &properties, NULL);
  g_markup_parse_context_parse(context, markup, -1, NULL);

  g_autofree char *said = properties.orientation, *suffix = properties.suffix;
  const char *dot = last_dot(photo);
  gboolean is_for_another = suffix && *suffix && dot && g_ascii_strcasecmp(suffix, dot + 1) != 0;
  guint64 orientation = 0;
  if (said && !is_for_another)
    g_ascii_string_to_unsigned(said, 10, 1, 8, &orientation, NULL);
  return (int)orientation;
}
