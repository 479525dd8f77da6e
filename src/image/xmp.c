#include "image/xmp.h"

typedef enum { ORIENTATION, SUFFIX, RATING, TAKEN, CREATED, COMMENT, PROPERTY_COUNT } Property;

static const char *const full_names[PROPERTY_COUNT][2] = {
    [ORIENTATION] = {"http://ns.adobe.com/tiff/1.0/", "Orientation"},
    [SUFFIX] = {"http://ns.adobe.com/photoshop/1.0/", "SidecarForExtension"},
    [RATING] = {"http://ns.adobe.com/xap/1.0/", "Rating"},
    [TAKEN] = {"http://ns.adobe.com/exif/1.0/", "DateTimeOriginal"},
    [CREATED] = {"http://ns.adobe.com/photoshop/1.0/", "DateCreated"},
    [COMMENT] = {"http://ns.adobe.com/exif/1.0/", "UserComment"},
};

typedef struct {
  GHashTable *namespaces; /* by prefix */
  char *values[PROPERTY_COUNT];
} Properties;

static void note(Properties *properties, const char *name, const char *value, gsize length) {
  g_auto(GStrv) parts = g_strsplit(name, ":", 2);
  if (!parts[0] || !parts[1])
    return;
  const char *namespace = g_hash_table_lookup(properties->namespaces, parts[0]);
  for (int i = 0; i < PROPERTY_COUNT; i++)
    if (!properties->values[i] && g_strcmp0(namespace, full_names[i][0]) == 0 &&
        g_str_equal(parts[1], full_names[i][1]))
      properties->values[i] = g_strstrip(g_strndup(value, length));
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
static char *as_text(const char *bytes, gsize length) {
  if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
    return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
  return length > 0 ? g_utf8_make_valid(bytes, (gssize)length) : NULL;
}

static MosaicXmp interpret(char *const values[PROPERTY_COUNT]) {
  MosaicXmp xmp = {0};
  guint64 orientation;
  if (values[ORIENTATION] && g_ascii_string_to_unsigned(values[ORIENTATION], 10, 1, 8, &orientation, NULL))
    xmp.orientation = (int)orientation;
  if (values[SUFFIX])
    g_strlcpy(xmp.suffix, values[SUFFIX], sizeof xmp.suffix);
  xmp.details.has_rating = values[RATING] != NULL;
  gint64 rating = values[RATING] ? g_ascii_strtoll(values[RATING], NULL, 10) : 0;
  xmp.details.rating = (int)CLAMP(rating, -1, MOSAIC_BEST_RATING);
  const char *day = values[TAKEN] ? values[TAKEN] : values[CREATED];
  xmp.details.taken = day ? mosaic_day_from_text(day) : 0;
  xmp.details.is_screenshot = g_strcmp0(values[COMMENT], "Screenshot") == 0;
  return xmp;
}

MosaicXmp mosaic_xmp_read(const void *bytes, gsize length) {
  g_autofree char *text = as_text(bytes, length);
  const char *markup = text ? strchr(text, '<') : NULL;
  if (!markup)
    return (MosaicXmp){0};
  g_autoptr(GHashTable) namespaces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Properties properties = {.namespaces = namespaces};
  static const GMarkupParser parser = {.start_element = start_element, .text = add_text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &properties, NULL);
  g_markup_parse_context_parse(context, markup, -1, NULL);
  MosaicXmp xmp = interpret(properties.values);
  for (int i = 0; i < PROPERTY_COUNT; i++)
    g_free(properties.values[i]);
  return xmp;
}

void mosaic_details_read_xmp(MosaicDetails *details, const void *bytes, gsize length) {
  mosaic_details_update(details, mosaic_xmp_read(bytes, length).details);
}
