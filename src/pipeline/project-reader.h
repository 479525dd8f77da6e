/* Reading the values that a project is made of. Errors here give only the cause. */
#pragma once

#include "pipeline/document.h"
#include "pipeline/json.h"

typedef struct {
  MosaicDocument *document;
  const char *folder;
  int version; /* of the file */
  GError **error;
} MosaicProjectReader;

typedef gboolean (*MosaicItemReader)(const MosaicProjectReader *reader, JsonNode *item);

/* NULL also for a null, and if `node` is NULL or not an object. */
JsonNode *mosaic_json_member(JsonNode *node, const char *name);
gboolean mosaic_json_is_set(JsonNode *object, const char *name);
/* From base64; NULL unless the node is a string. */
GBytes *mosaic_json_to_bytes(JsonNode *node);

/* Sets the error for a member that is missing or wrong, and returns FALSE. */
gboolean mosaic_refuse_member(const MosaicProjectReader *reader, const char *name);
/* A slip in a name would otherwise drop what it holds, in silence. With no list, the names are those of settings. */
gboolean mosaic_check_members(const MosaicProjectReader *reader, JsonNode *node, const char *const *known);

gboolean mosaic_read_integer(JsonNode *object, const char *name, int least, int most, int *value);
gboolean mosaic_read_optional_integer(JsonNode *object, const char *name, int least, int most, int *value);
char *mosaic_read_path(const MosaicProjectReader *reader, JsonNode *node);
/* An array or an object that is left out is an empty one. */
gboolean mosaic_read_items(const MosaicProjectReader *reader, JsonNode *object, const char *name,
                           MosaicItemReader read_item);
gboolean mosaic_read_settings(const MosaicProjectReader *reader, JsonNode *object, const char *name,
                              MosaicSettings *settings);

/* Each moves `text` past a value and the space after it. */
gboolean mosaic_take_integer(const char **text, int least, int most, int *value);
gboolean mosaic_take_id(const char **text, guint64 *id);
gboolean mosaic_take_checksum(const char **text, guint32 *checksum);
gboolean mosaic_take_cell(const char **text, MosaicCellId *cell);

/* Each reads all of `text`. A crop lies inside its photo, where a place may reach out of the main picture. */
gboolean mosaic_parse_place(const char *text, MosaicArea *place);
gboolean mosaic_parse_crop(const char *text, MosaicArea *crop);
gboolean mosaic_parse_bytes(const char *text, guint8 *bytes, gsize length);
gboolean mosaic_parse_look(const char *text, MosaicFingerprint *look);
