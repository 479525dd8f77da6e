/* How much memory there is, and memory for big arrays. */
#pragma once

#include <glib.h>

/* Not cleared, aligned to a cache line, and on huge pages where the system has them. Free it with g_aligned_free. */
gpointer mosaic_allocate_large(gsize bytes);

/* The machine's memory in bytes, or the limit of the process or its container if that is lower. */
guint64 mosaic_memory_limit(void);

/* What a cache or a buffer may take: `usual_bytes` with 4 GB of memory or more, and in proportion with less. */
gint64 mosaic_memory_budget(gint64 usual_bytes);

/* Huge pages save a fault every 4 kB on the first write, and many TLB misses after it. */
void mosaic_memory_prefer_huge_pages(gpointer memory, gsize bytes);

/* Returns freed memory to the system. */
void mosaic_memory_give_back(void);
