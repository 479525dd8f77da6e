/* The commands that write a library. */
#include "cli/library.h"

/* Gives the library to save in place of this one. */
typedef MosaicLibrary *(*Change)(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task,
                                 GError **error);

static gboolean save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error) {
  if (!library)
    return FALSE;
  g_autoptr(MosaicLibrary) whole =
      mosaic_can_find_heads() ? mosaic_library_with_heads(library, task, error) : mosaic_library_ref(library);
  if (!whole || !mosaic_library_save(whole, path, task, error))
    return FALSE;
  g_autofree char *name = mosaic_printable(path);
  int count = mosaic_library_count(library);
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO, NGETTEXT("“%s” holds %d photo.", "“%s” holds %d photos.", count), name,
                     count);
  return TRUE;
}

static gboolean change_in_place(Change change, const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *path = cli_operands(arguments)[0];
  g_autoptr(MosaicLock) lock = mosaic_lock_file(path, task, error);
  g_autoptr(MosaicLibrary) library = lock ? mosaic_library_open_file(path, task, error) : NULL;
  if (!library || !mosaic_check_writable(path, error))
    return FALSE;
  g_autoptr(MosaicLibrary) changed = change(library, arguments, task, error);
  return save(changed, path, task, error);
}

/* Changes what was given as flags, and leaves the rest. */
static gboolean read_options(const CliArguments *arguments, MosaicLibraryOptions *options, GError **error) {
  MosaicValue crop = {.number = options->crop};
  if (cli_given(arguments, "crop") &&
      !mosaic_value_parse(mosaic_setting(MOSAIC_SETTING_CROP), cli_value(arguments, "crop"), &crop, error))
    return FALSE;
  options->crop = (MosaicCropMode)crop.number;
  options->keep_copies = cli_given(arguments, "keep-copies");
  return cli_integer(arguments, "size", 1, MOSAIC_MAX_LIBRARY_SIDE, &options->side, error);
}

static gboolean asks_for_style(const CliArguments *arguments) {
  return cli_given(arguments, "size") || cli_given(arguments, "crop");
}

static MosaicLibrary *restyle(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task, GError **error) {
  MosaicLibraryOptions options = mosaic_library_options(library);
  if (!asks_for_style(arguments))
    return mosaic_library_ref(library);
  return read_options(arguments, &options, error)
             ? mosaic_library_restyle(library, options.side, options.crop, task, error)
             : NULL;
}

static gboolean run_build(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *output = cli_value(arguments, "output");
  if (!output)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Name the library to write: add -o LIB.mil."));
  MosaicLibraryOptions options = {.crop = MOSAIC_CROP_CENTRE, .is_quick = cli_given(arguments, "quick")};
  if (!read_options(arguments, &options, error) || !mosaic_check_output(output, ".mil", cli_operands(arguments), error))
    return FALSE;
  g_autoptr(MosaicLibrary) found = mosaic_library_open(cli_operands(arguments), &options, task, error);
  if (!found)
    return FALSE;
  cli_report_skipped(arguments, found, task);
  g_autoptr(MosaicLibrary) chosen = cli_choose_photos(arguments, found, 0, task, error);
  /* Photos that come from a .mil are still as that had them. */
  g_autoptr(MosaicLibrary) library = chosen ? restyle(chosen, arguments, task, error) : NULL;
  g_autoptr(MosaicLock) lock = library ? mosaic_lock_file(output, task, error) : NULL;
  if (!lock)
    return FALSE;
  /* Building again is also the way out of a damaged library. */
  g_autoptr(MosaicLibrary) earlier =
      mosaic_mil_has_additions(output) ? mosaic_library_open_file(output, task, NULL) : NULL;
  g_autoptr(MosaicLibrary) cropped =
      earlier ? mosaic_library_with_crops_of(library, earlier, task, error) : mosaic_library_ref(library);
  return save(cropped, output, task, error);
}

static MosaicLibrary *add(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(MosaicLibrary) counting = mosaic_library_keeping_copies(library, cli_given(arguments, "keep-copies"));
  g_autoptr(MosaicLibrary) larger = mosaic_library_add(counting, cli_operands(arguments) + 1, task, error);
  if (!larger)
    return NULL;
  cli_report_skipped(arguments, larger, task);
  return cli_choose_photos(arguments, larger, mosaic_library_count(library), task, error);
}

static gboolean run_add(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return change_in_place(add, arguments, task, error);
}

static MosaicLibrary *drop(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task, GError **error) {
  if (cli_given(arguments, "all"))
    return mosaic_library_clear(library);
  g_autoptr(GArray) photos = g_array_new(FALSE, FALSE, sizeof(int));
  for (const char *const *text = cli_operands(arguments) + 1; *text; text++) {
    int photo = mosaic_library_find(library, *text, error);
    if (photo < 0)
      return NULL;
    g_array_append_val(photos, photo);
  }
  for (int photo = 0; cli_given(arguments, "duplicates") && photo < mosaic_library_count(library); photo++)
    if (mosaic_library_photo(library, photo)->group != photo)
      g_array_append_val(photos, photo);
  return mosaic_library_remove(library, (const int *)photos->data, (int)photos->len, error);
}

static gboolean run_remove(const CliArguments *arguments, MosaicTask *task, GError **error) {
  gboolean names_some = cli_operands(arguments)[1] || cli_given(arguments, "duplicates");
  if (names_some == cli_given(arguments, "all"))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("Say what to remove: either --all, or photos by number or name, or --duplicates."));
  return change_in_place(drop, arguments, task, error);
}

static gboolean run_set(const CliArguments *arguments, MosaicTask *task, GError **error) {
  if (!asks_for_style(arguments))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Say what to change: give --size, --crop or both."));
  return change_in_place(restyle, arguments, task, error);
}

gboolean cli_square_parse(const char *text, const MosaicPhoto *photo, MosaicArea *area, GError **error) {
  g_auto(GStrv) fields = g_strsplit(text, ",", -1);
  guint64 values[3] = {0};
  gboolean valid = g_strv_length(fields) == G_N_ELEMENTS(values);
  for (gsize i = 0; valid && i < G_N_ELEMENTS(values); i++)
    valid = g_ascii_string_to_unsigned(g_strstrip(fields[i]), 10, 0, G_MAXINT, &values[i], NULL);
  double left = values[0], top = values[1], side = values[2];
  *area = (MosaicArea){left / photo->width, top / photo->height, side / photo->width, side / photo->height};
  g_autofree char *shown = mosaic_printable(text);
  return (side > 0 && left + side <= photo->width && top + side <= photo->height) ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("“%s” is not a square inside this photo of %d × %d pixels. Write X,Y,SIDE in pixels, such as "
                       "0,0,%d, or “auto”."),
                     shown, photo->width, photo->height, MIN(photo->width, photo->height));
}

static MosaicLibrary *crop(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *square = cli_operands(arguments)[2];
  gboolean by_hand = g_ascii_strcasecmp(square, "auto") != 0;
  int photo = mosaic_library_find(library, cli_operands(arguments)[1], error);
  MosaicArea area;
  if (photo < 0 || (by_hand && !cli_square_parse(square, mosaic_library_photo(library, photo), &area, error)))
    return NULL;
  return mosaic_library_crop(library, photo, by_hand ? &area : NULL, task, error);
}

static gboolean run_crop(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return change_in_place(crop, arguments, task, error);
}

static MosaicLibrary *locate(MosaicLibrary *library, const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *const *folders = cli_operands(arguments) + 1;
  int found = 0, count = mosaic_library_count(library);
  g_autoptr(MosaicLibrary) located = mosaic_library_locate(library, folders, &found, task, error);
  if (!located)
    return NULL;
  g_autofree char *joined = g_strjoinv("”, “", (char **)folders), *names = mosaic_printable(joined);
  if (found == 0) {
    mosaic_fail(error, MOSAIC_ERROR_INPUT,
                _("None of the library’s originals is in “%s”. Name the folder that holds them."), names);
    return NULL;
  }
  mosaic_task_notify(task, MOSAIC_NOTICE_INFO,
                     NGETTEXT("Found %d of %d original in “%s”.", "Found %d of %d originals in “%s”.", count), found,
                     count, names);
  return g_steal_pointer(&located);
}

static gboolean run_locate(const CliArguments *arguments, MosaicTask *task, GError **error) {
  return change_in_place(locate, arguments, task, error);
}

const CliCommand cli_library_build = {
    .name = "library build",
    .operands = "PATH… -o LIB.mil",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("Make a library from folders, photos, archives, videos and other libraries."),
    .examples = "mosaic library build ~/Pictures -o photos.mil\n"
                "mosaic library build wedding/ party/ -o people.mil --crop face",
    .options =
        (const CliOption[]){
            {"output", "FILE.mil", N_("The library to write."), .letter = 'o'},
            {"size", "PX", N_("The side of the square that is kept of each photo. Default: 256."), .letter = 0},
            {"crop", "MODE", N_("Which part of each photo is kept: centre (the default), attention, entropy or face."),
             .letter = 0},
            {"quick", NULL, N_("Prepare HEIC photos from their thumbnails, as the album style does. It is far faster."),
             .letter = 0},
            CLI_EXCLUDE_OPTION,
            CLI_KEEP_COPIES_OPTION,
            CLI_LIST_SKIPPED_OPTION,
            {0},
        },
    .takes_setting = mosaic_setting_chooses_photos,
    .run = run_build,
};

const CliCommand cli_library_add = {
    .name = "library add",
    .operands = "LIB.mil PATH…",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("Add folders, photos, archives, videos and other libraries to a library."),
    .examples = "mosaic library add photos.mil holiday/ cat.heic",
    .options = (const CliOption[]){CLI_EXCLUDE_OPTION, CLI_KEEP_COPIES_OPTION, CLI_LIST_SKIPPED_OPTION, {0}},
    .takes_setting = mosaic_setting_chooses_photos,
    .run = run_add,
};

const CliCommand cli_library_remove = {
    .name = "library remove",
    .operands = "LIB.mil [PHOTO…]",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("Take photos out of a library, by number, name or path. The originals stay."),
    .examples = "mosaic library remove photos.mil 17 blurred.jpg",
    .options =
        (const CliOption[]){
            {"duplicates", NULL, N_("Remove all but the first of each group of near-duplicates."), .letter = 0},
            {"all", NULL, N_("Remove every photo."), .letter = 0},
            {0},
        },
    .run = run_remove,
};

const CliCommand cli_library_set = {
    .name = "library set",
    .operands = "LIB.mil",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Change the size or the crop of a library’s photos. Crops made by hand stay."),
    .examples = "mosaic library set photos.mil --size 512 --crop attention",
    .options =
        (const CliOption[]){
            {"size", "PX", N_("The side of the square that is kept of each photo."), .letter = 0},
            {"crop", "MODE", N_("Which part of each photo is kept: centre, attention, entropy or face."), .letter = 0},
            {0},
        },
    .run = run_set,
};

const CliCommand cli_library_crop = {
    .name = "library crop",
    .operands = "LIB.mil PHOTO X,Y,SIDE|auto",
    .min_operands = 3,
    .max_operands = 3,
    .summary = N_("Crop one photo by hand, in pixels from the top left of the upright original."),
    .examples = "mosaic library crop photos.mil cat.jpg 400,120,1800\n"
                "mosaic library crop photos.mil cat.jpg auto",
    .run = run_crop,
};

const CliCommand cli_library_locate = {
    .name = "library locate",
    .operands = "LIB.mil FOLDER…",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .summary = N_("Show a library where its originals are, after they have moved or on another computer."),
    .examples = "mosaic library locate photos.mil /media/backup/Pictures",
    .run = run_locate,
};
