/* The commands that only read a library. */
#include "cli/library.h"

#include <math.h>

void cli_report_skipped(const CliArguments *arguments, const MosaicLibrary *library, MosaicTask *task) {
  const GArray *skips = mosaic_library_skipped(library);
  if (!cli_given(arguments, "list-skipped")) {
    if (skips->len > 0)
      mosaic_task_notify(task, MOSAIC_NOTICE_INFO, _("Add --list-skipped to see which."));
    return;
  }
  cli_print("skipped\tcause\n");
  for (guint i = 0; i < skips->len; i++) {
    const MosaicSkip *skip = &g_array_index(skips, MosaicSkip, i);
    g_autofree char *path = mosaic_table_field(skip->path);
    cli_print("%s\t%s\n", path, mosaic_skip_cause_text(skip->cause));
  }
}

/* A folder is prepared as `generate` would, so that both use one cache. */
static MosaicLibrary *open_library(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *const *paths = cli_operands(arguments);
  if (!paths[1] && mosaic_is_mil(paths[0]))
    return mosaic_library_open_file(paths[0], task, error);
  MosaicLibraryOptions options = mosaic_settings_library_options(cli_settings(arguments));
  options.keep_copies = cli_given(arguments, "keep-copies");
  return mosaic_library_open(paths, &options, task, error);
}

static void print_details(MosaicDetails details) {
  cli_print("\t");
  if (details.taken)
    cli_print("%04d-%02d-%02d", details.taken / 10000, details.taken / 100 % 100, details.taken % 100);
  cli_print("\t");
  if (details.has_rating)
    cli_print("%d", details.rating);
  cli_print("\t%s", details.is_screenshot ? "yes" : "no");
}

static gboolean run_list(const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) library = open_library(arguments, task, error);
  if (!library)
    return FALSE;
  gboolean with_details = cli_given(arguments, "details");
  cli_print("photo\tname\twidth\theight\tcrop\tby_hand\tgroup\tpath%s\n",
            with_details ? "\ttaken\trating\tscreenshot" : "");
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    g_autofree char *name = mosaic_table_field(photo->name);
    g_autofree char *path = mosaic_table_field(photo->path ? photo->path : "");
    cli_print("%d\t%s\t%d\t%d\t%ld,%ld,%ld\t%s\t%d\t%s", index, name, photo->width, photo->height,
              lrint(photo->crop.x * photo->width), lrint(photo->crop.y * photo->height),
              lrint(photo->crop.width * photo->width), photo->cropped_by_hand ? "yes" : "no", photo->group, path);
    if (with_details)
      print_details(photo->details);
    cli_print("\n");
  }
  return TRUE;
}

static void print_summary(const MosaicLibrary *library) {
  MosaicLibraryOptions options = mosaic_library_options(library);
  int count = mosaic_library_count(library), by_hand = 0, at_hand = 0;
  for (int index = 0; index < count; index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    by_hand += photo->cropped_by_hand;
    at_hand += mosaic_original_exists(photo->path);
  }
  cli_print(_("Photos: %d\nSize: %d px\nCrop: %s\nCropped by hand: %d\nOriginals found: %d\n"), count, options.side,
            mosaic_setting(MOSAIC_SETTING_CROP)->choices[options.crop].name, by_hand, at_hand);
}

static void print_groups(const MosaicLibrary *library) {
  g_autoptr(GPtrArray) groups = mosaic_library_groups(library);
  cli_print(_("Groups of near-duplicates: %u\n"), groups->len);
  for (guint i = 0; i < groups->len; i++) {
    const GArray *group = groups->pdata[i];
    for (guint member = 0; member < group->len; member++) {
      int photo = g_array_index(group, int, member);
      g_autofree char *name = mosaic_printable(mosaic_library_photo(library, photo)->name);
      cli_print("%s%s (%d)", member ? ", " : "  ", name, photo);
    }
    cli_print("\n");
  }
}

static void print_missing_colours(const GArray *colours) {
  cli_print("%s\n", colours->len ? _("Missing colours, the most needed first:") : _("Missing colours: none"));
  for (guint i = 0; i < colours->len; i++) {
    const MosaicMissingColour *colour = &g_array_index(colours, MosaicMissingColour, i);
    cli_print("  #%02X%02X%02X  ", colour->rgb[0], colour->rgb[1], colour->rgb[2]);
    /* Translators: the %s is a colour, such as "dark blue". */
    cli_print(NGETTEXT("%s: %d%% of the picture; %d photo comes close\n",
                       "%s: %d%% of the picture; %d photos come close\n", colour->photos),
              colour->name, (int)MAX(lrint(100 * colour->share), 1), colour->photos);
  }
}

static gboolean run_info(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *main_path = cli_value(arguments, "main");
  g_autoptr(MosaicPicture) picture = main_path ? mosaic_picture_load(main_path, task, error) : NULL;
  g_autoptr(MosaicLibrary) library = picture || !main_path ? open_library(arguments, task, error) : NULL;
  g_autoptr(GArray) colours = library && picture ? mosaic_library_missing_colours(library, picture, task, error) : NULL;
  if (!library || (picture && !colours))
    return FALSE;
  print_summary(library);
  print_groups(library);
  if (colours)
    print_missing_colours(colours);
  cli_report_skipped(arguments, library, task);
  return TRUE;
}

static gboolean run_extract(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *operand = cli_operands(arguments)[1], *option = cli_value(arguments, "output");
  if (!operand == !option)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Name one folder to save the photos in: add -o FOLDER."));
  const char *folder = option ? option : operand;
  int count;
  if (!mosaic_library_extract(cli_operands(arguments)[0], folder, &count, task, error))
    return FALSE;
  g_autofree char *name = mosaic_printable(folder);
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO, NGETTEXT("Saved %d photo in “%s”.", "Saved %d photos in “%s”.", count),
                     count, name);
  return TRUE;
}

const CliCommand cli_library_list = {
    .name = "library list",
    .operands = "LIB…",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("List the photos of a library or a folder, as tab-separated text."),
    .options =
        (const CliOption[]){
            {"details", NULL, N_("Add each photo’s date, its rating, and whether it is a screenshot."), .letter = 0},
            CLI_KEEP_COPIES_OPTION,
            {0}},
    .run = run_list,
};

const CliCommand cli_library_info = {
    .name = "library info",
    .operands = "LIB…",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("Describe a library or a folder: its near-duplicates, and the colours that it lacks."),
    .examples = "mosaic library info photos.mil --main portrait.jpg\n"
                "mosaic library info ~/Pictures --list-skipped",
    .options =
        (const CliOption[]){
            {"main", "FILE", N_("Name the colours that this picture needs and the library lacks."), .letter = 0},
            CLI_KEEP_COPIES_OPTION,
            CLI_LIST_SKIPPED_OPTION,
            {0},
        },
    .run = run_info,
};

const CliCommand cli_library_extract = {
    .name = "library extract",
    .operands = "LIB.mil [-o] FOLDER",
    .min_operands = 1,
    .max_operands = 2,
    .summary = N_("Save a library’s squares as picture files, even from a damaged library."),
    .examples = "mosaic library extract photos.mil -o squares",
    .options =
        (const CliOption[]){{"output", "FOLDER", N_("Where to save them. No file is replaced."), .letter = 'o'}, {0}},
    .run = run_extract,
};
