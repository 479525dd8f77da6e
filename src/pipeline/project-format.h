/* What the reader and the writer of projects agree on. docs/projects.md describes the file. */
#pragma once

#include "layout/shape.h"
#include "mosaic/base.h"
#include "pipeline/result.h"
#include "sources/scan.h"

#define MOSAIC_PROJECT_FORMAT "mosaic-project"
#define MOSAIC_PROJECT_VERSION 2

static inline gboolean mosaic_setting_is_path(const MosaicSetting *setting, const char *text) {
  return setting->type == MOSAIC_TYPE_FILE || (setting->type == MOSAIC_TYPE_SHAPE && !mosaic_shape_is_built_in(text));
}

/* The folder that a project's paths start from: the one that it is really in. */
static inline char *mosaic_project_folder(const char *path) {
  g_autofree char *real = mosaic_real_path(path), *absolute = real ? NULL : mosaic_absolute_path(path);
  return g_path_get_dirname(real ? real : absolute);
}

/* How a document's saved plan stands to it. */
typedef struct {
  gboolean has_own_basis; /* it was made with other settings or edits */
  gboolean outdated;      /* or with other photos, which its basis cannot say */
} MosaicProjectPlan;

/* The project alone, from memory. `path` is where the bytes stand, for relative paths and messages. */
MosaicDocument *mosaic_project_parse(const char *bytes, gsize length, const char *path, GError **error);

/* The text of a project. It does not look at a library in memory. */
char *mosaic_project_format(const MosaicDocument *document, MosaicProjectPlan plan, const char *folder);

/* Sets the error for a project that cannot be opened, and returns NULL. */
MosaicDocument *mosaic_project_fail_to_open(const char *path, MosaicError code, const char *cause, GError **error);
