/* What the programs may see of a result. */
#include "pipeline/result.h"

#include "render/lines.h"

gboolean mosaic_result_is_finished(const MosaicResult *result) {
  return result->finished;
}

gboolean mosaic_result_was_matched(const MosaicResult *result) {
  return result->backend != NULL;
}

double mosaic_result_seconds(const MosaicResult *result) {
  return result->seconds.load + result->seconds.device + result->seconds.match;
}

const MosaicDocument *mosaic_result_document(const MosaicResult *result) {
  return result->document;
}

MosaicLibrary *mosaic_result_library(const MosaicResult *result) {
  return result->scene.library;
}

const MosaicSettings *mosaic_result_settings(const MosaicResult *result) {
  return &result->settings;
}

MosaicPicture *mosaic_result_picture(const MosaicResult *result) {
  return result->scene.picture;
}

MosaicRect mosaic_result_crop(const MosaicResult *result) {
  return result->crop;
}

MosaicRect mosaic_result_uncropped(const MosaicResult *result) {
  return (MosaicRect){0, 0, result->main_width, result->main_height};
}

GArray *mosaic_result_faces(const MosaicResult *result) {
  return result->faces;
}

int mosaic_result_cell_count(const MosaicResult *result) {
  return mosaic_grid_cell_count(result->scene.grid);
}

MosaicArea mosaic_result_cell_box(const MosaicResult *result, int cell) {
  return mosaic_grid_cell(result->scene.grid, cell)->box;
}

gboolean mosaic_result_cell_is_featured(const MosaicResult *result, int cell) {
  return mosaic_grid_class_of(result->scene.grid, cell)->is_featured;
}

int mosaic_result_cell_at(const MosaicResult *result, double x, double y) {
  return mosaic_grid_cell_at(result->scene.grid, x, y);
}

int mosaic_result_step_count(const MosaicResult *result) {
  return mosaic_grid_step_count(result->scene.grid);
}

double mosaic_result_cell_width(const MosaicResult *result) {
  return mosaic_grid_tile_width(result->scene.grid);
}

double mosaic_result_smallest_cell(const MosaicResult *result) {
  return mosaic_grid_least_side(result->scene.grid);
}

gboolean mosaic_result_has_same_cells(const MosaicResult *result, const MosaicResult *other) {
  return result->scene.grid == other->scene.grid;
}

gboolean mosaic_result_has_same_plan(const MosaicResult *result, const MosaicResult *other) {
  return result->scene.plan == other->scene.plan;
}

MosaicPlacement mosaic_result_placement(const MosaicResult *result, int cell) {
  return result->scene.plan->placements[cell];
}

int mosaic_result_gone_count(const MosaicResult *result) {
  return (int)result->gone->len;
}

int mosaic_result_gone_cell(const MosaicResult *result, int index) {
  return g_array_index(result->gone, MosaicGoneCell, index).cell;
}

MosaicPicture *mosaic_result_draw(const MosaicResult *result, int width, int height, MosaicRect region,
                                  MosaicTask *task, GError **error) {
  return mosaic_render(result->renderer, width, height, region, task, error);
}

MosaicPicture *mosaic_result_draw_outlines(const MosaicResult *result, int width, int height, MosaicRect region) {
  return mosaic_render_grid_lines(result->scene.grid, width, height, region);
}

const char *mosaic_result_gone_name(const MosaicResult *result, int cell) {
  const MosaicPhotoKey *photo = mosaic_result_gone_photo(result, cell);
  return photo ? photo->name : NULL;
}
