#include "cli/shape-commands.h"

#include <math.h>

static gboolean has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

/* Rounded down, so that 100% means no gap at all. */
static char *coverage_text(const MosaicShape *shape) {
  int tenths = (int)floor(1000 * mosaic_shape_coverage(shape));
  return g_strdup_printf("%d.%d%%", tenths / 10, tenths % 10);
}

static gboolean list(const CliArguments *arguments, MosaicTask *task, GError **error) {
  cli_print("shape\tcoverage\n");
  for (const char *const *name = mosaic_shape_names(); *name; name++) {
    g_autoptr(MosaicShape) shape = mosaic_shape_open(*name, error);
    if (!shape)
      return FALSE;
    g_autofree char *coverage = coverage_text(shape);
    cli_print("%s\t%s\n", *name, coverage);
  }
  return TRUE;
}

static gboolean info(const CliArguments *arguments, MosaicTask *task, GError **error) {
  g_autoptr(MosaicShape) shape = mosaic_shape_open(cli_operands(arguments)[0], error);
  if (!shape)
    return FALSE;
  g_autofree char *name = mosaic_table_field(mosaic_shape_name(shape)), *coverage = coverage_text(shape);
  cli_print("name\t%s\nsize\t%d\n", name, mosaic_shape_mask(shape)->width);
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++)
    if (field->is_flip)
      cli_print("%s\t%s\n", field->name, mosaic_shape_get(shape, field) ? "yes" : "no");
    else
      cli_print("%s\t%d\n", field->name, mosaic_shape_get(shape, field));
  cli_print("pixels-on\t%d\ncoverage\t%s\n", mosaic_shape_area(shape), coverage);
  return TRUE;
}

static const char *output_of(const CliArguments *arguments, GError **error) {
  const char *output = cli_value(arguments, "output");
  if (!output)
    mosaic_fail(error, MOSAIC_ERROR_USAGE, _("No output is named. Add -o FILE.mcs."));
  return output && mosaic_check_output(output, NULL, cli_operands(arguments), error) ? output : NULL;
}

static gboolean refuse_suffix(const char *output, const char *suffixes, GError **error) {
  g_autofree char *shown = mosaic_printable(output);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Cannot write this as “%s”. End the name in %s."), shown, suffixes);
}

static char *name_from_path(const char *path) {
  char *name = g_filename_display_basename(path), *dot = strrchr(name, '.');
  if (dot && dot > name)
    *dot = '\0';
  return name;
}

static MosaicPicture *load_levels(const char *path, gboolean inverted, MosaicTask *task, GError **error) {
  g_autoptr(MosaicPicture) picture = mosaic_picture_load(path, task, error);
  MosaicPicture *levels = picture ? mosaic_shape_levels(picture) : NULL;
  for (gsize i = 0; levels && inverted && i < mosaic_picture_bytes(levels); i++)
    levels->pixels[i] = 255 - levels->pixels[i];
  return levels;
}

static const MosaicShapeField *field_named(const char *name) {
  const MosaicShapeField *field = mosaic_shape_fields();
  while (!g_str_equal(field->name, name))
    field++;
  return field;
}

static void follow_unless_given(const CliArguments *arguments, MosaicShape *shape, const char *name,
                                const char *leader) {
  if (!cli_given(arguments, name))
    mosaic_shape_set(shape, field_named(name), mosaic_shape_get(shape, field_named(leader)));
}

static gboolean read_fields(const CliArguments *arguments, MosaicShape *shape, GError **error) {
  const int most = MOSAIC_MAX_MASK_SIDE * MOSAIC_MAX_SHAPE_SPREAD;
  for (const MosaicShapeField *field = mosaic_shape_fields(); field->name; field++) {
    int value = field->is_flip ? cli_given(arguments, field->name) : mosaic_shape_get(shape, field);
    if (!field->is_flip && !cli_integer(arguments, field->name, -most, most, &value, error))
      return FALSE;
    mosaic_shape_set(shape, field, value);
  }
  follow_unless_given(arguments, shape, "alternate-row-spacing", "row-spacing");
  follow_unless_given(arguments, shape, "alternate-column-spacing", "column-spacing");
  return TRUE;
}

static gboolean import(const CliArguments *arguments, MosaicTask *task, GError **error) {
  const char *path = cli_operands(arguments)[0], *output = output_of(arguments, error);
  if (!output || !(has_suffix(output, ".mcs") || refuse_suffix(output, ".mcs", error)))
    return FALSE;
  g_autoptr(MosaicPicture) picture = load_levels(path, cli_given(arguments, "invert"), task, error);
  if (!picture)
    return FALSE;
  g_autofree char *name =
      cli_given(arguments, "name") ? g_strdup(cli_value(arguments, "name")) : name_from_path(output);
  g_autoptr(MosaicShape) shape = mosaic_shape_from_picture(name, picture);
  if (mosaic_shape_mask(shape)->width < MAX(picture->width, picture->height))
    mosaic_task_notify(task, MOSAIC_NOTICE_WARNING,
                       _("The mask is reduced to %d pixels a side. Spacings and offsets count in those pixels."),
                       mosaic_shape_mask(shape)->width);
  if (!read_fields(arguments, shape, error))
    return FALSE;
  if (!mosaic_shape_check(shape, error)) {
    g_autofree char *shown = mosaic_printable(path);
    g_prefix_error(error, _("Cannot use “%s” as a shape. "), shown);
    return FALSE;
  }
  return mosaic_shape_save(shape, output, error);
}

static gboolean export(const CliArguments *arguments, MosaicTask *task, GError **error) {
  enum { TILING_WIDTH = 960, TILING_HEIGHT = 640, TILING_CELL = 160 };
  const char *output = output_of(arguments, error);
  g_autoptr(MosaicShape) shape = output ? mosaic_shape_open(cli_operands(arguments)[0], error) : NULL;
  if (!shape)
    return FALSE;
  gboolean tiling = cli_given(arguments, "tiling");
  if (has_suffix(output, ".mcs") && !tiling)
    return mosaic_shape_save(shape, output, error);
  if (!has_suffix(output, ".png"))
    return refuse_suffix(output, tiling ? ".png" : _(".mcs or .png"), error);
  g_autoptr(MosaicPicture) picture = tiling ? mosaic_shape_preview(shape, TILING_WIDTH, TILING_HEIGHT, TILING_CELL)
                                            : mosaic_picture_ref(mosaic_shape_mask(shape));
  g_autoptr(GBytes) png = mosaic_png_encode(picture);
  return mosaic_save_bytes(output, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

const CliCommand cli_shape_list_command = {
    .name = "shape list",
    .summary = N_("List the built-in shapes, and how much of the picture each covers."),
    .run = list,
};

const CliCommand cli_shape_info_command = {
    .name = "shape info",
    .operands = "NAME|FILE.mcs",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Show a shape’s size, spacings, offsets and flips."),
    .examples = "mosaic shape info hexagon",
    .run = info,
};

static const CliOption import_options[] = {
    {"output", "FILE.mcs", N_("The shape file to write."), .letter = 'o'},
    {"name", .placeholder = "NAME", N_("The shape’s name. Default: that of the shape file.")},
    {"invert", .help = N_("Take what is dark or transparent as the shape, not what is light or opaque.")},
    {"column-spacing", .placeholder = "PX",
     N_("From one column to the next, in the mask’s pixels. Default: its width.")},
    {"row-spacing", .placeholder = "PX", N_("From one row to the next. Default: the mask’s height.")},
    {"alternate-column-spacing", .placeholder = "PX",
     N_("From an even column to the next. Default: the column spacing.")},
    {"alternate-row-spacing", .placeholder = "PX", N_("From an even row to the next. Default: the row spacing.")},
    {"odd-row-offset", .placeholder = "PX", N_("How far odd rows move to the right.")},
    {"odd-column-offset", .placeholder = "PX", N_("How far odd columns move down.")},
    {"odd-column-flip-horizontal", .help = N_("Mirror the mask left to right in odd columns.")},
    {"odd-column-flip-vertical", .help = N_("Mirror the mask top to bottom in odd columns.")},
    {"odd-row-flip-horizontal", .help = N_("Mirror the mask left to right in odd rows.")},
    {"odd-row-flip-vertical", .help = N_("Mirror the mask top to bottom in odd rows.")},
    {0},
};

const CliCommand cli_shape_import_command = {
    .name = "shape import",
    .operands = "PICTURE -o FILE.mcs",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Make a shape from a mask picture."),
    .examples = "mosaic shape import heart.png -o heart.mcs --row-spacing 400 --odd-row-offset 256",
    .options = import_options,
    .run = import,
};

static const CliOption export_options[] = {
    {"output", "FILE", N_("A .mcs file for the whole shape, or a .png file for its mask."), .letter = 'o'},
    {"tiling", .help = N_("Draw how the shape repeats, with overlaps in red and gaps transparent.")},
    {0},
};

const CliCommand cli_shape_export_command = {
    .name = "shape export",
    .operands = "NAME|FILE.mcs -o FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Save a shape as a shape file or as a picture."),
    .examples = "mosaic shape export puzzle -o puzzle.mcs\nmosaic shape export heart.mcs --tiling -o hearts.png",
    .options = export_options,
    .run = export,
};
