#include "describe/describe.h"

/* `plain` as a line of roff, after `request`. */
static void add_line(GString *text, const char *request, const char *plain) {
  g_string_append_printf(text, "%s\\&", request);
  for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (letter == '-')
      g_string_append(text, "\\-");
    else if (letter > '~' || strchr("\\\"'~", (int)letter))
      g_string_append_printf(text, letter > '~' ? "\\[u%04X]" : "\\N'%u'", letter);
    else
      g_string_append_c(text, (char)letter);
  }
  g_string_append_c(text, '\n');
}

static void add_flag(GString *text, const CliFlag *flag) {
  g_autofree char *term = cli_flag_term(flag), *description = cli_flag_describe(flag);
  add_line(text, ".TP\n.B ", term);
  add_line(text, "", description);
}

static void add_command(GString *text, const CliCommand *command) {
  g_autofree char *usage = g_strjoin(" ", "mosaic", command->name, command->operands, NULL);
  add_line(text, ".SS ", g_strchomp(usage));
  add_line(text, "", command->summary);

  g_autoptr(GArray) flags = cli_command_flags(command);
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    if (cli_command_has_groups(command) && (i == 0 || flag->option.group != flag[-1].option.group))
      add_line(text, ".PP\n.I ", mosaic_group_label(flag->option.group));
    add_flag(text, flag);
  }
}

static void add_examples(GString *text, const char *examples) {
  g_auto(GStrv) lines = g_strsplit(examples ? examples : "", "\n", -1);
  for (int i = 0; lines[i] && *lines[i]; i++)
    add_line(text, ".IP $ 2\n", lines[i]);
}

void describe_for_man(GString *text) {
  g_string_append(text, ".TH MOSAIC 1 \"\" \"Mosaic " MOSAIC_VERSION "\"\n"
                        ".nh\n"
                        ".ad l\n"
                        ".SH NAME\n"
                        "mosaic \\- turn a folder of photos into a photomosaic\n"
                        ".SH SYNOPSIS\n"
                        ".B mosaic\n"
                        ".I COMMAND\n"
                        ".RI [ ARGUMENT ...]\n"
                        ".SH DESCRIPTION\n"
                        "Divides a main picture into cells and fills each with the photo that suits it best.\n"
                        "The same inputs and settings give the same bytes on every processor and GPU.\n"
                        ".SH COMMANDS\n");
  for (const CliCommand *const *command = cli_commands(); *command; command++)
    add_command(text, *command);
  g_string_append(text, ".SH EXIT STATUS\n"
                        "0 done; 1 failed; 2 wrong usage; 130 interrupted.\n"
                        ".SH ENVIRONMENT\n"
                        ".TP\n"
                        ".B MOSAIC_CACHE_LIMIT\n"
                        "The most that the cache may hold, in megabytes.\n"
                        ".TP\n"
                        ".B MOSAIC_CPU\n"
                        "The widest instruction set to use: portable, neon, avx2 or avx512.\n"
                        ".SH FILES\n"
                        ".TP\n"
                        ".I ~/.cache/mosaic\n"
                        "The prepared photos of folders; under XDG_CACHE_HOME if that is set. It is safe to delete.\n"
                        ".SH EXAMPLES\n");
  for (const CliCommand *const *command = cli_commands(); *command; command++)
    add_examples(text, (*command)->examples);
  g_string_append(text, ".SH SEE ALSO\n"
                        ".BR mosaic\\-gui (1)\n");
}
