/* Small mosaics whose plans are made by hand. */
#pragma once

#include "support/support.h"

#include "render/render.h"

/* A library of these pictures, in this order. It takes them over. */
MosaicLibrary *library_of(MosaicPicture **pictures, int count, int side);

/* Cell i gets photo i, round and round. `shape` is a name or a path. */
MosaicScene scene_new(MosaicPicture *picture, MosaicLibrary *library, const char *shape, MosaicGridOptions options);
void scene_clear(MosaicScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicScene, scene_clear)

MosaicPicture *draw_region(MosaicRenderer *renderer, int width, int height, MosaicRect region);

/* The whole mosaic, with a renderer of its own. */
MosaicPicture *draw(const MosaicScene *scene, int width, int height);
