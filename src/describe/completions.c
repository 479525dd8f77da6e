/* Each script chooses by the words before the cursor, which it joins with a space after each. */
#include "describe/describe.h"

#include "cli/help.h"

/* How one shell is told each thing. */
typedef struct {
  const char *head, *tail;
  /* After exactly the words `typed`, offer these pairs of a word and its summary. */
  void (*offer_words)(GString *text, const char *typed, const GPtrArray *pairs);
  void (*offer_flags)(GString *text, const CliCommand *command, const GArray *flags);
} Shell;

static gboolean takes_file(const CliFlag *flag) {
  return g_regex_match_simple("FILE|PATH|FOLDER|PICTURE|^PHOTO", flag->option.placeholder, 0, 0);
}

/* With spaces between them; empty if the value is not one of a list. An option may borrow a setting's name. */
static char *list_values(const CliFlag *flag) {
  MosaicSettingId id = mosaic_setting_find(flag->option.name);
  const MosaicSetting *setting = id == MOSAIC_SETTING_COUNT ? NULL : mosaic_setting(id);
  if (setting && setting->type == MOSAIC_TYPE_SHAPE)
    return g_strjoinv(" ", (GStrv)mosaic_shape_names());
  return setting && setting->choices ? mosaic_setting_list_choices(setting, " ") : g_strdup("");
}

static void add_quoted(GString *text, const char *word) {
  g_autofree char *quoted = g_shell_quote(word);
  g_string_append_printf(text, " %s", quoted);
}

static void offer_bash_words(GString *text, const char *typed, const GPtrArray *pairs) {
  g_string_append_printf(text, "    '%s') files=; words='--help", typed);
  for (guint i = 0; i < pairs->len; i += 2)
    g_string_append_printf(text, " %s", (const char *)pairs->pdata[i]);
  g_string_append(text, "' ;;\n");
}

static void offer_bash_flags(GString *text, const CliCommand *command, const GArray *flags) {
  g_autoptr(GString) names = g_string_new(NULL);
  g_string_append_printf(text, "    '%s '*)\n      case $previous in\n", command->name);
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    g_string_append_printf(names, " --%s", flag->option.name);
    if (!flag->option.placeholder)
      continue;
    g_autofree char *values = list_values(flag);
    g_string_append_printf(text, "        --%s", flag->option.name);
    if (flag->option.letter)
      g_string_append_printf(text, " | -%c", flag->option.letter);
    g_string_append_printf(text, ") %swords='%s' ;;\n", takes_file(flag) ? "" : "files=; ", values);
  }
  g_string_append_printf(text, "        *) [[ $current == -* ]] && words='%s' ;;\n      esac ;;\n", names->str + 1);
}

static void offer_zsh_words(GString *text, const char *typed, const GPtrArray *pairs) {
  g_string_append_printf(text, "  '%s')\n    offers=(", typed);
  for (guint i = 0; i < pairs->len; i += 2) {
    g_autofree char *offer = g_strjoin(":", pairs->pdata[i], pairs->pdata[i + 1], NULL);
    add_quoted(text, offer);
  }
  g_string_append(text, " )\n    _describe command offers ;;\n");
}

static void add_zsh_flag(GString *text, const CliFlag *flag, const char *spelling) {
  g_autoptr(GString) help = g_string_new(flag->option.help), rule = g_string_new(flag->option.repeats ? "*" : "");
  g_string_replace(help, "]", "\\]", 0);
  g_string_append_printf(rule, "%s%s[%s]", spelling, flag->option.placeholder && spelling[1] == '-' ? "=" : "",
                         help->str);
  if (flag->option.placeholder) {
    g_autofree char *values = list_values(flag);
    if (*values)
      g_string_append_printf(rule, ":value:{compadd %s%s}", values, takes_file(flag) ? " || _files" : "");
    else
      g_string_append_printf(rule, ":value:%s", takes_file(flag) ? "_files" : " ");
  }
  g_string_append(text, " \\\n     ");
  add_quoted(text, rule->str);
}

static void offer_zsh_flags(GString *text, const CliCommand *command, const GArray *flags) {
  int words = strchr(command->name, ' ') ? 2 : 1;
  g_string_append_printf(text, "  '%s '*)\n    shift %d words\n    ((CURRENT -= %d))\n    _arguments -S", command->name,
                         words, words);
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    g_autofree char *spelling = g_strconcat("--", flag->option.name, NULL);
    add_zsh_flag(text, flag, spelling);
    if (flag->option.letter)
      add_zsh_flag(text, flag, (char[]){'-', flag->option.letter, 0});
  }
  g_string_append(text, command->max_operands ? " '*:file:_files' ;;\n" : " ;;\n");
}

static void offer_fish_words(GString *text, const char *typed, const GPtrArray *pairs) {
  for (guint i = 0; i < pairs->len; i += 2) {
    g_string_append_printf(text, "complete -c mosaic -n '__mosaic_typed \"%s\"' -f -a %s -d", typed,
                           (const char *)pairs->pdata[i]);
    add_quoted(text, pairs->pdata[i + 1]);
    g_string_append_c(text, '\n');
  }
}

static void offer_fish_flags(GString *text, const CliCommand *command, const GArray *flags) {
  for (guint i = 0; i < flags->len; i++) {
    const CliFlag *flag = &g_array_index(flags, CliFlag, i);
    g_string_append_printf(text, "complete -c mosaic -n '__mosaic_typed \"%s *\"' -l %s", command->name,
                           flag->option.name);
    if (flag->option.letter)
      g_string_append_printf(text, " -s %c", flag->option.letter);
    if (flag->option.placeholder) {
      g_autofree char *values = list_values(flag);
      g_string_append_printf(text, " %s -a '%s'", takes_file(flag) ? "-r" : "-x", values);
    }
    g_string_append(text, " -d");
    add_quoted(text, flag->option.help);
    g_string_append_c(text, '\n');
  }
}

static void add_pair(GPtrArray *pairs, const char *word, const char *summary) {
  g_ptr_array_add(pairs, g_strdup(word));
  g_ptr_array_add(pairs, g_strdup(summary));
}

static void offer_family(GString *text, const Shell *shell, const char *family) {
  g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *typed = g_strconcat(family, " ", NULL);
  for (const CliCommand *const *command = cli_commands(); *command; command++)
    if (cli_command_is_in(*command, family))
      add_pair(pairs, (*command)->name + strlen(typed), (*command)->summary);
  shell->offer_words(text, typed, pairs);
}

static void describe(GString *text, const Shell *shell) {
  g_autoptr(GPtrArray) first_words = g_ptr_array_new_with_free_func(g_free);
  g_string_append(text, shell->head);
  for (const CliCommand *const *command = cli_commands(); *command; command++) {
    g_autofree char *first = g_strndup((*command)->name, strcspn((*command)->name, " "));
    g_autoptr(GArray) flags = cli_command_flags(*command);
    shell->offer_flags(text, *command, flags);
    if (!cli_command_is_in(*command, first)) {
      add_pair(first_words, first, (*command)->summary);
    } else if (!g_ptr_array_find_with_equal_func(first_words, first, g_str_equal, NULL)) {
      g_autofree char *summary = g_strdup_printf("The %s commands.", first);
      add_pair(first_words, first, summary);
      offer_family(text, shell, first);
    }
  }
  shell->offer_words(text, " ", first_words);
  g_string_append(text, shell->tail);
}

void describe_for_bash(GString *text) {
  describe(text, &(Shell){"_mosaic() {\n"
                          "  local current=$2 previous=$3 words='' files=yes\n"
                          "  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                          "  case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n",
                          "  esac\n"
                          "  [[ $files ]] || compopt +o default\n"
                          "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                          "}\n"
                          "complete -o default -F _mosaic mosaic\n",
                          offer_bash_words, offer_bash_flags});
}

void describe_for_zsh(GString *text) {
  describe(text, &(Shell){"#compdef mosaic\n"
                          "local -a offers\n"
                          "case \"${words[2,CURRENT-1]} \" in\n",
                          "esac\n", offer_zsh_words, offer_zsh_flags});
}

void describe_for_fish(GString *text) {
  describe(text, &(Shell){"function __mosaic_typed\n"
                          "    set -l words (commandline -opc)\n"
                          "    string match -q -- $argv[1] \"$words[2..] \"\n"
                          "end\n",
                          "", offer_fish_words, offer_fish_flags});
}
