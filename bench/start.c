#include "start.h"

#include "library/decode.h"

int bench_start(int argc, char **argv, const GOptionEntry *entries,
                gboolean (*run)(BenchInputs inputs, GError **error)) {
  g_autoptr(GOptionContext) context = g_option_context_new("MAIN LIBRARY...");
  if (entries)
    g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 3) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return 2;
  }
  g_autoptr(GError) error = NULL;
  MosaicLibraryOptions options = {.keep_copies = TRUE};
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(argv[1], NULL, &error);
  g_autoptr(MosaicLibrary) library =
      picture ? mosaic_library_open((const char *const *)argv + 2, &options, NULL, &error) : NULL;
  if (library && run((BenchInputs){picture, library}, &error))
    return EXIT_SUCCESS;
  g_printerr("%s\n", error->message);
  return EXIT_FAILURE;
}

gboolean bench_is_chosen(char **chosen, const char *name) {
  return !chosen || g_strv_contains((const char *const *)chosen, name);
}
