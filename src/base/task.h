/* How long work reports its progress. */
#pragma once

#include "mosaic/base.h"

/* `stage` is translated text that outlives the task. */
void mosaic_task_begin(MosaicTask *task, const char *stage, gint64 total);
void mosaic_task_advance(MosaicTask *task, gint64 amount);

/* An error in the words of the task's caller. */
char *mosaic_task_word_error(const MosaicTask *task, const GError *error);
