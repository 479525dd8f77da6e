#include "pipeline/layout-choice.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "sample/photo-kinds.h"

MosaicKinds mosaic_choose_kinds(const MosaicDocument *document, const MosaicLibrary *library) {
  MosaicLayoutId layout = mosaic_document_layout(document);
  g_autofree gboolean *is_excluded = mosaic_document_find_excluded(document, library);
  g_autoptr(GArray) aspects = g_array_new(FALSE, FALSE, sizeof(double));
  for (int photo = 0; layout != MOSAIC_LAYOUT_GRID && photo < mosaic_library_count(library); photo++)
    if (!is_excluded[photo])
      g_array_append_vals(aspects, &(double){mosaic_photo_aspect(library, photo)}, 1);
  if (aspects->len == 0)
    g_array_append_vals(aspects, &(double){1}, 1);
  return layout == MOSAIC_LAYOUT_MIXED ? mosaic_kinds_in_pairs(aspects) : mosaic_kinds_of_own_shape(aspects);
}

static void add_featured(GArray *featured, MosaicFeatured own) {
  for (guint i = featured->len; i-- > 0;)
    if (g_array_index(featured, MosaicFeatured, i).photo == own.photo)
      g_array_remove_index(featured, i);
  g_array_append_val(featured, own);
}

GArray *mosaic_find_featured(const MosaicDocument *document, const MosaicLibrary *library, GError **error) {
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  g_autofree gboolean *is_excluded = mosaic_document_find_excluded(document, library);
  g_autoptr(GArray) featured = g_array_new(FALSE, FALSE, sizeof(MosaicFeatured));
  for (guint i = 0; i < document->features->len; i++) {
    MosaicFeature feature = g_array_index(document->features, MosaicFeature, i);
    int photo = mosaic_photo_finder_find(&finder, feature.photo, NULL);
    if (photo >= 0 && !is_excluded[photo])
      add_featured(featured, (MosaicFeatured){photo, feature.cells});
    if (featured->len > MOSAIC_MAX_FEATURES) {
      mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("At most %d photos can be featured. Feature fewer."),
                  MOSAIC_MAX_FEATURES);
      return NULL;
    }
  }
  return g_steal_pointer(&featured);
}

static MosaicGrid *measure(const MosaicLayoutChoice *choice, MosaicTiling *tiling, GError **error) {
  MosaicGridOptions options = choice->lattice;
  options.tiling = tiling;
  return mosaic_grid_measure(choice->subject.picture->width, choice->subject.picture->height, &options, error);
}

static gboolean lay(const MosaicLayoutChoice *choice, MosaicFeatures features, MosaicTiling **tiling, GError **error) {
  const MosaicGridOptions *lattice = &choice->lattice;
  double cell_width =
      lattice->cell_size > 0 ? lattice->cell_size : (double)choice->subject.picture->width / lattice->columns;
  MosaicTilingOptions options = {choice->subject, choice->kinds, cell_width, features};
  MosaicLayoutId layout = mosaic_document_layout(choice->document);
  *tiling = NULL;
  if (layout != MOSAIC_LAYOUT_GRID) {
    *tiling = layout == MOSAIC_LAYOUT_MIXED ? mosaic_lay_mixed(&options, error) : mosaic_lay_rows(&options, error);
  } else if (features.count > 0) {
    g_autoptr(MosaicGrid) grid = measure(choice, NULL, error);
    *tiling = grid ? mosaic_lay_over_lattice(&options, grid, error) : NULL;
  } else {
    return TRUE;
  }
  return *tiling != NULL;
}

/* A cell that was named by its column and row is where it would be with nothing featured. */
static MosaicArea box_of(const MosaicLayoutChoice *choice, const MosaicGrid *plain, MosaicCellId cell,
                         MosaicArea place) {
  return place.width == 0 ? mosaic_grid_position_box(plain, cell) : mosaic_box_of_place(&choice->frame, place);
}

static gboolean heed_changed_cells(const MosaicLayoutChoice *choice, const GArray *featured,
                                   MosaicFeatureRequest *requests, GArray *spared, GError **error) {
  const GArray *holds = choice->document->holds, *edits = choice->document->edits;
  if (featured->len == 0 || holds->len + edits->len == 0)
    return TRUE;
  g_autoptr(MosaicTiling) tiling = NULL;
  g_autoptr(MosaicGrid) plain =
      lay(choice, (MosaicFeatures){0}, &tiling, error) ? measure(choice, tiling, error) : NULL;
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(choice->document, choice->library);
  for (guint i = 0; plain && i < holds->len; i++) {
    const MosaicHold *hold = &g_array_index(holds, MosaicHold, i);
    if (hold->kind != MOSAIC_HOLD_PIN)
      continue;
    MosaicArea box = box_of(choice, plain, hold->cell, hold->place);
    int photo = mosaic_photo_finder_find(&finder, hold->photo, NULL);
    g_array_append_val(spared, box);
    for (guint j = 0; j < featured->len; j++)
      if (g_array_index(featured, MosaicFeatured, j).photo == photo) {
        requests[j].anchor = box;
        requests[j].cell = hold->place.width == 0 ? &hold->cell : NULL;
      }
  }
  for (guint i = 0; plain && i < edits->len; i++) {
    MosaicCellEdit edit = g_array_index(edits, MosaicCellEdit, i);
    MosaicArea box = box_of(choice, plain, edit.cell, edit.place);
    if (!edit.on && box.width > 0)
      g_array_append_val(spared, box);
  }
  return plain != NULL;
}

static gboolean describe(MosaicLibrary *library, MosaicFeatured featured, MosaicFeatureRequest *request,
                         GError **error) {
  g_autoptr(MosaicPicture) overview = mosaic_library_overview(library, featured.photo, error);
  if (!overview)
    return FALSE;
  g_autofree char *name = mosaic_printable(mosaic_library_photo(library, featured.photo)->name);
  *request = (MosaicFeatureRequest){
      .name = g_intern_string(name), .cells = featured.cells, .aspect = mosaic_photo_aspect(library, featured.photo)};
  mosaic_picture_average(overview, (MosaicArea){0, 0, overview->width, overview->height},
                         &(MosaicPicture){2, 2, 3, &request->colours[0][0]});
  return TRUE;
}

gboolean mosaic_choose_tiling(const MosaicLayoutChoice *choice, MosaicTiling **tiling, GError **error) {
  g_autoptr(GArray) featured = mosaic_find_featured(choice->document, choice->library, error);
  if (!featured)
    return FALSE;
  MosaicFeatureRequest requests[MOSAIC_MAX_FEATURES];
  for (guint i = 0; i < featured->len; i++)
    if (!describe(choice->library, g_array_index(featured, MosaicFeatured, i), &requests[i], error))
      return FALSE;
  g_autoptr(GArray) spared = g_array_new(FALSE, FALSE, sizeof(MosaicArea));
  if (!heed_changed_cells(choice, featured, requests, spared, error))
    return FALSE;
  return lay(choice, (MosaicFeatures){requests, (int)featured->len, (const MosaicArea *)spared->data, (int)spared->len},
             tiling, error);
}
