#include "cli/arguments.h"

#include "cli/options.h"

#include <getopt.h>

struct CliArguments {
  const CliCommand *command;
  GArray *flags;
  GPtrArray *values; /* by flag, a list of text */
  GPtrArray *operands;
  MosaicSettings settings;
};

static const CliOption *option_at(const CliArguments *arguments, int index) {
  return &g_array_index(arguments->flags, CliFlag, index).option;
}

static int find_option(const CliArguments *arguments, const char *name) {
  for (guint i = 0; i < arguments->flags->len; i++)
    if (g_str_equal(option_at(arguments, i)->name, name))
      return i;
  return -1;
}

/* How many letters must be added, dropped or changed to turn one word into the other. */
static int edit_distance(const char *word, const char *other) {
  int length = (int)strlen(other);
  g_autofree int *row = g_new(int, length + 1);
  for (int i = 0; i <= length; i++)
    row[i] = i;
  for (; *word; word++)
    for (int i = 1, diagonal = row[0]++; i <= length; i++) {
      int changed = diagonal + (g_ascii_tolower(*word) != other[i - 1]);
      diagonal = row[i];
      row[i] = MIN(changed, MIN(row[i], row[i - 1]) + 1);
    }
  return row[length];
}

static const char *similar_option(const CliArguments *arguments, const char *name) {
  const char *best = NULL;
  int least = strlen(name) > 4 ? 3 : 2;
  for (guint i = 0; i < arguments->flags->len; i++) {
    const char *candidate = option_at(arguments, i)->name;
    int distance = strlen(name) > 2 && strstr(candidate, name) ? 1 : edit_distance(name, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

static gboolean refuse_option(const CliArguments *arguments, const char *word, GError **error) {
  g_autofree char *typed = g_strndup(word, strcspn(word, "=")), *shown = mosaic_printable(typed);
  const char *name = typed + strspn(typed, "-"), *command = arguments->command->name;
  const char *similar = mosaic_setting_find(name) == MOSAIC_SETTING_COUNT || find_option(arguments, name) >= 0
                            ? similar_option(arguments, name)
                            : NULL;
  if (similar)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“mosaic %s” has no option %s. Did you mean --%s?"), command, shown,
                       similar);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“mosaic %s” has no option %s. See “mosaic %s --help”."), command,
                     shown, command);
}

static gboolean add_setting(CliArguments *arguments, MosaicSettingId id, const char *value, GError **error) {
  MosaicSettingId rival = mosaic_settings_find_rival(&arguments->settings, id);
  if (rival != MOSAIC_SETTING_COUNT)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s and --%s conflict. Give only one of them."),
                       mosaic_setting(rival)->name, mosaic_setting(id)->name);
  /* Only the focus may be repeated, and its values add up. */
  const char *earlier = arguments->settings.given[id].text;
  g_autofree char *all = earlier ? g_strconcat(earlier, MOSAIC_FOCUS_SEPARATOR, value, NULL) : g_strdup(value);
  return mosaic_settings_parse(&arguments->settings, id, all, error);
}

static gboolean add_value(CliArguments *arguments, int index, const char *value, GError **error) {
  const CliFlag *flag = &g_array_index(arguments->flags, CliFlag, index);
  GPtrArray *values = arguments->values->pdata[index];
  if (values->len > 0 && !flag->option.repeats)
    return g_str_equal(values->pdata[0], value) ||
           mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s is given twice, with different values. Give it once."),
                       flag->option.name);
  g_ptr_array_add(values, (gpointer)value);
  return flag->setting == MOSAIC_SETTING_COUNT || add_setting(arguments, flag->setting, value, error);
}

char *cli_option_spelling(const char *typed) {
  GString *name = g_string_new(typed);
  g_string_replace(name, "color", "colour", 0);
  return g_string_free(name, FALSE);
}

static gboolean refuse_value(const CliOption *option, GError **error) {
  if (!option->placeholder)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s takes no value. Give it alone."), option->name);
  if (g_str_equal(option->placeholder, "COLOUR"))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s needs a value. Put a colour such as '#FFF' in quotes."),
                       option->name);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s needs a value. Write --%s %s."), option->name, option->name,
                     option->placeholder);
}

/* What getopt_long gives for an operand, and for a flag that has no letter. */
enum { OPERAND = 1, FIRST_CODE = 256 };

static int code_of(const CliArguments *arguments, guint index) {
  char letter = option_at(arguments, (int)index)->letter;
  return letter ? letter : FIRST_CODE + (int)index;
}

static int find_code(const CliArguments *arguments, int code) {
  for (guint i = 0; i < arguments->flags->len; i++)
    if (code_of(arguments, i) == code)
      return (int)i;
  return -1;
}

static void describe_options(const CliArguments *arguments, GString *letters, GArray *names) {
  for (guint i = 0; i < arguments->flags->len; i++) {
    const CliOption *option = option_at(arguments, (int)i);
    struct option entry = {option->name, option->placeholder ? required_argument : no_argument,
                           .val = code_of(arguments, i)};
    g_array_append_val(names, entry);
    g_autoptr(GString) american = g_string_new(option->name);
    if (g_string_replace(american, "colour", "color", 0) > 0) {
      entry.name = g_intern_string(american->str);
      g_array_append_val(names, entry);
    }
    if (option->letter)
      g_string_append_printf(letters, option->placeholder ? "%c:" : "%c", option->letter);
  }
}

/* A later flag could make a shortened name ambiguous, and -overlay is a slip, not an output called “verlay”. */
static gboolean is_spelt_out(const CliArguments *arguments, const char *word, const CliOption *option) {
  if (word[1] != '-')
    return find_option(arguments, word + 1) < 0;
  g_autofree char *typed = g_strndup(word + 2, strcspn(word + 2, "=")), *name = cli_option_spelling(typed);
  return g_str_equal(name, option->name);
}

/* `code` is what getopt_long has just made of `word`. */
static gboolean read_option(CliArguments *arguments, int code, const char *word, const char *next, GError **error) {
  gboolean is_faulty = code == '?' || code == ':';
  int index = find_code(arguments, is_faulty ? optopt : code);
  const CliOption *option = index < 0 ? NULL : option_at(arguments, index);
  if (!option || !is_spelt_out(arguments, word, option))
    return refuse_option(arguments, word, error);
  if (is_faulty)
    return refuse_value(option, error);
  const char *value = option->placeholder ? optarg : "yes";
  if (value == word + 2 && *value == '=')
    value++;
  if (!*value || (value == next && g_str_has_prefix(value, "--")))
    return refuse_value(option, error);
  return add_value(arguments, index, value, error);
}

static gboolean read_words(CliArguments *arguments, const char *const *words, GError **error) {
  /* Operands come in their turn, and nothing is printed. */
  g_autoptr(GString) letters = g_string_new("-:");
  g_autoptr(GArray) names = g_array_new(TRUE, FALSE, sizeof(struct option));
  describe_options(arguments, letters, names);
  int count = (int)g_strv_length((GStrv)words);
  while (optind < count) {
    const char *word = words[optind], *next = words[optind + 1];
    int code = getopt_long(count, (char *const *)words, letters->str, (const struct option *)names->data, NULL);
    if (code == -1)
      break;
    if (code == OPERAND)
      g_ptr_array_add(arguments->operands, optarg);
    else if (!read_option(arguments, code, word, next, error))
      return FALSE;
  }
  for (int i = optind; i < count; i++)
    g_ptr_array_add(arguments->operands, (gpointer)words[i]);
  return TRUE;
}

static gboolean check_operands(const CliArguments *arguments, GError **error) {
  const CliCommand *command = arguments->command;
  const char *usage = command->operands ? command->operands : "";
  int count = (int)arguments->operands->len;
  if (count < command->min_operands)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("An argument is missing. Usage: mosaic %s %s"), command->name,
                       usage);
  if (count <= command->max_operands)
    return TRUE;
  g_autofree char *extra = mosaic_printable(arguments->operands->pdata[command->max_operands]);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“%s” is one argument too many. Usage: mosaic %s %s"), extra,
                     command->name, usage);
}

static GPtrArray *new_list(void) {
  return g_ptr_array_new_null_terminated(1, NULL, TRUE);
}

CliArguments *cli_arguments_parse(const CliCommand *command, const char *const *words, GError **error) {
  g_autoptr(CliArguments) arguments = g_new0(CliArguments, 1);
  arguments->command = command;
  arguments->flags = cli_command_flags(command);
  arguments->operands = new_list();
  arguments->values = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < arguments->flags->len; i++)
    g_ptr_array_add(arguments->values, new_list());

  return read_words(arguments, words, error) && check_operands(arguments, error) ? g_steal_pointer(&arguments) : NULL;
}

void cli_arguments_free(CliArguments *arguments) {
  g_array_unref(arguments->flags);
  g_ptr_array_unref(arguments->values);
  g_ptr_array_unref(arguments->operands);
  g_free(arguments);
}

gboolean cli_words_ask_for_help(const char *const *words) {
  for (; *words && !g_str_equal(*words, "--"); words++)
    if (g_str_equal(*words, "--help") || g_str_equal(*words, "-h"))
      return TRUE;
  return FALSE;
}

const char *const *cli_operands(const CliArguments *arguments) {
  return (const char *const *)arguments->operands->pdata;
}

const char *const *cli_values(const CliArguments *arguments, const char *option) {
  static const char *const none[] = {NULL};
  int index = find_option(arguments, option);
  return index < 0 ? none : (const char *const *)((GPtrArray *)arguments->values->pdata[index])->pdata;
}

const char *cli_value(const CliArguments *arguments, const char *option) {
  return cli_values(arguments, option)[0];
}

gboolean cli_given(const CliArguments *arguments, const char *option) {
  return cli_value(arguments, option) != NULL;
}

gboolean cli_takes(const CliArguments *arguments, const char *option) {
  return find_option(arguments, option) >= 0;
}

gboolean cli_integer(const CliArguments *arguments, const char *option, int minimum, int maximum, int *value,
                     GError **error) {
  const MosaicSetting setting = {option, .type = MOSAIC_TYPE_INTEGER, .minimum = minimum, .maximum = maximum,
                                 .unit = "px"};
  MosaicValue parsed = {.number = *value};
  if (cli_given(arguments, option) && !mosaic_value_parse(&setting, cli_value(arguments, option), &parsed, error))
    return FALSE;
  *value = (int)parsed.number;
  return TRUE;
}

const MosaicSettings *cli_settings(const CliArguments *arguments) {
  return &arguments->settings;
}
