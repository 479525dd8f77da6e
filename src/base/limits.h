/* The stated limits. Input past one is refused before anything is allocated for it. */
#pragma once

#include "mosaic/base.h"

#define MOSAIC_MAX_ARCHIVE_MEMBERS 1000000
#define MOSAIC_MAX_ARCHIVE_NESTING 3
#define MOSAIC_MAX_MEMBER_BYTES 1000000000ULL
#define MOSAIC_MAX_UNPACKING 100 /* an archive's unpacked size over its own, unless one member could be as large */
#define MOSAIC_MAX_STILLS 5000   /* of one video */
#define MOSAIC_FARTHEST_CELL (1 << 28)          /* no column or row is beyond it */
#define MOSAIC_MAX_MATCHED_PIXELS (2048 * 2048) /* of one cell, after --detail */
#define MOSAIC_MAX_FACES 1000                   /* that are heeded in the main picture */
#define MOSAIC_MAX_FEATURES 100
#define MOSAIC_MAX_WEBP_PIXELS 205000000LL /* its blocks' headers, some 4.5 bits each, must fit in 512 KiB */
#define MOSAIC_MAX_PDF_PIXELS 10000000000LL
#define MOSAIC_MAX_PAGES 10000
#define MOSAIC_MAX_PROFILE_BYTES 16000000 /* what a JPEG can carry */
#define MOSAIC_MAX_PROJECT_BYTES (256 << 20)
#define MOSAIC_MAX_PROJECT_NESTING 32
#define MOSAIC_MAX_PROJECT_VALUES 7000000
