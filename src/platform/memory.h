/* How much memory there is, and memory for big arrays. */
#pragma once

#include <glib.h>

/* Not cleared, aligned to a cache line, and on huge pages where the system has them. Free it with g_aligned_free. */
gpointer mosaic_allocate_large(gsize bytes);

/* The machine's memory in bytes, or the limit of the process or its container if that is lower. */
guint64 mosaic_memory_limit(void);

/* What a cache or a buffer may take: `usual_bytes` with 4 GB of memory or more, and in proportion with less. */
gint64 mosaic_memory_budget(gint64 usual_bytes);

/* Under a limit on address space, makes threads reserve less of it. Call it before any thread starts. */
void mosaic_memory_prepare_threads(void);
