#include "pipeline/constraints.h"

#include "base/limits.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "pipeline/layout-choice.h"
#include "pipeline/saved-plan.h"

#include <math.h>

typedef struct {
  MosaicConstraints *constraints;
  const MosaicSavedPlan *saved;
  MosaicPhotoFinder finder;
  gboolean strict;
  GError *refusal; /* the first fault that stops the run */
  GError *fault;   /* the first of those that are passed over */
  int faults;
} Reading;

/* What a project has kept may have gone stale, which is no mistake. */
static GError **place_for_fault(Reading *reading, gboolean is_mistake) {
  gboolean refuses = reading->strict && is_mistake;
  GError **place = refuses ? &reading->refusal : &reading->fault;
  reading->faults += !refuses;
  return *place ? NULL : place;
}

static int find_photo(Reading *reading, MosaicPhotoKey key) {
  g_autoptr(GError) fault = NULL;
  int photo = mosaic_photo_finder_find(&reading->finder, key, &fault);
  if (photo < 0)
    g_propagate_error(place_for_fault(reading, key.index < 0), g_steal_pointer(&fault));
  return photo;
}

static gboolean is_gone(Reading *reading, MosaicPhotoKey key) {
  return key.index >= 0 && mosaic_photo_finder_find(&reading->finder, key, NULL) < 0;
}

/* A photo that a rule leaves out stays only where a saved plan or a hold has it. */
static void read_exclusions(Reading *reading, const MosaicDocument *document) {
  MosaicConstraints *constraints = reading->constraints;
  const MosaicLibrary *library = reading->finder.library;
  g_autofree gboolean *excluded = mosaic_document_find_excluded(document, library);
  g_autofree gboolean *is_held = g_new0(gboolean, mosaic_library_count(library));
  for (guint i = 0; i < document->holds->len; i++) {
    int photo = mosaic_photo_finder_find(&reading->finder, g_array_index(document->holds, MosaicHold, i).photo, NULL);
    if (photo >= 0)
      is_held[photo] = TRUE;
  }
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    excluded[photo] |= mosaic_library_photo(library, photo)->is_left_out && !reading->saved && !is_held[photo];
    constraints->excluded_count += excluded[photo];
  }
  if (constraints->excluded_count > 0)
    constraints->excluded = g_steal_pointer(&excluded);
}

static void add_hold(MosaicConstraints *constraints, const MosaicHold *hold, int cell, int photo) {
  g_array_append_vals(constraints->held, &(MosaicHeldCell){hold, cell, photo}, 1);
  if (hold->kind == MOSAIC_HOLD_PIN)
    g_array_append_vals(constraints->pins, &(MosaicPin){.cell = cell, .photo = photo, .variant = hold->variant}, 1);
}

static void read_hold(Reading *reading, const MosaicHold *hold, int cell) {
  MosaicConstraints *constraints = reading->constraints;
  if (cell >= 0 && reading->saved && is_gone(reading, hold->photo) &&
      mosaic_saved_plan_showed(reading->saved, hold->photo)) {
    /* The plan itself has the photo of a pin. */
    if (hold->kind == MOSAIC_HOLD_SWAP)
      add_hold(constraints, hold, cell, MOSAIC_NO_PHOTO);
    return;
  }
  int photo = find_photo(reading, hold->photo);
  if (photo < 0)
    return;
  g_autofree char *name = mosaic_printable(mosaic_library_photo(reading->finder.library, photo)->name);
  if (cell < 0 && hold->place.width > 0)
    mosaic_fail(place_for_fault(reading, FALSE), MOSAIC_ERROR_USAGE,
                _("The mosaic has no free cell at the place of “%s”."), name);
  else if (cell < 0)
    mosaic_fail(place_for_fault(reading, hold->photo.index < 0), MOSAIC_ERROR_USAGE,
                _("The grid has no cell at column %d, row %d of step %d to hold “%s”. Choose a cell that it has."),
                hold->cell.col, hold->cell.row, hold->cell.step, name);
  else if (constraints->excluded && constraints->excluded[photo])
    mosaic_fail(place_for_fault(reading, TRUE), MOSAIC_ERROR_USAGE,
                _("“%s” is both held in a cell and excluded. Choose one of the two."), name);
  else
    add_hold(constraints, hold, cell, photo);
}

/* The featured cells come first. A pin that has come to lie in one takes its place. */
static void pin_featured(MosaicConstraints *constraints, const GArray *featured) {
  guint count = constraints->pins->len;
  for (guint cell = 0; cell < featured->len; cell++) {
    gboolean is_pinned = FALSE;
    for (guint i = 0; i < count; i++)
      is_pinned |= g_array_index(constraints->pins, MosaicPin, i).cell == (int)cell;
    MosaicPin pin = {.cell = (int)cell, .photo = g_array_index(featured, MosaicFeatured, cell).photo, .variant = -1};
    if (!is_pinned)
      g_array_append_val(constraints->pins, pin);
  }
}

static int *groups_of(const MosaicLibrary *library) {
  int *groups = g_new(int, mosaic_library_count(library));
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    groups[photo] = mosaic_library_photo(library, photo)->group;
  return groups;
}

static MosaicVariety variety_of(const MosaicConstraints *constraints, const MosaicSettings *settings, int photos) {
  return (MosaicVariety){
      .repeat_range = mosaic_settings_integer(settings, MOSAIC_SETTING_REPEAT_RANGE),
      .repeat_addition = llround(mosaic_settings_number(settings, MOSAIC_SETTING_REPEAT_ADDITION) * MOSAIC_UNIT),
      .min_distance = mosaic_settings_integer(settings, MOSAIC_SETTING_MIN_DISTANCE),
      .max_uses = mosaic_settings_integer(settings, MOSAIC_SETTING_MAX_USES),
      .use_all = mosaic_settings_integer(settings, MOSAIC_SETTING_USE_ALL),
      .shows_all = mosaic_settings_show_all(settings),
      .is_relit = mosaic_settings_number(settings, MOSAIC_SETTING_RELIGHT) > 0,
      .caps_in_order = mosaic_settings_style(settings) == MOSAIC_STYLE_CLASSIC,
      .photos = photos,
      .groups = constraints->groups,
      .excluded = constraints->excluded,
      .pin_count = (int)constraints->pins->len,
      .pins = (const MosaicPin *)constraints->pins->data,
      .pins_may_be_near = !mosaic_settings_is_given(settings, MOSAIC_SETTING_MIN_DISTANCE),
  };
}

gboolean mosaic_constraints_read(MosaicConstraints *constraints, const MosaicResult *parts,
                                 const MosaicSavedPlan *saved, gboolean strict, MosaicTask *task, GError **error) {
  const MosaicDocument *document = parts->document;
  const MosaicLibrary *library = parts->scene.library;
  int photos = mosaic_library_count(library);
  constraints->held = g_array_new(FALSE, FALSE, sizeof(MosaicHeldCell));
  constraints->pins = g_array_new(FALSE, FALSE, sizeof(MosaicPin));
  if (!saved && !mosaic_document_check_choice(document, library, task, strict ? error : NULL) && strict)
    return FALSE;
  if (mosaic_settings_integer(&document->settings, MOSAIC_SETTING_DUPLICATES) == MOSAIC_DUPLICATES_GROUP)
    constraints->groups = groups_of(library);

  Reading reading = {constraints, saved, mosaic_document_finder(document, library), .strict = strict};
  read_exclusions(&reading, document);
  MosaicLaidGrid laid = mosaic_result_laid_grid(parts);
  g_autofree int *cells = mosaic_holds_find_cells(document->holds, &laid);
  for (guint i = 0; i < document->holds->len; i++)
    if (cells[i] != MOSAIC_HOLD_IS_REPLACED)
      read_hold(&reading, &g_array_index(document->holds, MosaicHold, i), cells[i]);
  mosaic_photo_finder_clear(&reading.finder);
  g_autoptr(GArray) featured = saved ? NULL : mosaic_find_featured(document, library, NULL);
  if (featured)
    pin_featured(constraints, featured);
  constraints->variety = variety_of(constraints, &document->settings, photos);

  g_autoptr(GError) fault = reading.fault;
  if (reading.refusal) {
    g_propagate_error(error, reading.refusal);
    return FALSE;
  }
  if (fault)
    mosaic_task_notify(
        task, MOSAIC_NOTICE_WARNING,
        /* Translators: %s is the reason for the first of them. */
        NGETTEXT("%d pin or swap was passed over. %s", "%d pins or swaps were passed over. %s", reading.faults),
        reading.faults, fault->message);
  return TRUE;
}

void mosaic_constraints_clear(MosaicConstraints *constraints) {
  g_clear_pointer(&constraints->pins, g_array_unref);
  g_clear_pointer(&constraints->held, g_array_unref);
  g_clear_pointer(&constraints->excluded, g_free);
  g_clear_pointer(&constraints->groups, g_free);
}

void mosaic_constraints_spare_heads(const MosaicConstraints *constraints, MosaicCropper *cropper, MosaicPlan *plan) {
  for (guint i = 0; i < constraints->pins->len; i++) {
    MosaicPin pin = g_array_index(constraints->pins, MosaicPin, i);
    MosaicPlacement *placement = &plan->placements[pin.cell];
    if (pin.variant >= 0 || placement->photo != pin.photo)
      continue;
    int variant = mosaic_cropper_spare_heads(cropper, pin.cell, pin.photo, placement->variant);
    if (variant != placement->variant)
      *placement = (MosaicPlacement){.photo = pin.photo, .variant = variant, .own_light = placement->own_light};
  }
}

/* A pin is there already, unless matching was not offered its variant. */
static int variant_of(MosaicHeldCell held, MosaicCropper *cropper, MosaicPlacement present) {
  if (held.hold->variant >= 0)
    return held.hold->variant;
  if (held.hold->kind == MOSAIC_HOLD_PIN && present.photo == held.photo)
    return present.variant;
  return held.photo == MOSAIC_NO_PHOTO ? 0 : mosaic_cropper_spare_heads(cropper, held.cell, held.photo, 0);
}

void mosaic_constraints_apply(const MosaicConstraints *constraints, MosaicCropper *cropper, MosaicPlan *plan) {
  for (guint i = 0; i < constraints->held->len; i++) {
    MosaicHeldCell held = g_array_index(constraints->held, MosaicHeldCell, i);
    MosaicPlacement *placement = &plan->placements[held.cell];
    int variant = variant_of(held, cropper, *placement);
    if (placement->photo != held.photo || placement->variant != variant)
      *placement = (MosaicPlacement){.photo = held.photo, .variant = variant};
    mosaic_cropper_apply(cropper, held.cell, placement);
    MosaicArea crop = held.hold->crop;
    if (held.photo != MOSAIC_NO_PHOTO && crop.width > 0 &&
        mosaic_cropper_can_keep(cropper, held.cell, held.photo, crop))
      placement->crop = crop;
  }
}
