/* JSON from outside, and text that need not be UTF-8, on top of json-glib. */
#pragma once

#include <json-glib/json-glib.h>

/* Takes UTF-8, or UTF-16 with a byte order mark. It refuses text past the limits of a project before parsing it. The
 * error gives only the cause. */
JsonNode *mosaic_json_parse(const char *bytes, gsize length, GError **error);

/* Any bytes: as a string if they are plain text, else as {"escaped": "caf%E9"}. */
JsonNode *mosaic_json_from_text(const char *text);

/* The reverse; NULL for any other node, for no node, and for a text past the limit of a name. */
char *mosaic_json_to_text(JsonNode *node);
