/* Seeded jobs whose plans and pixels are known, so that no change to the code can move them unseen.
 * After a change that is meant to, `MOSAIC_WRITE_DIGESTS=1 meson test digests` rewrites digests.tsv.
 * MOSAIC_DIGEST_JOBS is a pattern, such as *hexagon*, for the jobs to run. */
#include "pipeline/making.h"

enum { SETTINGS, PLAN, PIXELS, FIELD_COUNT };

static void add_digest(GString *line, const void *bytes, gsize length) {
  g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, length);
  g_string_append_printf(line, "\t%.12s", digest);
}

static char *line_for(const char *settings) {
  enum { WIDTH = 3 * MAIN_WIDTH + 1, HEIGHT = 3 * MAIN_HEIGHT };
  g_autoptr(MosaicResult) result =
      make_mosaic("main.png", strstr(settings, "layout=") ? "shaped" : "photos", settings, NULL);
  GString *line = g_string_new(settings);
  assert_true(mosaic_map_save(result, "map.tsv", NULL, NULL));
  g_autofree char *map = read_text("map.tsv");
  add_digest(line, map, strlen(map));
  g_autoptr(MosaicPicture) drawn =
      mosaic_render(result->renderer, WIDTH, HEIGHT, (MosaicRect){0, 0, WIDTH, HEIGHT}, NULL, NULL);
  add_digest(line, drawn->pixels, mosaic_picture_bytes(drawn));
  return g_string_free(line, FALSE);
}

static void plans_and_pixels_are_as_stored(void **state) {
  g_autofree char *path = g_build_path("/", g_getenv("G_TEST_SRCDIR"), "pipeline", "digests.tsv", NULL);
  write_shaped_photos("shaped");
  g_autofree char *stored = read_text(path);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(stored), "\n", -1);
  g_autoptr(GString) found = g_string_new(NULL);
  const char *pattern = g_getenv("MOSAIC_DIGEST_JOBS");
  int checked = 0, changed = 0;
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, "\t", FIELD_COUNT);
    gboolean is_chosen = !pattern || g_pattern_match_simple(pattern, fields[SETTINGS]);
    checked += is_chosen;
    g_autofree char *own = is_chosen ? line_for(fields[SETTINGS]) : g_strdup(*line);
    g_string_append_printf(found, "%s\n", own);
    if (!g_str_equal(own, *line)) {
      print_error("stored: %s\nfound:  %s\n", *line, own);
      changed++;
    }
  }
  if (g_getenv("MOSAIC_WRITE_DIGESTS"))
    write_text(path, found->str);
  assert_true(checked > 0);
  assert_int_equal(changed, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(plans_and_pixels_are_as_stored)};
  return cmocka_run_group_tests(tests, enter_workshop, NULL);
}
