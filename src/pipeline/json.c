#include "pipeline/json.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

/* json-glib recurses, and takes far more memory than the text does. Its scanner also takes comments and single quotes,
 * which could hide brackets from this count, so they are refused, as is text beside the one value, which it leaks. */
static gboolean check_limits(const char *text, gsize length, GError **error) {
  int depth = 0, values = 0, line = 1;
  gboolean in_string = FALSE;
  for (const char *at = text; at < text + length; at++) {
    line += *at == '\n';
    if (in_string) {
      in_string = *at != '"';
      at += *at == '\\';
      continue;
    }
    gboolean is_stray = depth == 0 && !g_ascii_isspace(*at) && (values > 0 || (*at != '[' && *at != '{'));
    in_string = *at == '"';
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    values += *at == ',' || *at == '[' || *at == '{';
    if (*at == '\'' || *at == '/' || *at == '#' || *at == '=' || is_stray)
      return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("line %d is not valid JSON"), line);
    if (depth > MOSAIC_MAX_PROJECT_NESTING)
      return mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("it is nested deeper than the limit of %d"),
                         MOSAIC_MAX_PROJECT_NESTING);
    if (values > MOSAIC_MAX_PROJECT_VALUES)
      return mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("it has more than the limit of %d values"),
                         MOSAIC_MAX_PROJECT_VALUES);
  }
  return (depth == 0 && !in_string) || mosaic_fail(error, MOSAIC_ERROR_INPUT, _("it is cut short"));
}

static void note_line(JsonParser *parser, gpointer error, gpointer line) {
  *(int *)line = (int)json_parser_get_current_line(parser);
}

static JsonNode *parse_utf8(const char *text, gsize length, GError **error) {
  if (!text || length == 0 || !g_utf8_validate_len(text, length, NULL)) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT, length ? _("it is not UTF-8 text") : _("it is empty"));
    return NULL;
  }
  if (!check_limits(text, length, error))
    return NULL;
  int line = 1;
  g_autoptr(JsonParser) parser = json_parser_new();
  g_signal_connect(parser, "error", G_CALLBACK(note_line), &line);
  JsonNode *root = json_parser_load_from_data(parser, text, (gssize)length, NULL) ? json_parser_get_root(parser) : NULL;
  if (!root)
    mosaic_fail(error, MOSAIC_ERROR_INPUT, _("line %d is not valid JSON"), line);
  return root ? json_node_ref(root) : NULL;
}

static gboolean starts_with(const char *bytes, gsize length, const char *mark) {
  return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

JsonNode *mosaic_json_parse(const char *bytes, gsize length, GError **error) {
  static const char utf8_mark[] = "\xEF\xBB\xBF";
  if (starts_with(bytes, length, "\xFF\xFE") || starts_with(bytes, length, "\xFE\xFF")) {
    g_autofree char *text = g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL);
    return parse_utf8(text, length, error);
  }
  gsize skipped = starts_with(bytes, length, utf8_mark) ? strlen(utf8_mark) : 0;
  return parse_utf8(bytes + skipped, length - skipped, error);
}

JsonNode *mosaic_json_from_text(const char *text) {
  g_autofree char *printable = mosaic_printable(text);
  if (g_str_equal(printable, text))
    return json_node_init_string(json_node_alloc(), text);
  g_autofree char *escaped = g_uri_escape_string(text, "/ ", FALSE);
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_string_member(object, "escaped", escaped);
  return json_node_init_object(json_node_alloc(), object);
}

char *mosaic_json_to_text(JsonNode *node) {
  gboolean is_escaped = node && JSON_NODE_HOLDS_OBJECT(node);
  if (is_escaped)
    node = json_object_get_member(json_node_get_object(node), "escaped");
  if (!node || json_node_get_value_type(node) != G_TYPE_STRING)
    return NULL;
  const char *written = json_node_get_string(node);
  g_autofree char *text = is_escaped ? g_uri_unescape_string(written, NULL) : g_strdup(written);
  return text && strlen(text) <= MOSAIC_MAX_NAME_BYTES ? g_steal_pointer(&text) : NULL;
}
