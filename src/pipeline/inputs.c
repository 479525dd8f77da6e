#include "pipeline/inputs.h"

#include "formats/shapes.h"
#include "grid/bleed.h"
#include "library/decode.h"
#include "library/variants.h"

gboolean mosaic_picture_input_holds(const MosaicPictureInput *input, const char *path) {
  return input->picture && g_str_equal(input->path, path);
}

MosaicPicture *mosaic_picture_input_get(MosaicPictureInput *input, const char *path, MosaicTask *task, GError **error) {
  if (!mosaic_picture_input_holds(input, path)) {
    mosaic_picture_input_clear(input);
    input->path = g_strdup(path);
    input->picture = mosaic_picture_load(path, task, error);
    if (input->picture)
      mosaic_picture_bleed(input->picture);
  }
  return input->picture;
}

void mosaic_picture_input_clear(MosaicPictureInput *input) {
  g_clear_pointer(&input->path, g_free);
  g_clear_pointer(&input->picture, mosaic_picture_unref);
}

static MosaicLibrary *open_library(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                   GError **error) {
  const char *const *paths = (const char *const *)document->libraries->pdata;
  MosaicLibraryOptions options = mosaic_settings_library_options(&document->settings);
  if (!input->library || !g_strv_equal((const char *const *)input->paths, paths) ||
      memcmp(&input->options, &options, sizeof options) != 0) {
    mosaic_library_input_clear(input);
    input->paths = g_strdupv((GStrv)paths);
    input->options = options;
    input->library = mosaic_library_open(paths, &options, task, error);
  }
  return input->library;
}

static void forget_heads(MosaicLibraryInput *input) {
  g_clear_pointer(&input->headless, mosaic_library_unref);
  g_clear_pointer(&input->with_heads, mosaic_library_unref);
}

MosaicLibrary *mosaic_library_input_get(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                        GError **error) {
  MosaicLibrary *library = document->library ? document->library : open_library(input, document, task, error);
  if (library && library == input->headless)
    return input->with_heads;
  gboolean needs_heads =
      mosaic_settings_keep_heads(&document->settings) ||
      mosaic_settings_integer(&document->settings, MOSAIC_SETTING_VARIANTS) == MOSAIC_VARIANTS_GENTLE;
  if (!library || !needs_heads)
    return library;

  forget_heads(input);
  input->with_heads = mosaic_library_with_heads(library, task, error);
  input->headless = input->with_heads ? mosaic_library_ref(library) : NULL;
  return input->with_heads;
}

void mosaic_library_input_clear(MosaicLibraryInput *input) {
  g_clear_pointer(&input->paths, g_strfreev);
  g_clear_pointer(&input->library, mosaic_library_unref);
  forget_heads(input);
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
