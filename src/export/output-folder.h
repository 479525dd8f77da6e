/* A folder that appears whole or not at all, together with the file that refers to it. It is filled under a hidden
 * name. A killed process leaves that behind, and the next run for the same destination clears it. */
#pragma once

#include "base/output-file.h"

typedef struct MosaicOutputFolder MosaicOutputFolder;

/* Fails while another run is writing `path`. A link is followed. */
MosaicOutputFolder *mosaic_output_folder_open(const char *path, GError **error);

gboolean mosaic_output_folder_add(MosaicOutputFolder *folder, const char *name, GBytes *bytes, GError **error);

/* Where others may put its files. */
const char *mosaic_output_folder_workplace(const MosaicOutputFolder *folder);

/* A way there that is valid UTF-8, whatever the folders above it are called. */
char *mosaic_output_folder_utf8_workplace(const MosaicOutputFolder *folder);

/* Puts the folder in place of any that is there, and commits `file`. If either fails, neither has happened. */
gboolean mosaic_output_folder_commit(MosaicOutputFolder *folder, MosaicOutputFile *file, GError **error);

/* Removes the folder if it was not committed, and otherwise the one that it replaced. */
void mosaic_output_folder_free(MosaicOutputFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicOutputFolder, mosaic_output_folder_free)
