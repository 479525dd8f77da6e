#include "image/details.h"

#include <libexif/exif-data.h>

enum { FIRST_YEAR = 1826, LAST_YEAR = 2200, EXIF_TAG_RATING = 0x4746 };

static int day_of(int year, int month, int day) {
  gboolean is_valid = year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 &&
                      g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year);
  return is_valid ? year * 10000 + month * 100 + day : 0;
}

/* −1 unless there are so many digits. */
static int take_digits(const char **text, int count) {
  int number = 0;
  for (; count > 0; count--, ++*text) {
    if (!g_ascii_isdigit(**text))
      return -1;
    number = 10 * number + **text - '0';
  }
  return number;
}

static int take_day(const char **text) {
  int year = take_digits(text, 4);
  gboolean has_marks = **text && strchr(":-_.", **text);
  *text += has_marks;
  int month = take_digits(text, 2);
  *text += has_marks && **text;
  return day_of(year, month, take_digits(text, 2));
}

int mosaic_day_from_text(const char *text) {
  return take_day(&text);
}

int mosaic_day_from_time(gint64 seconds) {
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
  return time ? day_of(g_date_time_get_year(time), g_date_time_get_month(time), g_date_time_get_day_of_month(time)) : 0;
}

static int day_in(ExifData *exif, ExifTag tag) {
  const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_EXIF], tag);
  g_autofree char *text = entry && entry->data ? g_strndup((const char *)entry->data, entry->size) : NULL;
  return text ? mosaic_day_from_text(text) : 0;
}

void mosaic_details_read_exif(MosaicDetails *details, const guint8 *bytes, gsize length) {
  static const char mark[] = "Exif\0", screenshot[] = "Screenshot";
  g_autoptr(GByteArray) block = g_byte_array_new();
  if (length < sizeof mark || memcmp(bytes, mark, sizeof mark) != 0)
    g_byte_array_append(block, (const guint8 *)mark, sizeof mark);
  g_byte_array_append(block, bytes, length);
  ExifData *exif = exif_data_new();
  /* Else it drops the rating, which the standard lacks. */
  exif_data_unset_option(exif, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS | EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(exif, block->data, block->len);

  details->taken = day_in(exif, EXIF_TAG_DATE_TIME_ORIGINAL);
  if (!details->taken)
    details->taken = day_in(exif, EXIF_TAG_DATE_TIME_DIGITIZED);
  const ExifEntry *stars = exif_content_get_entry(exif->ifd[EXIF_IFD_0], (ExifTag)EXIF_TAG_RATING);
  details->has_rating = stars && stars->format == EXIF_FORMAT_SHORT && stars->size >= 2;
  if (details->has_rating)
    details->rating = CLAMP(exif_get_sshort(stars->data, exif_data_get_byte_order(exif)), -1, MOSAIC_BEST_RATING);
  const ExifEntry *comment = exif_content_get_entry(exif->ifd[EXIF_IFD_EXIF], EXIF_TAG_USER_COMMENT);
  for (gsize i = 0; comment && comment->data && i + strlen(screenshot) <= comment->size; i++)
    details->is_screenshot |= memcmp(comment->data + i, screenshot, strlen(screenshot)) == 0;
  exif_data_unref(exif);
}

static int days_since_year_one(int day) {
  GDate date;
  g_date_clear(&date, 1);
  g_date_set_dmy(&date, (GDateDay)(day % 100), (GDateMonth)(day / 100 % 100), (GDateYear)(day / 10000));
  return (int)g_date_get_julian(&date);
}

void mosaic_details_update(MosaicDetails *details, MosaicDetails newer) {
  if (newer.taken &&
      (!details->taken || abs(days_since_year_one(newer.taken) - days_since_year_one(details->taken)) > 1))
    details->taken = newer.taken;
  if (newer.has_rating) {
    details->has_rating = TRUE;
    details->rating = newer.rating;
  }
  details->is_screenshot |= newer.is_screenshot;
}

/* As in IMG-20240301-WA0001.jpg. Messengers strip EXIF, and leave only that. */
static int day_in_name(const char *name) {
  enum { FIRST_DIGITAL_DAY = 19900101, LAST_LIKELY_DAY = 20991231 };
  for (const char *start = name; *start; start++) {
    if (!g_ascii_isdigit(*start) || (start > name && g_ascii_isalnum(start[-1])))
      continue;
    const char *end = start;
    int day = take_day(&end);
    if (day >= FIRST_DIGITAL_DAY && day <= LAST_LIKELY_DAY && !g_ascii_isalnum(*end))
      return day;
  }
  return 0;
}

static gboolean is_named_as_screenshot(const char *name) {
  static const char *const words[] = {
      "creenshot", "creen Shot",   "creen shot", "Bildschirmfoto",     "Capture d’",          "Capture d'",
      "Schermata", "Schermafbeel", "Снимок экр", "スクリーンショット", "Captura de pantalla", "Captura de Tela",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (strstr(name, words[i]))
      return TRUE;
  return FALSE;
}

/* Phones and tablets number their screenshots like photos, but save them as PNG. */
static gboolean fills_a_screen(const char *name, int width, int height) {
  static const int screens[][2] = {
      {640, 1136},  {750, 1334},  {828, 1792},  {1080, 2340}, {1080, 2400}, {1125, 2436}, {1170, 2532}, {1179, 2556},
      {1206, 2622}, {1242, 2208}, {1242, 2688}, {1284, 2778}, {1290, 2796}, {1320, 2868}, {1440, 3088}, {1440, 3120},
      {1440, 3200}, {1488, 2266}, {1620, 2160}, {1640, 2360}, {1668, 2224}, {1668, 2388}, {2048, 2732},
  };
  if (!g_str_has_suffix(name, ".png") && !g_str_has_suffix(name, ".PNG"))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(screens); i++)
    if (MIN(width, height) == screens[i][0] && MAX(width, height) == screens[i][1])
      return TRUE;
  return FALSE;
}

void mosaic_details_guess(MosaicDetails *details, const char *name, int width, int height) {
  const char *slash = strrchr(name, '/');
  if (!details->taken)
    details->taken = day_in_name(slash ? slash + 1 : name);
  details->is_screenshot |= is_named_as_screenshot(name) || fills_a_screen(name, width, height);
}

/* The rating's byte is 0 for none, and 1 for a rejected photo. */
enum { NO_STARS = 2 };

void mosaic_details_write(MosaicDetails details, GByteArray *bytes) {
  mosaic_write_u32(bytes, details.taken);
  mosaic_write_u8(bytes, details.has_rating ? NO_STARS + details.rating : 0);
  mosaic_write_u8(bytes, details.is_screenshot);
}

MosaicDetails mosaic_details_read(MosaicReader *reader) {
  int taken = (int)(mosaic_read_u32(reader) & G_MAXINT), rating = mosaic_read_u8(reader);
  gboolean is_screenshot = mosaic_read_u8(reader) != 0;
  reader->failed |=
      taken != day_of(taken / 10000, taken / 100 % 100, taken % 100) || rating > NO_STARS + MOSAIC_BEST_RATING;
  return (MosaicDetails){taken, rating > 0, rating > 0 ? rating - NO_STARS : 0, is_screenshot};
}
