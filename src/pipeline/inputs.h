/* The files that a document names, each kept for as long as it goes on naming them. All zeros means none yet. Each call
 * returns a borrowed value. */
#pragma once

#include "pipeline/document.h"

typedef struct {
  char *path;
  MosaicPicture *picture;
} MosaicPictureInput;

MosaicPicture *mosaic_picture_input_get(MosaicPictureInput *input, const char *path, MosaicTask *task, GError **error);
gboolean mosaic_picture_input_holds(const MosaicPictureInput *input, const char *path);
void mosaic_picture_input_clear(MosaicPictureInput *input);

typedef struct {
  GStrv paths;
  MosaicLibraryOptions options;
  MosaicLibrary *library;
  MosaicLibrary *headless, *with_heads; /* the last library whose heads were needed, as it came and with them */
} MosaicLibraryInput;

MosaicLibrary *mosaic_library_input_get(MosaicLibraryInput *input, const MosaicDocument *document, MosaicTask *task,
                                        GError **error);
void mosaic_library_input_clear(MosaicLibraryInput *input);

typedef struct {
  const char *name; /* interned */
  MosaicShape *shape;
} MosaicShapeInput;

/* `shape` becomes NULL for plain rectangles. */
gboolean mosaic_shape_input_get(MosaicShapeInput *input, const MosaicDocument *document, MosaicShape **shape,
                                GError **error);
void mosaic_shape_input_clear(MosaicShapeInput *input);
