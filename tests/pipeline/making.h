/* A mosaic from settings as they are typed. */
#pragma once

#include "pipeline/workshop.h"

#include "mosaic.h"
#include "pipeline/result.h"

/* `settings` is like "style=natural columns=12". */
MosaicDocument *make_document(const char *main, const char *photos, const char *settings);

/* Both fail the test if there is no mosaic. */
MosaicResult *run_document(const MosaicDocument *document, MosaicTask *task);
MosaicResult *make_mosaic(const char *main, const char *photos, const char *settings, MosaicTask *task);

void assert_same_plans(const MosaicResult *result, const MosaicResult *other);

enum { SHAPED_PHOTO_COUNT = 80 };

/* Of each eight, the third and seventh are upright, the sixth is square and the rest are wide. */
void write_shaped_photos(const char *folder);
