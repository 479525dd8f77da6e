/* A file that appears whole or not at all. Until it is committed it has no name, so even a killed process leaves
 * nothing behind; on a file system without unnamed files it is a hidden one beside its destination. */
#pragma once

#include "mosaic/base.h"

typedef struct MosaicOutputFile MosaicOutputFile;

/* Fails at once if `path` cannot be written. A link is followed, and an existing file keeps its permissions. */
MosaicOutputFile *mosaic_output_file_open(const char *path, GError **error);

/* As mosaic_output_file_open, for text that is written in order. A stream takes it as it comes. */
MosaicOutputFile *mosaic_output_text_open(const char *path, GError **error);

/* Open for reading, writing and seeking; the file owns it, and closes it as it is committed. */
int mosaic_output_file_descriptor(const MosaicOutputFile *file);
gboolean mosaic_output_file_write(MosaicOutputFile *file, const void *bytes, gsize length, GError **error);

/* A path for another program to write it by. Ask before anything is written. */
char *mosaic_output_file_share(MosaicOutputFile *file, GError **error);

/* Flushes the file to disk and puts it in place. */
gboolean mosaic_output_file_commit(MosaicOutputFile *file, GError **error);

/* Discards the file unless it was committed. */
void mosaic_output_file_free(MosaicOutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicOutputFile, mosaic_output_file_free)
