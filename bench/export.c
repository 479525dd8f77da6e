/* mosaic-bench-export: times drawing and saving a mosaic in each format, with every photo decoded afresh. */
#include "export/export.h"
#include "library/decode.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
  const char *name;
  int columns;
  MosaicExportOptions options;
  gboolean only_on_request;
} Size;

#define AT_300_DPI(pixels) ((pixels)*MOSAIC_INCH / 300)

static const Size sizes[] = {
    {"screen", 96, {.width = 3072}, FALSE},
    {"print", 96, {.print = {900, 600, FALSE}}, FALSE},
    {"wall", 300, {.print = {AT_300_DPI(74000), AT_300_DPI(29500), FALSE}}, TRUE},
};
static const char *const formats[] = {"jpg", "png", "tif", "webp", "pdf", "html"};

static char **chosen_sizes, **chosen_formats;
static int threads;
static const GOptionEntry entries[] = {
    {"size", 0, 0, G_OPTION_ARG_STRING_ARRAY, &chosen_sizes, "screen, print or wall (gigabytes, in TMPDIR)", "NAME"},
    {"format", 0, 0, G_OPTION_ARG_STRING_ARRAY, &chosen_formats, "jpg, png, tif, webp, pdf or html", "SUFFIX"},
    {"threads", 0, 0, G_OPTION_ARG_INT, &threads, "All cores if not given", "N"},
    {0},
};

static guint64 removed_bytes;

static int count_and_remove(const char *path, const struct stat *status, int type, struct FTW *place) {
  removed_bytes += type == FTW_F ? status->st_size : 0;
  return remove(path);
}

static gboolean time_export(const MosaicScene *scene, const Size *size, const char *format, GError **error) {
  g_autofree char *folder = g_dir_make_tmp("mosaic-bench-XXXXXX", error);
  if (!folder)
    return FALSE;
  g_autofree char *path = g_strdup_printf("%s/out.%s", folder, format);
  g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(scene, NULL);
  MosaicExportSummary summary;
  gint64 start = g_get_monotonic_time();
  clock_t processor_start = clock();
  gboolean saved =
      mosaic_export_summarise(path, &size->options, scene->picture, scene->grid, &scene->look, &summary, error) &&
      mosaic_export(renderer, path, &size->options, &(MosaicTask){.threads = threads}, error);
  double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  double processor_seconds = (double)(clock() - processor_start) / CLOCKS_PER_SEC;
  nftw(folder, count_and_remove, 8, FTW_DEPTH | FTW_PHYS);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  if (saved)
    g_print("%-6s %5d x %-5d %-6s %8.3f %8.3f %9.0f %8.1f %8.1f\n", size->name, summary.width, summary.height, format,
            seconds, processor_seconds, (double)usage.ru_maxrss * 1024 / 1e6, (double)removed_bytes / 1e6,
            (double)summary.bytes / 1e6);
  return saved;
}

/* The cells take the photos in turn, so that all are decoded. */
static gboolean measure(char **paths, const Size *size, const char *format, GError **error) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(paths[0], NULL, error);
  g_autoptr(MosaicLibrary) library =
      picture ? mosaic_library_open((const char *const *)paths + 1, &(MosaicLibraryOptions){0}, NULL, error) : NULL;
  g_autoptr(MosaicGrid) grid =
      library ? mosaic_grid_new(picture, &(MosaicGridOptions){.columns = size->columns, .aspect = 1}, NULL, error)
              : NULL;
  if (!grid)
    return FALSE;
  g_autoptr(MosaicPlan) plan = mosaic_plan_new(mosaic_grid_cell_count(grid));
  for (int cell = 0; cell < plan->count; cell++) {
    int photo = cell % mosaic_library_count(library);
    plan->placements[cell] = (MosaicPlacement){.photo = photo, .crop = mosaic_library_photo(library, photo)->crop};
  }
  return time_export(&(MosaicScene){picture, library, grid, plan, .look = {.background = {0, 0, 0, 255}}}, size, format,
                     error);
}

/* Each has a process of its own, so that its peak memory is its own. */
static gboolean measure_apart(char **paths, const Size *size, const char *format) {
  pid_t child = fork();
  if (child == 0) {
    GError *error = NULL;
    if (!measure(paths, size, format, &error))
      g_printerr("%s\n", error->message);
    _exit(error ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static gboolean is_chosen(char **chosen, const char *name, gboolean by_default) {
  return chosen ? g_strv_contains((const char *const *)chosen, name) : by_default;
}

int main(int argc, char **argv) {
  g_autoptr(GOptionContext) context = g_option_context_new("MAIN LIBRARY...");
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 3) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return 2;
  }
  g_print("size   pixels        format  seconds    CPU s memory MB  file MB guess MB\n");
  for (const Size *size = sizes; size < sizes + G_N_ELEMENTS(sizes); size++)
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
      if (is_chosen(chosen_sizes, size->name, !size->only_on_request) && is_chosen(chosen_formats, formats[i], TRUE) &&
          !measure_apart(argv + 1, size, formats[i]))
        return EXIT_FAILURE;
  return EXIT_SUCCESS;
}
