#include "platform/memory.h"

gpointer mosaic_allocate_large(gsize bytes) {
  enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
  gsize alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE, blocks = bytes / alignment + 1;
  gpointer memory = g_aligned_alloc(blocks, alignment, alignment);
  if (alignment == HUGE_PAGE)
    mosaic_memory_prefer_huge_pages(memory, blocks * alignment);
  return memory;
}

gint64 mosaic_memory_budget(gint64 usual_bytes) {
  const double ample = 4e9;
  return (gint64)((double)usual_bytes * MIN((double)mosaic_memory_limit() / ample, 1));
}
