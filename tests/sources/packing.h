/* Writes archives. */
#pragma once

#include "support/photos.h"

typedef struct archive Packing;

/* The name's suffix chooses the format. `options` are libarchive's, or NULL. */
Packing *start_packing(const char *path, const char *options);
void pack_bytes(Packing *packing, const char *name, const void *bytes, gsize length);
void pack_file(Packing *packing, const char *name, const char *path);
void finish_packing(Packing *packing);

/* The files `names` of a folder, in that order. Gives the path. */
const char *pack(const char *path, const char *options, const char *folder, const char *const *names);
