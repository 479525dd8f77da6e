#include "base/i18n.h"

#include <locale.h>

/* The programs lie at most this many folders below the top of a build. */
#define BUILD_DEPTH 2

static char *catalogue_folder(void) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autoptr(GString) folder = g_string_new(NULL);
  if (program) {
    g_autofree char *beside = g_path_get_dirname(program);
    g_string_assign(folder, beside);
    for (int depth = 0; depth <= BUILD_DEPTH; depth++, g_string_append(folder, "/..")) {
      g_autofree char *marker = g_build_filename(folder->str, "meson-info", NULL);
      if (g_file_test(marker, G_FILE_TEST_IS_DIR))
        return g_build_filename(folder->str, "po", NULL);
    }
  }
  return g_strdup(MOSAIC_LOCALE_DIR);
}

void mosaic_i18n_init(void) {
  g_autofree char *folder = catalogue_folder();
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
