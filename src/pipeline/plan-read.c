#include "pipeline/plan-read.h"

#include "base/limits.h"
#include "colour/distance.h"
#include "library/variants.h"
#include "settings/typed.h"

#include <math.h>

/* Photos that are gone are numbered after the library's. */
enum { LAST_NUMBER = 2 * MOSAIC_MAX_PHOTOS };

static gboolean read_plan_photo(const MosaicProjectReader *reader, JsonNode *item) {
  GArray *photos = reader->document->saved->photos;
  int least = photos->len ? g_array_index(photos, MosaicPhotoKey, photos->len - 1).index + 1 : 0;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicPhotoKey photo = {0};
  if (!line || !mosaic_take_integer(&rest, least, LAST_NUMBER, &photo.index) || !mosaic_take_id(&rest, &photo.id))
    return FALSE;
  photo.name = g_intern_string(rest);
  g_array_append_val(photos, photo);
  return TRUE;
}

static gboolean read_plan_cell(const MosaicProjectReader *reader, JsonNode *item) {
  const double highest_cost = 0x1p55;
  MosaicSavedPlan *saved = reader->document->saved;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicSavedCell own = {0};
  double cost;
  if (!line || !mosaic_take_cell(&rest, &own.cell) ||
      !mosaic_take_integer(&rest, 0, LAST_NUMBER, &own.placement.photo) ||
      !mosaic_take_integer(&rest, 0, MOSAIC_LAST_VARIANT, &own.placement.variant) ||
      !mosaic_read_number(&rest, &cost) || (*rest && !mosaic_take_integer(&rest, 0, 100, &own.placement.own_light)) ||
      *rest || cost < 0 || cost > highest_cost)
    return FALSE;
  own.placement.cost = llround(cost * MOSAIC_UNIT);
  g_array_append_val(saved->cells, own);
  return mosaic_saved_plan_find_photo(saved, own.placement.photo) >= 0;
}

static gboolean read_plan_crop(const MosaicProjectReader *reader, JsonNode *item) {
  MosaicSavedPlan *saved = reader->document->saved;
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicSavedCrop own;
  return line && mosaic_take_integer(&rest, 0, LAST_NUMBER, &own.photo) &&
         mosaic_take_integer(&rest, 0, MOSAIC_LAST_VARIANT, &own.variant) && mosaic_parse_crop(rest, &own.crop) &&
         mosaic_saved_plan_find_photo(saved, own.photo) >= 0 && g_array_append_val(saved->crops, own);
}

/* A part of the main picture. */
static gboolean read_rect(JsonNode *node, const MosaicSavedPlan *saved, MosaicRect *part) {
  g_autofree char *line = mosaic_json_to_text(node);
  const char *rest = line;
  return line && mosaic_take_integer(&rest, 0, saved->width, &part->x) &&
         mosaic_take_integer(&rest, 0, saved->height, &part->y) &&
         mosaic_take_integer(&rest, 1, saved->width - part->x, &part->width) &&
         mosaic_take_integer(&rest, 1, saved->height - part->y, &part->height) && !*rest;
}

static gboolean read_plan_face(const MosaicProjectReader *reader, JsonNode *item) {
  MosaicSavedPlan *saved = reader->document->saved;
  MosaicRect face;
  return saved->faces->len < MOSAIC_MAX_FACES && read_rect(item, saved, &face) &&
         g_array_append_val(saved->faces, face);
}

static gboolean read_frame(const MosaicProjectReader *reader, JsonNode *plan, MosaicSavedPlan *saved) {
  g_autofree char *size = mosaic_json_to_text(mosaic_json_member(plan, "size"));
  const char *rest = size;
  if (!size || !mosaic_take_integer(&rest, 1, G_MAXINT, &saved->width) ||
      !mosaic_take_integer(&rest, 1, G_MAXINT, &saved->height) || *rest)
    return mosaic_refuse_member(reader, "size");
  if (mosaic_json_member(plan, "faces"))
    saved->faces = g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  return (read_rect(mosaic_json_member(plan, "crop"), saved, &saved->crop) || mosaic_refuse_member(reader, "crop")) &&
         mosaic_read_items(reader, plan, "faces", read_plan_face);
}

static gboolean read_looks(const MosaicProjectReader *reader, JsonNode *node, MosaicInputLooks *looks) {
  static const char *const known[] = {"main", "mask", "shape", NULL};
  g_autofree char *main = mosaic_json_to_text(mosaic_json_member(node, "main")),
                  *mask = mosaic_json_to_text(mosaic_json_member(node, "mask"));
  g_autofree char *shape = mosaic_json_to_text(mosaic_json_member(node, "shape"));
  const char *rest = shape;
  looks->known = main && mosaic_parse_look(main, &looks->main) &&
                 (!mask || mosaic_parse_bytes(mask, looks->mask, sizeof looks->mask)) &&
                 (!shape || (mosaic_take_checksum(&rest, &looks->shape) && !*rest));
  return !node || (looks->known ? mosaic_check_members(reader, node, known) : mosaic_refuse_member(reader, "looks"));
}

static gboolean read_kind(const MosaicProjectReader *reader, JsonNode *item) {
  const double most_extreme = 10;
  MosaicKinds *kinds = &reader->document->saved->tiling->kinds;
  g_autofree char *text = mosaic_json_to_text(item);
  if (!text || kinds->count == MOSAIC_MOST_KINDS)
    return FALSE;
  char *rest;
  double aspect = kinds->aspects[kinds->count++] = g_ascii_strtod(text, &rest);
  return !*rest && aspect >= 1 / most_extreme && aspect <= most_extreme;
}

static gboolean read_slot(const MosaicProjectReader *reader, JsonNode *item) {
  g_autofree char *line = mosaic_json_to_text(item);
  const char *rest = line;
  MosaicSlot slot;
  int *numbers[] = {&slot.place.x, &slot.place.y, &slot.place.width, &slot.place.height, &slot.kind};
  gboolean is_read = line && mosaic_take_cell(&rest, &slot.name);
  for (gsize i = 0; is_read && i < G_N_ELEMENTS(numbers); i++)
    is_read = mosaic_take_integer(&rest, 0, G_MAXINT, numbers[i]);
  slot.is_featured = is_read && g_str_equal(rest, "featured");
  return is_read && (slot.is_featured || !*rest) && g_array_append_val(reader->document->saved->tiling->slots, slot);
}

static gboolean read_tiling(const MosaicProjectReader *reader, JsonNode *node) {
  static const char *const known[] = {"width", "height", "kinds", "slots", NULL};
  if (!node)
    return TRUE;
  MosaicTiling *tiling = reader->document->saved->tiling = mosaic_tiling_new(0, 0, &(MosaicKinds){0});
  if (!mosaic_read_integer(node, "width", 0, MOSAIC_MOST_UNITS, &tiling->width) ||
      !mosaic_read_integer(node, "height", 0, MOSAIC_MOST_UNITS, &tiling->height))
    return mosaic_refuse_member(reader, "tiling");
  return mosaic_check_members(reader, node, known) && mosaic_read_items(reader, node, "kinds", read_kind) &&
         mosaic_read_items(reader, node, "slots", read_slot) &&
         (mosaic_tiling_is_sound(tiling) || mosaic_refuse_member(reader, "tiling"));
}

gboolean mosaic_read_plan(const MosaicProjectReader *reader, JsonNode *plan) {
  static const char *const known[] = {"outdated", "basis",  "chosen", "size",  "crop",   "looks",
                                      "faces",    "photos", "crops",  "cells", "tiling", NULL};
  if (!JSON_NODE_HOLDS_OBJECT(plan))
    return mosaic_refuse_member(reader, "plan");
  MosaicSavedPlan *saved = reader->document->saved;
  saved->outdated = mosaic_json_is_set(plan, "outdated");
  return mosaic_check_members(reader, plan, known) && mosaic_read_settings(reader, plan, "chosen", &saved->chosen) &&
         read_frame(reader, plan, saved) && read_looks(reader, mosaic_json_member(plan, "looks"), &saved->looks) &&
         read_tiling(reader, mosaic_json_member(plan, "tiling")) &&
         mosaic_read_items(reader, plan, "photos", read_plan_photo) &&
         mosaic_read_items(reader, plan, "crops", read_plan_crop) &&
         mosaic_read_items(reader, plan, "cells", read_plan_cell);
}
