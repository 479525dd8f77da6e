/* An output of each format, and what lies in its folder. */
#pragma once

#include "export/scenes.h"

#include "config.h"

static const char *const names[] = {
    "out.jpg",  "out.png", "out.tif", "out.webp", "out.pdf",
#if MOSAIC_HAVE_PAGE
    "out.html",
#endif
};

static inline char *describe_beside(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  return describe_folder(folder);
}

static inline void assert_beside(const char *path, const char *expected) {
  g_autofree char *found = describe_beside(path);
  assert_string_equal(found, expected);
}
