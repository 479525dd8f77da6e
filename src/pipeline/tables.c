/* Tables of a result's cells and photos. */
#include "pipeline/reports.h"

char *mosaic_result_tabulate_cell(const MosaicResult *result, int cell, const GArray *ranking, int most) {
  GString *table = g_string_new(MOSAIC_MAP_HEADER);
  MosaicPlacement present = mosaic_result_placement(result, cell);
  mosaic_map_add_line(table, result, cell, present);
  for (guint i = 0; i < ranking->len; i++) {
    MosaicPlacement other = g_array_index(ranking, MosaicPlacement, i);
    if (other.photo != present.photo && most-- > 0)
      mosaic_map_add_line(table, result, cell, other);
  }
  return g_string_free(table, FALSE);
}

static gboolean is_called(const MosaicPhotoKey *photo, const char *typed) {
  const char *text = mosaic_photo_key_typed(typed).name;
  g_autofree char *ending = g_strconcat("/", photo->name, NULL), *file_name = g_path_get_basename(photo->name);
  return g_str_equal(photo->name, text) || g_str_equal(file_name, text) || g_str_has_suffix(text, ending);
}

/* A name can mean a photo that is gone as well as one that is there. */
char *mosaic_result_tabulate_photo(const MosaicResult *result, const char *photo, GError **error) {
  const MosaicPlan *plan = result->scene.plan;
  g_autoptr(GError) fault = NULL;
  int index = mosaic_library_find(result->scene.library, photo, &fault);
  g_autoptr(GString) table = g_string_new(MOSAIC_MAP_HEADER);
  for (int cell = 0; cell < plan->count; cell++) {
    const MosaicPhotoKey *gone = mosaic_result_gone_photo(result, cell);
    if (gone ? is_called(gone, photo) : plan->placements[cell].photo == index) {
      mosaic_map_add_line(table, result, cell, plan->placements[cell]);
      g_clear_error(&fault);
    }
  }
  if (!fault)
    return g_string_free(g_steal_pointer(&table), FALSE);
  g_propagate_error(error, g_steal_pointer(&fault));
  return NULL;
}

static void add_uses(GString *table, int photo, const char *name, int uses) {
  g_autofree char *field = mosaic_table_field(name);
  g_string_append_printf(table, "%d\t%s\t%d\n", photo, field, uses);
}

static void add_gone_uses(GString *table, const GArray *gone) {
  g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < gone->len; i++) {
    gpointer photo = GINT_TO_POINTER(g_array_index(gone, MosaicGoneCell, i).photo.index);
    g_hash_table_insert(uses, photo, GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(uses, photo)) + 1));
  }
  for (guint i = 0; i < gone->len; i++) {
    MosaicPhotoKey photo = g_array_index(gone, MosaicGoneCell, i).photo;
    gpointer count;
    if (g_hash_table_steal_extended(uses, GINT_TO_POINTER(photo.index), NULL, &count))
      add_uses(table, MOSAIC_NO_PHOTO, photo.name, GPOINTER_TO_INT(count));
  }
}

char *mosaic_result_tabulate_uses(const MosaicResult *result) {
  int photos = mosaic_library_count(result->scene.library);
  g_autofree int *uses = mosaic_plan_count_uses(result->scene.plan, photos);
  GString *table = g_string_new("photo\tname\tuses\n");
  for (int photo = 0; photo < photos; photo++)
    add_uses(table, photo, mosaic_library_photo(result->scene.library, photo)->name, uses[photo]);
  add_gone_uses(table, result->gone);
  return g_string_free(table, FALSE);
}
