#include "model/wording.h"

static const char *label_of(const char *name) {
  MosaicSettingId id = mosaic_setting_find(name);
  if (id != MOSAIC_SETTING_COUNT)
    return _(mosaic_setting(id)->label);
  if (g_str_equal(name, "pin"))
    return _("Pin");
  return g_str_equal(name, "exclude") ? _("Exclude") : name;
}

/* What the control shows if `word`, which follows a setting's name, is a value of it; else NULL. */
static const char *shown_value(const char *name, const char *word) {
  MosaicSettingId id = mosaic_setting_find(name);
  const MosaicSettingChoice *choice = id == MOSAIC_SETTING_COUNT ? NULL : mosaic_setting(id)->choices;
  for (; choice && choice->name; choice++)
    if (g_str_equal(choice->name, word))
      return _(choice->label);
  return g_ascii_isdigit(*word) ? word : NULL;
}

static gboolean name_control(const GMatchInfo *match, GString *text, gpointer error) {
  g_autofree char *all = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
  g_autofree char *rest = g_match_info_fetch(match, 2);
  const char *value = *rest ? shown_value(name, rest + 1) : NULL;
  if (!g_strv_contains(mosaic_error_settings(error), name)) {
    g_string_append(text, all);
  } else if (value) {
    /* Translators: a control's label and its value, within a sentence. */
    g_string_append_printf(text, _("“%s: %s”"), label_of(name), value);
  } else {
    /* Translators: a control's label, within a sentence. */
    g_string_append_printf(text, _("“%s”"), label_of(name));
    g_string_append(text, rest);
  }
  return FALSE;
}

char *app_error_text(const GError *error) {
  g_autoptr(GRegex) flag = g_regex_new("--([a-z-]+)( [0-9]+(?:,[0-9]+)*| [a-z0-9]+|)", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_eval(flag, error->message, -1, 0, 0, name_control, (gpointer)error, NULL);
}
