/* Memory for big arrays. */
#pragma once

#include <glib.h>

/* Not cleared, aligned to a cache line, and on huge pages where the system has them. Free it with g_aligned_free. */
gpointer mosaic_allocate_large(gsize bytes);

/* The machine's memory in bytes, or the process's limit if that is lower. */
guint64 mosaic_memory_limit(void);
