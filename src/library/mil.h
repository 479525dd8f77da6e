/* The `.mil` file: Mosaic Magnifique's photos, and our additions after them. docs/libraries.md gives the layout. */
#pragma once

#include "library/library.h"
#include "library/record.h"

#define MOSAIC_MIL_MAGIC 0xADBE2480U
#define MOSAIC_MIL_VERSION 6
#define MOSAIC_MIL_HEADER_BYTES 16

/* Our additions start with a locator, and end with it again, so that it can be found without reading the photos. */
#define MOSAIC_ADDITIONS_MAGIC "MOSAIC+\n"
#define MOSAIC_LOCATOR_BYTES 32

/* Fills an empty library, and gives it the file's side and crop mode. */
gboolean mosaic_mil_read(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error);

/* A name for the content of a `.mil`, from its locator. */
char *mosaic_mil_edition(guint64 index_offset, guint32 index_checksum);

/* The rest reads only the squares and their names. */

typedef struct {
  guint64 offset;
  guint32 length;
  char *name;
  gboolean has_checksum;
  guint32 checksum;
  MosaicPart mask; /* of a cut-out; it borrows the file */
} MosaicMilEntry;

typedef struct {
  MosaicStore *store;
  guint32 side, count;
  gboolean is_raw; /* its pictures are raw ones */
  GArray *entries; /* of MosaicMilEntry */
  guint64 end;     /* of the last entry */
} MosaicMil;

/* Reads the header. */
gboolean mosaic_mil_open(MosaicMil *mil, const char *path, GError **error);
/* Finds the photos. When it fails, those before the fault are in `entries`. */
gboolean mosaic_mil_walk(MosaicMil *mil, MosaicTask *task, GError **error);
/* Finds them, with their checksums, from our index instead. FALSE if there is none that is whole. */
gboolean mosaic_mil_list_from_index(MosaicMil *mil);
void mosaic_mil_clear(MosaicMil *mil);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicMil, mosaic_mil_clear)

/* An entry's picture and its bytes; NULL if it is damaged. */
MosaicPicture *mosaic_mil_picture(const MosaicMil *mil, const MosaicMilEntry *entry, GBytes **bytes);

/* Each sets the error and returns FALSE. */
gboolean mosaic_mil_fail_as_damaged(const MosaicMil *mil, GError **error);
gboolean mosaic_mil_fail_as_cut_short(const MosaicMil *mil, GError **error);
gboolean mosaic_mil_fail_as_unknown(const MosaicMil *mil, guint32 version, GError **error);
