#include "pipeline/reports.h"

#include "base/output-file.h"
#include "colour/distance.h"
#include "library/variants.h"
#include "mosaic/base.h"
#include "pipeline/json.h"
#include "pipeline/usage.h"

#include <math.h>

/* Without the zeros that end its fraction, of which it has some digits. */
static char *shorten(char *number) {
  char *end = number + strlen(number);
  while (end[-1] == '0')
    end--;
  end[end[-1] == '.' ? -1 : 0] = '\0';
  return number;
}

const char *mosaic_cost_format(gint64 cost, char text[MOSAIC_COST_TEXT_BYTES]) {
  enum { FRACTION = 10000000 };
  G_STATIC_ASSERT(FRACTION % MOSAIC_UNIT == 0);
  g_snprintf(text, MOSAIC_COST_TEXT_BYTES, "%" G_GINT64_FORMAT ".%07d", cost / MOSAIC_UNIT,
             (int)(cost % MOSAIC_UNIT) * (FRACTION / MOSAIC_UNIT));
  return shorten(text);
}

/* With up to three decimals for pixels, and six for fractions. */
static void add_number(GString *map, double number, gboolean is_fraction) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double scale = is_fraction ? 1e6 : 1e3, rounded = round(number * scale) / scale + 0.0; /* the sum turns −0 into 0 */
  g_string_append(g_string_append_c(map, '\t'),
                  shorten(g_ascii_formatd(text, sizeof text, is_fraction ? "%.6f" : "%.3f", rounded)));
}

void mosaic_map_add_line(GString *map, const MosaicResult *result, int cell, MosaicPlacement placement) {
  MosaicCellId id = mosaic_grid_cell(result->scene.grid, cell)->name;
  MosaicArea box = mosaic_grid_position_box(result->scene.grid, id);
  char cost[MOSAIC_COST_TEXT_BYTES];
  g_autofree char *name = mosaic_table_field(placement.photo == MOSAIC_NO_PHOTO
                                                 ? mosaic_result_gone_photo(result, cell)->name
                                                 : mosaic_library_photo(result->scene.library, placement.photo)->name);
  g_string_append_printf(map, "%d\t%d\t%d", id.step, id.col, id.row);
  add_number(map, result->crop.x + box.x, FALSE);
  add_number(map, result->crop.y + box.y, FALSE);
  g_string_append_printf(map, "\t%d\t%d\t%s\t%s", placement.photo, placement.variant,
                         mosaic_cost_format(placement.cost, cost), name);
  add_number(map, box.width, FALSE);
  add_number(map, box.height, FALSE);
  add_number(map, placement.crop.x, TRUE);
  add_number(map, placement.crop.y, TRUE);
  add_number(map, placement.crop.width, TRUE);
  add_number(map, placement.crop.height, TRUE);
  g_string_append_printf(map, "\t%d\n", mosaic_variant_is_mirrored(placement.variant));
}

gboolean mosaic_map_save(const MosaicResult *result, const char *path, MosaicTask *task, GError **error) {
  enum { CHUNK_BYTES = 1 << 18 };
  g_autoptr(MosaicOutputFile) file = mosaic_output_text_open(path, error);
  if (!file)
    return FALSE;
  const MosaicPlan *plan = result->scene.plan;
  g_autoptr(GString) chunk = g_string_new(MOSAIC_MAP_HEADER);
  for (int cell = 0; chunk->len > 0 || cell < plan->count; g_string_truncate(chunk, 0)) {
    for (; cell < plan->count && chunk->len < CHUNK_BYTES; cell++)
      mosaic_map_add_line(chunk, result, cell, plan->placements[cell]);
    if (!mosaic_task_continues(task, error) || !mosaic_output_file_write(file, chunk->str, chunk->len, error))
      return FALSE;
  }
  return mosaic_output_file_commit(file, error);
}

static char *quoted(const char *text) {
  g_autoptr(JsonNode) node = text ? mosaic_json_from_text(text) : json_node_new(JSON_NODE_NULL);
  return json_to_string(node, FALSE);
}

gboolean mosaic_stats_save(const MosaicResult *result, MosaicRunFacts facts, const char *path, GError **error) {
  const struct {
    const char *name;
    double seconds;
  } times[] = {{"load", result->seconds.load},
               {"device", result->seconds.device},
               {"match", result->seconds.match},
               {"render", facts.render_seconds},
               {"total", facts.total_seconds}};
  g_autofree char *backend = quoted(result->backend), *device = quoted(result->device);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text,
                  "{\n  \"backend\": %s,\n  \"device\": %s,\n  \"threads\": %d,\n  \"cells\": %d,\n  \"photos\": %d,\n"
                  "  \"photos_used\": %d,\n  \"seconds\": {",
                  backend, device, facts.threads, result->scene.plan->count,
                  mosaic_library_count(result->scene.library), mosaic_result_count_used(result));
  for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, "%s\"%s\": %s", i ? ", " : "", times[i].name,
                           g_ascii_formatd(number, sizeof number, "%.6f", times[i].seconds));
  }
  g_string_append(text, "}\n}\n");
  g_autoptr(MosaicOutputFile) file = mosaic_output_text_open(path, error);
  return file && mosaic_output_file_write(file, text->str, text->len, error) && mosaic_output_file_commit(file, error);
}
