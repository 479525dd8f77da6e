#include "settings/days.h"

enum { EARLIEST = 1, LATEST = 99991231 };

/* A year, a month or a day. */
static gboolean parse_period(const char *text, MosaicDays *period) {
  static const guint64 least[] = {1000, 1, 1}, most[] = {9999, 12, 31};
  g_auto(GStrv) fields = g_strsplit(text, "-", -1);
  guint count = g_strv_length(fields);
  guint64 numbers[] = {0, 1, 1};
  gboolean is_valid = count >= 1 && count <= G_N_ELEMENTS(numbers);
  for (guint i = 0; is_valid && i < count; i++)
    is_valid = g_ascii_string_to_unsigned(g_strstrip(fields[i]), 10, least[i], most[i], &numbers[i], NULL);
  period->first = period->last = (int)(numbers[0] * 10000 + numbers[1] * 100 + numbers[2]);
  if (count < 3)
    period->last += count == 1 ? 1130 : 30;
  return is_valid && g_date_valid_dmy((GDateDay)numbers[2], (GDateMonth)numbers[1], (GDateYear)numbers[0]);
}

static gboolean parse_range(char *text, MosaicDays *range) {
  *range = (MosaicDays){0, 0};
  if (g_ascii_strcasecmp(g_strstrip(text), "undated") == 0)
    return TRUE;
  g_auto(GStrv) ends = g_strsplit(text, "..", 2);
  if (g_strv_length(ends) < 2)
    return parse_period(text, range);
  MosaicDays from = {EARLIEST, EARLIEST}, to = {LATEST, LATEST};
  gboolean is_valid = (!*ends[0] || parse_period(ends[0], &from)) && (!*ends[1] || parse_period(ends[1], &to));
  *range = (MosaicDays){from.first, to.last};
  return is_valid && range->first <= range->last;
}

GArray *mosaic_days_parse(const char *text) {
  g_auto(GStrv) parts = g_strsplit(text, ",", -1);
  g_autoptr(GArray) days = g_array_new(FALSE, FALSE, sizeof(MosaicDays));
  for (char **part = parts; *part; part++) {
    MosaicDays range;
    if (!parse_range(*part, &range))
      return NULL;
    g_array_append_val(days, range);
  }
  return days->len > 0 ? g_steal_pointer(&days) : NULL;
}

gboolean mosaic_days_hold(const GArray *days, int day) {
  for (guint i = 0; i < days->len; i++)
    if (day >= g_array_index(days, MosaicDays, i).first && day <= g_array_index(days, MosaicDays, i).last)
      return TRUE;
  return FALSE;
}
