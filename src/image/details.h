/* Finding and keeping a photo's details. */
#pragma once

#include "formats/binary.h"
#include "mosaic/library.h"

#define MOSAIC_BEST_RATING 5

/* As `taken`, from text that starts with 2024:03:01 or 2024-03-01. 0 if that is no day. */
int mosaic_day_from_text(const char *text);
/* The same for a Unix time, in UTC. */
int mosaic_day_from_time(gint64 seconds);

/* They start with its TIFF header, or with the mark that a JPEG has before that. */
void mosaic_details_read_exif(MosaicDetails *details, const guint8 *bytes, gsize length);

/* Takes over what `newer` knows. Photo managers count days in UTC, so one that is only a day off corrects nothing. */
void mosaic_details_update(MosaicDetails *details, MosaicDetails newer);

/* Adds what a photo's name and size give away. */
void mosaic_details_guess(MosaicDetails *details, const char *name, int width, int height);

void mosaic_details_write(MosaicDetails details, GByteArray *bytes);
MosaicDetails mosaic_details_read(MosaicReader *reader);
