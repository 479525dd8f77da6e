#include "pipeline/portions.h"

#include "sample/photo-kinds.h"

typedef struct {
  MosaicPortion *portion;
  const MosaicScene *scene;
  const MosaicVariety *whole;
  int *photo_numbers, *cell_numbers; /* from the scene's to the portion's, plus 1; or 0 */
  gboolean *is_lifted;               /* by cell: it is pinned, and belongs to no job */
} Parting;

static gpointer allocate(const Parting *parting, gsize count, gsize size) {
  gpointer memory = g_malloc0_n(count + 1, size);
  g_ptr_array_add(parting->portion->memory, memory);
  return memory;
}

static void take_photos(const Parting *parting) {
  MosaicPortion *portion = parting->portion;
  const MosaicVariety *whole = parting->whole;
  const MosaicKinds *kinds =
      portion->kind == MOSAIC_ALL_KINDS ? &(MosaicKinds){.count = 1} : mosaic_grid_kinds(parting->scene->grid);
  portion->photos = mosaic_photos_of_kind(parting->scene->library, kinds, MAX(portion->kind, 0));
  int count = portion->variety.photos = (int)portion->photos->len;
  const int *photos = (const int *)portion->photos->data;
  int *groups = whole->groups ? allocate(parting, count, sizeof *groups) : NULL;
  gboolean *excluded = whole->excluded ? allocate(parting, count, sizeof *excluded) : NULL;
  for (int own = 0; own < count; own++)
    parting->photo_numbers[photos[own]] = own + 1;
  for (int own = 0; groups && own < count; own++)
    groups[own] = parting->photo_numbers[whole->groups[photos[own]]] - 1;
  for (int own = 0; excluded && own < count; own++)
    excluded[own] = whole->excluded[photos[own]];
  portion->variety.groups = groups;
  portion->variety.excluded = excluded;
}

static void mark_lifted(const Parting *parting) {
  const MosaicScene *scene = parting->scene;
  for (const MosaicPin *pin = parting->whole->pins; pin < parting->whole->pins + parting->whole->pin_count; pin++) {
    const MosaicCellClass *cells = mosaic_grid_class_of(scene->grid, pin->cell);
    int kind = mosaic_kinds_nearest(mosaic_grid_kinds(scene->grid), mosaic_photo_aspect(scene->library, pin->photo));
    parting->is_lifted[pin->cell] = cells->is_featured || cells->kind != kind;
  }
}

static void take_cell(const Parting *parting, int cell) {
  g_array_append_val(parting->portion->cells, cell);
  parting->cell_numbers[cell] = (int)parting->portion->cells->len;
}

static void take_class(const Parting *parting, int class_index) {
  MosaicPortion *portion = parting->portion;
  const MosaicCellClass *own = mosaic_grid_class(parting->scene->grid, class_index);
  MosaicJobCell *cells = allocate(parting, own->count, sizeof *cells);
  int count = 0;
  for (int cell = own->first; cell < own->first + own->count; cell++)
    if (!parting->is_lifted[cell]) {
      cells[count++].footprint = mosaic_grid_cell(parting->scene->grid, cell)->footprint;
      take_cell(parting, cell);
    }
  portion->classes[portion->job_count] = class_index;
  portion->jobs[portion->job_count++] = (MosaicJob){.cell_count = count, .cells = cells};
}

static void take_pins(const Parting *parting) {
  const MosaicVariety *whole = parting->whole;
  MosaicVariety *variety = &parting->portion->variety;
  MosaicPin *pins = allocate(parting, whole->pin_count, sizeof *pins);
  MosaicFootprint *outside = allocate(parting, whole->pin_count, sizeof *outside);
  variety->pins = pins;
  variety->outside = outside;
  variety->pin_count = 0;
  for (const MosaicPin *pin = whole->pins; pin < whole->pins + whole->pin_count; pin++) {
    if (!parting->photo_numbers[pin->photo])
      continue;
    const MosaicCell *cell = mosaic_grid_cell(parting->scene->grid, pin->cell);
    if (!parting->cell_numbers[pin->cell]) {
      outside[variety->outside_count++] = cell->footprint;
      take_cell(parting, pin->cell);
    }
    pins[variety->pin_count++] = (MosaicPin){parting->cell_numbers[pin->cell] - 1,
                                             parting->photo_numbers[pin->photo] - 1, pin->variant, cell->name};
  }
}

MosaicPortion *mosaic_portion_new(const MosaicScene *scene, const MosaicVariety *whole, int kind) {
  MosaicPortion *portion = g_new(MosaicPortion, 1);
  *portion = (MosaicPortion){.kind = kind,
                             .cells = g_array_new(FALSE, FALSE, sizeof(int)),
                             .variety = *whole,
                             .memory = g_ptr_array_new_with_free_func(g_free)};
  g_autofree int *photo_numbers = g_new0(int, whole->photos + 1);
  g_autofree int *cell_numbers = g_new0(int, mosaic_grid_cell_count(scene->grid) + 1);
  g_autofree gboolean *is_lifted = g_new0(gboolean, mosaic_grid_cell_count(scene->grid) + 1);
  Parting parting = {portion, scene, whole, photo_numbers, cell_numbers, is_lifted};
  take_photos(&parting);
  mark_lifted(&parting);
  for (int i = 0; i < mosaic_grid_class_count(scene->grid); i++) {
    const MosaicCellClass *own = mosaic_grid_class(scene->grid, i);
    if (!own->is_featured && (kind == MOSAIC_ALL_KINDS || own->kind == kind))
      take_class(&parting, i);
  }
  guint8 *is_whole = allocate(&parting, portion->cells->len, 1);
  for (guint i = 0; i < portion->cells->len; i++)
    is_whole[i] =
        mosaic_grid_shows_whole(scene->grid, g_array_index(portion->cells, int, i), mosaic_grid_extent(scene->grid));
  portion->variety.is_whole = is_whole;
  take_pins(&parting);
  return portion;
}

void mosaic_portion_free(MosaicPortion *portion) {
  g_array_unref(portion->photos);
  g_array_unref(portion->cells);
  g_ptr_array_unref(portion->memory);
  g_free(portion);
}

void mosaic_portion_merge(const MosaicPortion *portion, const MosaicPlan *own, MosaicPlan *whole) {
  const int *cells = (const int *)portion->cells->data, *photos = (const int *)portion->photos->data;
  for (int cell = 0; cell < own->count; cell++) {
    MosaicPlacement placement = own->placements[cell];
    if (placement.photo != MOSAIC_NO_PHOTO)
      placement.photo = photos[placement.photo];
    whole->placements[cells[cell]] = placement;
  }
  for (int i = 0; i < portion->variety.pin_count; i++) {
    MosaicPin pin = portion->variety.pins[i];
    if (pin.cell >= own->count)
      whole->placements[cells[pin.cell]] =
          (MosaicPlacement){.photo = photos[pin.photo], .variant = MAX(pin.variant, 0)};
  }
}
