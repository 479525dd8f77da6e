/* Files and folders, alike on every system. A function that fails leaves errno set. */
#pragma once

#include "mosaic/system.h"

#include <errno.h>
#include <fcntl.h>

typedef enum {
  MOSAIC_ENTRY_FILE,
  MOSAIC_ENTRY_FOLDER,
  MOSAIC_ENTRY_LINK,
  MOSAIC_ENTRY_STREAM, /* a pipe or a character device */
  MOSAIC_ENTRY_OTHER,
} MosaicEntryType;

/* What changes when a file does. The times are in nanoseconds since 1970. */
typedef struct {
  guint64 size, modified, changed;
} MosaicStamp;

typedef struct {
  MosaicEntryType type;
  MosaicStamp stamp;
  guint64 device, number; /* together they tell it from all others */
  int permissions;
} MosaicStatus;

gboolean mosaic_status_of(const char *path, MosaicStatus *status);
/* As that, but a link is not followed. */
gboolean mosaic_status_of_entry(const char *path, MosaicStatus *status);
gboolean mosaic_status_of_descriptor(int descriptor, MosaicStatus *status);
/* Fails as well if it may not be read. */
gboolean mosaic_status_of_readable(const char *path, MosaicStatus *status);

static inline gboolean mosaic_status_is_same(const MosaicStatus *status, const MosaicStatus *other) {
  return status->device == other->device && status->number == other->number;
}

/* Absolute, with links resolved. NULL unless it exists. */
char *mosaic_real_path(const char *path);
/* As that, or else `path` as it is. */
char *mosaic_real_path_or_same(const char *path);
/* Absolute, by its text alone. A relative one starts from `folder`, or from the working folder if that is NULL. */
char *mosaic_canonical_path(const char *path, const char *folder);

/* A random path in `folder`, for a file that is not yet whole. */
char *mosaic_hidden_name_in(const char *folder);

/* As open, with O_CREAT and O_EXCL for further flags. No other program inherits the descriptor, and the file can be
 * renamed or removed while it is open. Only O_WRONLY waits for a pipe's other end. */
int mosaic_open(const char *path, int flags, int permissions);

/* A file in `folder` that goes with its descriptor, even if the process is killed, unless mosaic_name_file keeps it.
 * Not every system and disk has them. */
int mosaic_open_unnamed(const char *folder);
/* `path` must be free. */
gboolean mosaic_name_file(int descriptor, const char *path);
/* A file in the temporary folder that goes with its descriptor. */
int mosaic_open_scratch(void);
/* One that stays in memory, as far as the system can promise that. */
int mosaic_open_in_memory(void);

/* A path by which other programs, too, reach what is open; NULL where the system has none. */
char *mosaic_descriptor_path(int descriptor);
/* What libtiff takes for a descriptor. */
int mosaic_descriptor_for_tiff(int descriptor);

/* As pread and pwrite. */
gssize mosaic_read_at(int descriptor, void *bytes, gsize length, guint64 offset);
gssize mosaic_write_at(int descriptor, const void *bytes, gsize length, guint64 offset);

void mosaic_set_permissions(int descriptor, int permissions);
/* Has the disk start on what was written, and does not wait for it. */
void mosaic_start_flush(int descriptor);
gboolean mosaic_flush(int descriptor);
gboolean mosaic_means_disk_full(int cause);
/* In bytes; 0 if it cannot be told. */
guint64 mosaic_room_for_scratch(void);

/* Locks a file that is open for writing, without keeping anyone from reading it. EBUSY: another has the lock. */
gboolean mosaic_lock_descriptor(int descriptor);
void mosaic_unlock_descriptor(int descriptor);

/* Whether a file that is there may be saved over. */
gboolean mosaic_may_replace(const char *path);
/* Renames a file or a folder. A file replaces another, even one that is open. */
gboolean mosaic_rename(const char *from, const char *to);
/* Swaps two folders in one step. Not every system and disk can. */
gboolean mosaic_exchange_folders(const char *one, const char *other);
/* Whether it is gone. It follows no link, and enters no other disk. */
gboolean mosaic_remove_tree(const char *path);

/* Adds the names in a folder, with "." and "..", in any order. */
gboolean mosaic_read_folder(const char *path, GPtrArray *names);
