/* A small mosaic to export, and ways to look at what comes out. */
#pragma once

#include "support/support.h"

#include "export/export.h"

enum { SCENE_WIDTH = 300, SCENE_HEIGHT = 200, SCENE_COLUMNS = 10 };

/* Both live until the program ends. The clear one has gaps that show a transparent background. */
MosaicRenderer *scene_opaque(void);
MosaicRenderer *scene_clear(void);

/* `region` of the scene at a width, straight from the renderer. */
MosaicPicture *scene_draw(MosaicRenderer *renderer, int whole_width, MosaicRect region);

/* Exports into a new folder, and returns the path. */
char *scene_export(MosaicRenderer *renderer, const char *name, MosaicExportOptions options, int threads);

gboolean scene_summarise(MosaicRenderer *renderer, const char *path, MosaicExportOptions options,
                         MosaicExportSummary *summary, GError **error);

MosaicPaper paper(const char *text);

void write_png(const MosaicPicture *picture, const char *path);

/* Through libvips, which shares no code with the writers above the codecs. Any warning fails the test. */
MosaicPicture *read_picture(const char *path);

/* Over all bands, in levels. */
double mean_difference(const MosaicPicture *a, const MosaicPicture *b);

/* The name of everything under a folder, hidden or not, with a hash of each file. */
char *describe_folder(const char *folder);
