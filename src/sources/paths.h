/* A photo's path may go on past a file, into an archive or a video: /photos/export.zip/2023/cat.jpg. */
#pragma once

#include "formats/binary.h"
#include "mosaic/library.h"
#include "platform/files.h"

void mosaic_stamp_write(MosaicStamp stamp, GByteArray *bytes);
MosaicStamp mosaic_stamp_read(MosaicReader *reader);

static inline gboolean mosaic_stamp_equal(MosaicStamp stamp, MosaicStamp other) {
  return memcmp(&stamp, &other, sizeof stamp) == 0;
}

typedef struct {
  char *file;         /* the part of the path that the system knows */
  const char *inside; /* the rest, or NULL */
  MosaicStatus status;
} MosaicLocation;

/* FALSE leaves errno set. */
gboolean mosaic_path_resolve(const char *path, MosaicLocation *location);
void mosaic_location_clear(MosaicLocation *location);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicLocation, mosaic_location_clear)

/* With the links among its folders resolved. It need not exist. */
char *mosaic_absolute_path(const char *path);

/* The end of a name or a path, without its folders. */
static inline const char *mosaic_file_name_of(const char *text) {
  const char *slash = strrchr(text, '/');
  return slash ? slash + 1 : text;
}

/* From the file name's last dot on; the path's end if it has none. */
const char *mosaic_suffix_of(const char *path);

/* In any case. `suffixes` are in lower case, and end in NULL. */
gboolean mosaic_has_suffix_among(const char *path, const char *const *suffixes);
