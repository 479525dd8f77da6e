#include "describe/describe.h"

/* As a cell of a table. */
static void add_cell(GString *text, const char *plain, gboolean is_code) {
  g_autoptr(GString) cell = g_string_new(plain);
  g_string_replace(cell, "|", "\\|", 0);
  g_string_append_printf(text, is_code && *plain ? " `%s` |" : " %s |", cell->str);
}

static char *describe_values(const CliFlag *flag) {
  g_autofree char *description = cli_flag_describe(flag);
  GString *text = g_string_new(description);
  if (flag->option.repeats)
    g_string_append(text, " It may be repeated.");
  if (flag->setting == MOSAIC_SETTING_COUNT)
    return g_string_free(text, FALSE);
  const MosaicSetting *setting = mosaic_setting(flag->setting);
  for (MosaicStyleId style = 0; style < MOSAIC_STYLE_COUNT; style++) {
    const char *own = mosaic_style_default(style, flag->setting);
    if (!own || g_strcmp0(own, setting->standard) == 0)
      continue;
    if (style == MOSAIC_STYLE_CLASSIC)
      g_string_append_printf(text, " With `--classic`: %s.", own);
    else
      g_string_append_printf(text, " In `%s`: %s.", mosaic_setting(MOSAIC_SETTING_STYLE)->choices[style].name, own);
  }
  g_autofree char *least = mosaic_number_format(setting->minimum), *most = mosaic_number_format(setting->maximum);
  if (setting->placeholder && setting->maximum > 0)
    g_string_append_printf(text, " From %s to %s.", least, most);
  return g_string_free(text, FALSE);
}

static void add_flag(GString *text, const CliFlag *flag) {
  g_autofree char *term = cli_flag_term(flag), *description = describe_values(flag);
  g_string_append_c(text, '|');
  add_cell(text, term, TRUE);
  add_cell(text, description, FALSE);
  g_string_append_c(text, '\n');
}

/* A flag whose help is in `told` is only named. */
static void add_command(GString *text, const CliCommand *command, GHashTable *told) {
  g_autofree char *usage = g_strjoin(" ", "mosaic", command->name, command->operands, NULL);
  g_string_append_printf(text, "\n## mosaic %s\n\n    %s\n\n%s\n", command->name, g_strchomp(usage), command->summary);
  g_autoptr(GArray) flags = cli_command_flags(command);
  g_autoptr(GString) shared = g_string_new(NULL);
  const char *heading = NULL;
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    if (!g_hash_table_add(told, (gpointer)flag->option.help)) {
      g_string_append_printf(shared, "%s`--%s`", shared->len ? ", " : "", flag->option.name);
      continue;
    }
    const char *own = cli_command_has_groups(command) ? mosaic_group_label(flag->option.group) : "Option";
    if (g_strcmp0(own, heading) != 0)
      g_string_append_printf(text, "\n| %s | |\n|---|---|\n", heading = own);
    add_flag(text, flag);
  }
  if (shared->len > 0)
    g_string_append_printf(text, "\nAs above: %s.\n", shared->str);
  g_auto(GStrv) examples = g_strsplit(command->examples ? command->examples : "", "\n", -1);
  for (int i = 0; examples[i] && *examples[i]; i++)
    g_string_append_printf(text, "%s    %s\n", i ? "" : "\n", examples[i]);
}

void describe_for_manual(GString *text) {
  g_string_append(
      text,
      "<!-- Written by `ninja -C build update-options`, from the tables of settings and commands. -->\n"
      "# Commands and options\n\n"
      "- Exit status: 0 done, 1 failed, 2 wrong usage, 130 interrupted. Messages go to the standard error, and tables "
      "to the standard output.\n"
      "- Values are read alike in every locale and in any case: `30%`, `12,5`, `CIEDE2000`, `'#FFF'`, `'60 x 90 CM'`, "
      "`61x91,4cm`. `color` may stand for `colour`. A number such as `1,000` is ambiguous, and is refused; so is "
      "`1.000` where it could be a thousand.\n"
      "- Flags that conflict are an error: `--columns` with `--cell-size`; any two of `--tile-pixels`, `--width` and "
      "`--print`; `--device` with a backend that has no GPU. A flag that the others leave with no effect gets a "
      "warning.\n"
      "- `--detail` without `--metric` selects `cie76`, since `eye` chooses its own detail. With `--classic` and no "
      "size, the mosaic is as large as the main picture.\n"
      "- [Projects](projects.md) explains how cells and photos are named.\n");
  g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
  for (const CliCommand *const *command = cli_commands(); *command; command++)
    add_command(text, *command, told);
}
