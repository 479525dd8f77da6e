/* The files that a document names, each kept for as long as it goes on naming them. All zeros means none yet. Each call
 * returns a borrowed value. */
#pragma once

#include "pipeline/document.h"

typedef struct {
  char *path;
  MosaicPicture *picture;
  MosaicFingerprint look;
} MosaicPictureInput;

MosaicPicture *mosaic_picture_input_get(MosaicPictureInput *input, const char *path, MosaicTask *task, GError **error);
gboolean mosaic_picture_input_holds(const MosaicPictureInput *input, const char *path);
void mosaic_picture_input_clear(MosaicPictureInput *input);

typedef struct {
  const char *path; /* interned */
  gboolean keeps_light;
  MosaicPicture *levels;
} MosaicMaskInput;

/* `levels` becomes the mask in one band, at the main picture's size; NULL if the document has none. */
gboolean mosaic_mask_input_get(MosaicMaskInput *input, const MosaicDocument *document, const MosaicPicture *main,
                               MosaicPicture **levels, MosaicTask *task, GError **error);
void mosaic_mask_input_clear(MosaicMaskInput *input);

typedef struct {
  GStrv paths;
  MosaicLibraryOptions options;
  MosaicLibrary *library;
  const MosaicDrafts *drafts;           /* for its opening, or NULL */
  MosaicLibrary *with_left_out;         /* as it was given to the last document that shows photos, */
  guint64 shown;                        /* and a hash of those */
  MosaicLibrary *headless, *with_heads; /* the last library whose heads were needed, as it came and with them */
  MosaicLibrary *uncropped, *cropped;   /* the same for the document's crops by hand */
  GHashTable *crops;                    /* that `cropped` has: from a photo's index to a MosaicArea */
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
