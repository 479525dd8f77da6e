#include "layout/shape.h"

#include "base/limits.h"
#include "base/output-file.h"
#include "layout/mcs.h"
#include "layout/shape-resources.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/files.h"

/* Room for the largest mask with four bands, uncompressed. */
#define LARGEST_FILE (5LL * MOSAIC_MAX_MASK_SIDE * MOSAIC_MAX_MASK_SIDE)

const char *const *mosaic_shape_names(void) {
  static const char *const names[] = {N_("square"),  N_("brick"),  N_("hexagon"), N_("circle"), N_("triangle"),
                                      N_("diamond"), N_("puzzle"), N_("scale"),   N_("star"),   NULL};
  return names;
}

static GBytes *built_in(const char *name) {
  for (const char *const *known = mosaic_shape_names(); *known; known++)
    if (g_ascii_strcasecmp(name, *known) == 0) {
      g_autofree char *path = g_strconcat("/app/mosaic/shapes/", *known, ".mcs", NULL);
      return g_resource_lookup_data(mosaic_shapes_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    }
  return NULL;
}

static gboolean check_file(const char *path, GError **error) {
  MosaicStatus status;
  int cause = mosaic_status_of_readable(path, &status) ? 0 : errno;
  if (cause == ENOENT) {
    g_autofree char *names = g_strjoinv(", ", (char **)mosaic_shape_names());
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("There is no such file. Give a .mcs file, or one of: %s."), names);
  }
  if (cause)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("%s. Check the file's path and permissions."), g_strerror(cause));
  if (status.type != MOSAIC_ENTRY_FILE)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT, _("It is a folder, a pipe or a device. Give a .mcs file."));
  if (status.stamp.size > LARGEST_FILE)
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT, _("It is too large to be a shape. Give a .mcs file."));
  return TRUE;
}

static GBytes *read_file(const char *path, GError **error) {
  g_autoptr(GMappedFile) file = check_file(path, error) ? g_mapped_file_new(path, FALSE, error) : NULL;
  return file ? g_mapped_file_get_bytes(file) : NULL;
}

gboolean mosaic_shape_is_built_in(const char *name) {
  g_autoptr(GBytes) bytes = built_in(name);
  return bytes != NULL;
}

MosaicShape *mosaic_shape_open(const char *name_or_path, GError **error) {
  g_autoptr(GBytes) bytes = built_in(name_or_path);
  if (!bytes)
    bytes = read_file(name_or_path, error);
  MosaicShape *shape = bytes ? mosaic_mcs_decode(bytes, error) : NULL;
  if (!shape) {
    g_autofree char *shown = mosaic_printable(name_or_path);
    g_prefix_error(error, _("Cannot use “%s” as a shape. "), shown);
  }
  return shape;
}

gboolean mosaic_shape_save(const MosaicShape *shape, const char *path, GError **error) {
  if (!mosaic_shape_check(shape, error))
    return FALSE;
  g_autoptr(GBytes) bytes = mosaic_mcs_encode(shape);
  return mosaic_save_bytes(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
