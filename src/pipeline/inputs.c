#include "pipeline/inputs.h"

#include "layout/bleed.h"
#include "layout/mask.h"
#include "layout/shape.h"
#include "library/crop.h"
#include "library/decode.h"
#include "library/left-out.h"
#include "library/variants.h"
#include "pipeline/saved-plan.h"

gboolean mosaic_picture_input_holds(const MosaicPictureInput *input, const char *path) {
  return input->picture && g_str_equal(input->path, path);
}

MosaicPicture *mosaic_picture_input_get(MosaicPictureInput *input, const char *path, MosaicTask *task, GError **error) {
  if (!mosaic_picture_input_holds(input, path)) {
    mosaic_picture_input_clear(input);
    input->path = g_strdup(path);
    input->picture = mosaic_picture_load(path, task, error);
    if (input->picture) {
      mosaic_picture_bleed(input->picture);
      input->look = mosaic_fingerprint_of(input->picture);
    }
  }
  return input->picture;
}

void mosaic_picture_input_clear(MosaicPictureInput *input) {
  g_clear_pointer(&input->path, g_free);
  g_clear_pointer(&input->picture, mosaic_picture_unref);
}

static MosaicPicture *load_mask(const char *path, gboolean keeps_light, const MosaicPicture *main, MosaicTask *task,
                                GError **error) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_load_mask(path, main->width, main->height, task, error);
  if (!picture)
    return NULL;
  mosaic_picture_bleed(picture);
  g_autoptr(MosaicPicture) levels = keeps_light ? mosaic_mask_light_parts(picture) : mosaic_mask_figure(picture);
  return mosaic_mask_fit(levels, main->width, main->height);
}

gboolean mosaic_mask_input_get(MosaicMaskInput *input, const MosaicDocument *document, const MosaicPicture *main,
                               MosaicPicture **levels, MosaicTask *task, GError **error) {
  const char *path = mosaic_settings_text(&document->settings, MOSAIC_SETTING_MASK);
  if (!input->levels || input->path != path || input->keeps_light != document->mask_keeps_light ||
      input->levels->width != main->width || input->levels->height != main->height) {
    mosaic_mask_input_clear(input);
    *input = (MosaicMaskInput){path, document->mask_keeps_light,
                               path ? load_mask(path, document->mask_keeps_light, main, task, error) : NULL};
  }
  *levels = input->levels;
  return !path || input->levels;
}

void mosaic_mask_input_clear(MosaicMaskInput *input) {
  g_clear_pointer(&input->levels, mosaic_picture_unref);
}

static MosaicLibrary *open_library(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                   GError **error) {
  const char *const *paths = (const char *const *)document->libraries->pdata;
  MosaicLibraryOptions options = mosaic_settings_library_options(&document->settings);
  if (input->library && input->options.is_quick != options.is_quick &&
      !mosaic_library_depends_on_quickness(input->library))
    input->options.is_quick = options.is_quick;
  if (!input->library || !g_strv_equal((const char *const *)input->paths, paths) ||
      memcmp(&input->options, &options, sizeof options) != 0) {
    mosaic_library_input_clear(input);
    input->paths = g_strdupv((GStrv)paths);
    input->options = options;
    input->library = mosaic_library_open_with_drafts(paths, &options, input->drafts, task, error);
  }
  return input->library;
}

static guint64 want(GArray *wanted, MosaicPhotoKey key) {
  if (key.id)
    g_array_append_vals(wanted, &(MosaicWantedPhoto){key.name, key.id}, 1);
  return key.id;
}

/* As long as it adds none, it is the very same library, and no later stage is repeated. */
static MosaicLibrary *add_left_out(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                   GError **error) {
  g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(MosaicWantedPhoto));
  guint64 shown = 0;
  for (guint i = 0; document->saved && i < document->saved->photos->len; i++)
    shown += want(wanted, g_array_index(document->saved->photos, MosaicPhotoKey, i));
  for (guint i = 0; i < document->holds->len; i++)
    shown += want(wanted, g_array_index(document->holds, MosaicHold, i).photo);
  if (wanted->len == 0)
    return input->library;
  if (!input->with_left_out || input->shown != shown) {
    g_autoptr(MosaicLibrary) earlier = g_steal_pointer(&input->with_left_out);
    input->shown = shown;
    input->with_left_out = mosaic_library_with_left_out(earlier ? earlier : input->library,
                                                        (const char *const *)input->paths, wanted, task, error);
  }
  return input->with_left_out;
}

static void forget_heads(MosaicLibraryInput *input) {
  g_clear_pointer(&input->headless, mosaic_library_unref);
  g_clear_pointer(&input->with_heads, mosaic_library_unref);
}

static MosaicLibrary *find_heads(MosaicLibraryInput *input, const MosaicDocument *document, MosaicLibrary *library,
                                 MosaicTask *task, GError **error) {
  if (library == input->headless)
    return input->with_heads;
  gboolean needs_heads =
      mosaic_settings_keep_heads(&document->settings) ||
      mosaic_settings_integer(&document->settings, MOSAIC_SETTING_VARIANTS) == MOSAIC_VARIANTS_GENTLE;
  if (!needs_heads)
    return library;

  forget_heads(input);
  input->with_heads = mosaic_library_with_heads(library, task, error);
  input->headless = input->with_heads ? mosaic_library_ref(library) : NULL;
  return input->with_heads;
}

static void forget_crops(MosaicLibraryInput *input) {
  g_clear_pointer(&input->uncropped, mosaic_library_unref);
  g_clear_pointer(&input->cropped, mosaic_library_unref);
  g_clear_pointer(&input->crops, g_hash_table_unref);
}

static gboolean has_crop(const MosaicPhoto *photo, MosaicArea area) {
  if (area.width == 0)
    return !photo->cropped_by_hand;
  return photo->cropped_by_hand && mosaic_area_equal(photo->crop, mosaic_crop_square_in(photo, area));
}

/* Those that the library does not have yet. A crop whose photo is gone waits for it. */
static GHashTable *crops_to_make(const MosaicDocument *document, const MosaicLibrary *library) {
  GHashTable *crops = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (guint i = 0; i < document->crops->len; i++) {
    MosaicHandCrop crop = g_array_index(document->crops, MosaicHandCrop, i);
    int photo = mosaic_photo_finder_find(&finder, crop.photo, NULL);
    if (photo >= 0 && has_crop(mosaic_library_photo(library, photo), crop.area))
      g_hash_table_remove(crops, GINT_TO_POINTER(photo));
    else if (photo >= 0)
      g_hash_table_insert(crops, GINT_TO_POINTER(photo), g_memdup2(&crop.area, sizeof crop.area));
  }
  return crops;
}

static gboolean are_all_among(GHashTable *crops, GHashTable *others) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, crops);
  for (gpointer photo, area; g_hash_table_iter_next(&each, &photo, &area);) {
    const MosaicArea *other = g_hash_table_lookup(others, photo);
    if (!other || !mosaic_area_equal(*other, *(MosaicArea *)area))
      return FALSE;
  }
  return TRUE;
}

static MosaicLibrary *crop_by_hand(MosaicLibraryInput *input, const MosaicDocument *document, MosaicLibrary *library,
                                   MosaicTask *task, GError **error) {
  g_autoptr(GHashTable) wanted = crops_to_make(document, library);
  if (library != input->uncropped || !are_all_among(input->crops, wanted)) {
    forget_crops(input);
    input->uncropped = mosaic_library_ref(library);
    input->cropped = mosaic_library_ref(library);
    input->crops = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  }
  GHashTableIter each;
  g_hash_table_iter_init(&each, wanted);
  for (gpointer photo, value; g_hash_table_iter_next(&each, &photo, &value);) {
    const MosaicArea *area = value;
    if (g_hash_table_contains(input->crops, photo))
      continue;
    MosaicLibrary *cropped =
        mosaic_library_crop(input->cropped, GPOINTER_TO_INT(photo), area->width > 0 ? area : NULL, task, error);
    if (!cropped)
      return NULL;
    mosaic_library_unref(input->cropped);
    input->cropped = cropped;
    g_hash_table_insert(input->crops, photo, g_memdup2(area, sizeof *area));
  }
  return input->cropped;
}

MosaicLibrary *mosaic_library_input_get(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                        GError **error) {
  MosaicLibrary *library = document->library ? document->library : open_library(input, document, task, error);
  if (library && !document->library)
    library = add_left_out(input, document, task, error);
  library = library ? find_heads(input, document, library, task, error) : NULL;
  return library ? crop_by_hand(input, document, library, task, error) : NULL;
}

void mosaic_library_input_clear(MosaicLibraryInput *input) {
  g_clear_pointer(&input->paths, g_strfreev);
  g_clear_pointer(&input->library, mosaic_library_unref);
  g_clear_pointer(&input->with_left_out, mosaic_library_unref);
  forget_heads(input);
  forget_crops(input);
}

gboolean mosaic_shape_input_get(MosaicShapeInput *input, const MosaicDocument *document, MosaicShape **shape,
                                GError **error) {
  const char *name = mosaic_settings_text(&document->settings, MOSAIC_SETTING_SHAPE);
  *shape = document->shape;
  if (document->shape || !name)
    return TRUE;
  if (!input->shape || input->name != name) {
    mosaic_shape_input_clear(input);
    *input = (MosaicShapeInput){name, mosaic_shape_open(name, error)};
  }
  *shape = input->shape;
  return *shape != NULL;
}

void mosaic_shape_input_clear(MosaicShapeInput *input) {
  g_clear_pointer(&input->shape, mosaic_shape_unref);
}
