/* Days as people list them: 2019..2021,2023-06,2024-12-24..,undated. */
#pragma once

#include <glib.h>

/* Days are written as 20240301, and a photo with no date has 0. */
typedef struct {
  int first, last;
} MosaicDays;

/* An array of MosaicDays, or NULL if the text is not such a list. */
GArray *mosaic_days_parse(const char *text);
gboolean mosaic_days_hold(const GArray *days, int day);
