#include "settings/setting.h"

#include "mosaic/i18n.h"
#include "settings/days.h"
#include "settings/focus-text.h"
#include "settings/paper.h"
#include "settings/typed.h"

#include <math.h>

static gboolean is_word(const char *text, const char *word) {
  return g_ascii_strcasecmp(text, word) == 0;
}

static gboolean in_range(const MosaicSetting *setting, double number) {
  return number >= setting->minimum && number <= setting->maximum;
}

static gboolean parse_switch(const char *text, double *number) {
  *number = is_word(text, "yes") || is_word(text, "true");
  return *number || is_word(text, "no") || is_word(text, "false");
}

static gboolean parse_number(const MosaicSetting *setting, const char *text, double *number) {
  gboolean is_whole = setting->type == MOSAIC_TYPE_INTEGER;
  return mosaic_read_number_up_to(&text, is_whole ? INFINITY : setting->maximum, number) &&
         (!*text || (setting->unit && is_word(text, setting->unit))) && in_range(setting, *number) &&
         (!is_whole || *number == floor(*number));
}

static gboolean parse_choice(const MosaicSetting *setting, const char *text, double *number) {
  if (is_word(text, "center"))
    text = "centre";
  if (is_word(text, "color"))
    text = "colour";
  if (is_word(text, "gray"))
    text = "grey";
  for (int i = 0; setting->choices[i].name; i++)
    if (is_word(text, setting->choices[i].name)) {
      *number = i;
      return TRUE;
    }
  return FALSE;
}

static gboolean parse_colour(const char *text, double *number) {
  guint32 colour = 0;
  gboolean parsed = mosaic_colour_parse(text, &colour);
  *number = colour;
  return parsed;
}

static gboolean parse_ratio(const MosaicSetting *setting, const char *text, double *number) {
  static const char *const signs[] = {":", "/", "x", "X", "×"};
  double width, height = 1;
  if (!mosaic_read_number(&text, &width))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
    if (g_str_has_prefix(text, signs[i])) {
      text += strlen(signs[i]);
      text += strspn(text, " ");
      if (!mosaic_read_number(&text, &height) || height <= 0)
        return FALSE;
      break;
    }
  *number = width / height;
  return !*text && in_range(setting, *number);
}

static gboolean are_days(const char *text) {
  g_autoptr(GArray) days = mosaic_days_parse(text);
  return days != NULL;
}

static gboolean parse_any(const MosaicSetting *setting, const char *text, const char *trimmed, MosaicValue *value) {
  MosaicPaper paper;
  switch (setting->type) {
  case MOSAIC_TYPE_SWITCH:
    return parse_switch(trimmed, &value->number);
  case MOSAIC_TYPE_INTEGER:
  case MOSAIC_TYPE_NUMBER:
    return parse_number(setting, trimmed, &value->number);
  case MOSAIC_TYPE_CHOICE:
    return parse_choice(setting, trimmed, &value->number);
  case MOSAIC_TYPE_COLOUR:
    return parse_colour(trimmed, &value->number);
  case MOSAIC_TYPE_LENGTH:
    return mosaic_length_parse(trimmed, &value->number) && in_range(setting, value->number);
  case MOSAIC_TYPE_RATIO:
    value->text = parse_ratio(setting, trimmed, &value->number) ? g_intern_string(trimmed) : NULL;
    break;
  case MOSAIC_TYPE_PAPER:
    value->text = mosaic_paper_parse(trimmed, &paper) ? g_intern_string(trimmed) : NULL;
    break;
  case MOSAIC_TYPE_BOX:
    value->text = mosaic_box_parse(trimmed, &(MosaicRect){0}) ? g_intern_string(trimmed) : NULL;
    break;
  case MOSAIC_TYPE_DAYS:
    value->text = are_days(trimmed) ? g_intern_string(trimmed) : NULL;
    break;
  case MOSAIC_TYPE_FOCUS:
    value->text = mosaic_focus_tidy(trimmed);
    break;
  default:
    value->text = *text ? g_intern_string(text) : NULL;
  }
  return value->text != NULL;
}

char *mosaic_setting_list_choices(const MosaicSetting *setting, const char *separator) {
  GString *list = g_string_new(NULL);
  for (int i = 0; setting->choices[i].name; i++)
    g_string_append_printf(list, "%s%s", i ? separator : "", setting->choices[i].name);
  return g_string_free(list, FALSE);
}

static char *advice_for(const MosaicSetting *setting) {
  g_autofree char *least = mosaic_number_format(setting->minimum), *most = mosaic_number_format(setting->maximum);
  g_autofree char *choices = setting->choices ? mosaic_setting_list_choices(setting, ", ") : NULL;
  switch (setting->type) {
  case MOSAIC_TYPE_SWITCH:
  case MOSAIC_TYPE_CHOICE:
    return g_strdup_printf(_("Give one of these: %s."), choices ? choices : "yes, no");
  case MOSAIC_TYPE_INTEGER:
    return g_strdup_printf(_("Give a whole number from %s to %s."), least, most);
  case MOSAIC_TYPE_NUMBER:
    return g_strdup_printf(_("Give a number from %s to %s."), least, most);
  case MOSAIC_TYPE_COLOUR:
    return g_strdup(_("Give a colour such as #FFF, #1E90FF, black or transparent."));
  case MOSAIC_TYPE_RATIO:
    return g_strdup_printf(_("Give a ratio such as 4:3, from 1:%s to %s:1."), most, most);
  case MOSAIC_TYPE_LENGTH:
    return g_strdup_printf(_("Give a length such as 3mm or 0.125in, up to %smm."), most);
  case MOSAIC_TYPE_PAPER:
    return g_strdup(_("Give a size such as 60x90cm, 24x36in, A1 or 1920x1080px."));
  case MOSAIC_TYPE_BOX:
    return g_strdup(_("Give X,Y,W,H in pixels, such as 800,0,1200,1800."));
  case MOSAIC_TYPE_DAYS:
    return g_strdup(_("Give years, months, days or ranges of them, such as 2019..2021, 2022.. or 2023-06-30."));
  case MOSAIC_TYPE_FOCUS:
    return g_strdup(_("Give “faces”, or X,Y,W,H in pixels such as 800,200,300,400, or “none” alone."));
  default:
    return g_strdup(_("Give a name."));
  }
}

/* The text as it is shown, if it is a value; else NULL. It takes over `text`. */
static char *shown_if_valid(const MosaicSetting *setting, char *text) {
  g_autofree char *owned = text;
  return parse_any(setting, owned, owned, &(MosaicValue){0}) ? mosaic_printable(owned) : NULL;
}

/* NULL unless a number such as 1,200 is all that is wrong with a refused text. */
static char *advice_if_ambiguous(const MosaicSetting *setting, const char *text) {
  g_autofree char *large = shown_if_valid(setting, mosaic_numbers_as_thousands(text));
  g_autofree char *small = shown_if_valid(setting, mosaic_numbers_as_decimals(text));
  if (large && small)
    return g_strdup_printf(_("That could be thousands or decimals. Write “%s” or “%s”."), large, small);
  if (large || small)
    return g_strdup_printf(_("That could be thousands or decimals. Write “%s”."), large ? large : small);
  return NULL;
}

gboolean mosaic_value_parse(const MosaicSetting *setting, const char *text, MosaicValue *value, GError **error) {
  g_autofree char *trimmed = g_strstrip(g_strndup(text, MOSAIC_MAX_NAME_BYTES));
  MosaicValue parsed = {.present = TRUE};
  gboolean fits = strlen(text) <= MOSAIC_MAX_NAME_BYTES;
  if (fits && parse_any(setting, text, trimmed, &parsed)) {
    *value = parsed;
    return TRUE;
  }
  g_autofree char *shown = mosaic_printable(trimmed), *advice = fits ? advice_if_ambiguous(setting, trimmed) : NULL;
  if (!advice)
    advice = advice_for(setting);
  /* Translators: a flag, a value, and a sentence that says what to give. */
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s cannot be “%s”. %s"), setting->name, shown, advice);
}

char *mosaic_value_from_version_1(const MosaicSetting *setting, const char *text) {
  if (setting->type == MOSAIC_TYPE_PAPER)
    return mosaic_paper_from_version_1(text);
  gboolean was_decimal =
      setting->type == MOSAIC_TYPE_LENGTH || (setting->type == MOSAIC_TYPE_NUMBER && !strchr(text, ','));
  return was_decimal ? mosaic_numbers_as_decimals(text) : g_strdup(text);
}

char *mosaic_value_format(const MosaicSetting *setting, MosaicValue value) {
  if (!value.present || value.text)
    return g_strdup(value.text);
  if (setting->type == MOSAIC_TYPE_SWITCH)
    return g_strdup(value.number ? "yes" : "no");
  if (setting->type == MOSAIC_TYPE_CHOICE)
    return g_strdup(setting->choices[(int)value.number].name);
  if (setting->type == MOSAIC_TYPE_COLOUR)
    return mosaic_colour_format((guint32)value.number);
  return mosaic_number_format(value.number);
}

gboolean mosaic_value_equal(MosaicValue value, MosaicValue other) {
  return value.present == other.present && value.number == other.number && value.text == other.text;
}
