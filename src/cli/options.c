#include "cli/options.h"

static const CliOption common_options[] = {
    {"quiet", NULL, N_("Show only warnings and errors."), 'q', .group = MOSAIC_GROUP_RUN},
    {"help", NULL, N_("Show this help."), 'h', .group = MOSAIC_GROUP_RUN},
    {0},
};

gboolean cli_command_has_groups(const CliCommand *command) {
  return command->takes_setting && command->takes_setting(MOSAIC_SETTING_DPI);
}

static void add_options(GArray *flags, const CliOption *options) {
  for (; options && options->name; options++)
    g_array_append_vals(flags, &(CliFlag){*options, MOSAIC_SETTING_COUNT}, 1);
}

static void add_settings(GArray *flags, const CliCommand *command) {
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    const MosaicSetting *setting = mosaic_setting(id);
    CliFlag flag = {{setting->name, setting->placeholder, setting->help, .repeats = setting->type == MOSAIC_TYPE_FOCUS,
                     .group = setting->group},
                    id};
    if (id == MOSAIC_SETTING_THREADS || (command->takes_setting && command->takes_setting(id)))
      g_array_append_val(flags, flag);
  }
}

static int compare_groups(gconstpointer flag, gconstpointer other) {
  return (int)((const CliFlag *)flag)->option.group - (int)((const CliFlag *)other)->option.group;
}

GArray *cli_command_flags(const CliCommand *command) {
  GArray *flags = g_array_new(FALSE, FALSE, sizeof(CliFlag));
  gboolean grouped = cli_command_has_groups(command);
  if (grouped)
    add_settings(flags, command);
  add_options(flags, command->options);
  if (!grouped)
    add_settings(flags, command);
  add_options(flags, common_options);
  if (grouped)
    g_array_sort(flags, compare_groups);
  return flags;
}

char *cli_flag_term(const CliFlag *flag) {
  GString *term = g_string_new(NULL);
  if (flag->option.letter)
    g_string_append_printf(term, "-%c, ", flag->option.letter);
  g_string_append_printf(term, "--%s", flag->option.name);
  if (flag->option.placeholder)
    g_string_append_printf(term, " %s", flag->option.placeholder);
  return g_string_free(term, FALSE);
}

char *cli_flag_describe(const CliFlag *flag) {
  GString *text = g_string_new(_(flag->option.help));
  if (flag->setting == MOSAIC_SETTING_COUNT)
    return g_string_free(text, FALSE);
  const MosaicSetting *setting = mosaic_setting(flag->setting);
  g_autofree char *choices = setting->choices                     ? mosaic_setting_list_choices(setting, ", ")
                             : setting->type == MOSAIC_TYPE_SHAPE ? g_strjoinv(", ", (GStrv)mosaic_shape_names())
                                                                  : NULL;
  if (choices)
    g_string_append_printf(g_string_append_c(text, ' '), _("Choices: %s."), choices);
  if (setting->standard && setting->placeholder)
    g_string_append_printf(g_string_append_c(text, ' '), _("Default: %s."), setting->standard);
  return g_string_free(text, FALSE);
}
