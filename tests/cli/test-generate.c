/* What `mosaic generate` makes. */
#include "cli/program.h"

#include "pipeline/json.h"

#include <math.h>

static void the_defaults_make_a_mosaic_and_say_what_they_relax(void **state) {
  write_picture("large.png", test_picture_smooth(3, 600, 400));
  assert_runs("generate large.png --library photos -o default.jpg --map default.tsv");
  assert_holds(last_messages(), "minimum distance");
  assert_string_equal(last_output(), "");
  g_autoptr(GArray) map = read_map("default.tsv");
  assert_in_range(map->len, 4000, 8000);
  g_autoptr(MosaicPicture) picture = read_picture("default.jpg");
  assert_in_range(picture->width / (g_array_index(map, MapLine, map->len - 1).col + 1), 48, 96);
}

static void bytes_depend_on_no_backend_or_thread_count(void **state) {
  static const char *const jobs[] = {
      "",
      "--classic --metric ciede2000 --repeat-range 20 --repeat-addition 300",
      "--shape hexagon --size-steps 1 --split 4 --scheme triadic --gap 8 --variants mirror --pin 2,2=5",
      "--use-all --variants none",
  };
  static const char *const runs[] = {"--backend cpu --threads 2", "--backend auto --threads 7"};
  static const char *const suffixes[] = {"jpg", "png", "tif", "pdf"};
  for (gsize job = 0; job < G_N_ELEMENTS(jobs); job++) {
    g_autofree char *first = g_strconcat("first.", suffixes[job], NULL);
    g_autofree char *other = g_strconcat("other.", suffixes[job], NULL);
    assert_runs(GENERATE "%s --backend reference --threads 1 -o %s --project first.mosaic", jobs[job], first);
    for (gsize run = 0; run < G_N_ELEMENTS(runs); run++) {
      assert_runs(GENERATE "%s %s -o %s --project other.mosaic", jobs[job], runs[run], other);
      assert_true(same_contents(first, other));
      assert_true(same_contents("first.mosaic", "other.mosaic"));
    }
  }
}

static void the_map_agrees_with_the_pixels_and_the_rule(void **state) {
  static const guint8 colours[][3] = {{200, 30, 30}, {30, 200, 30}, {30, 30, 200}, {120, 120, 120}};
  for (gsize i = 0; i < G_N_ELEMENTS(colours); i++) {
    g_autofree char *path = g_strdup_printf("flat/%zu.png", i);
    write_picture(path, test_picture_flat(16, 16, colours[i][0], colours[i][1], colours[i][2]));
  }
  write_picture("odd.png", test_picture_noise(5, 101, 67));
  assert_runs("generate odd.png --library flat --classic --cell-size 16 --metric rgb -o odd-out.png --map odd.tsv");
  assert_picture_size("odd-out.png", 101, 67);
  g_autoptr(MosaicPicture) main = read_picture("odd.png"), mosaic = read_picture("odd-out.png");
  g_autoptr(GArray) map = read_map("odd.tsv");
  assert_int_equal(map->len, 7 * 5);
  for (int i = 0; i < (int)map->len; i++) {
    MapLine line = g_array_index(map, MapLine, i);
    assert_true(line.col == i % 7 && line.row == i / 7 && line.x == 16 * line.col && line.y == 16 * line.row);
    const guint8 *colour = colours[line.photo];
    double cost = 0;
    for (int y = (int)line.y; y < MIN(line.y + 16, 67); y++)
      for (int x = (int)line.x; x < MIN(line.x + 16, 101); x++) {
        const guint8 *pixel = mosaic_picture_at(main, x, y);
        assert_memory_equal(mosaic_picture_at(mosaic, x, y), colour, 3);
        cost += hypot(hypot(pixel[0] - colour[0], pixel[1] - colour[1]), pixel[2] - colour[2]);
      }
    assert_true(fabs(line.cost - cost) < 1);
  }
}

static void stats_count_and_time_the_run(void **state) {
  assert_runs(GENERATE "--backend reference --threads 3 --map stats.tsv --stats stats.json");
  g_autoptr(GArray) map = read_map("stats.tsv");
  int used = 0;
  for (int photo = 0; photo < PHOTO_COUNT; photo++)
    used += map_count_uses(map, photo) > 0;
  g_autofree char *text = read_text("stats.json");
  g_autoptr(JsonNode) root = json_from_string(text, NULL);
  JsonObject *stats = json_node_get_object(root), *seconds = json_object_get_object_member(stats, "seconds");
  assert_string_equal(json_object_get_string_member(stats, "backend"), "reference");
  assert_non_null(json_object_get_string_member(stats, "device"));
  assert_int_equal(json_object_get_int_member(stats, "threads"), 3);
  assert_int_equal(json_object_get_int_member(stats, "cells"), 96);
  assert_int_equal(json_object_get_int_member(stats, "photos"), PHOTO_COUNT);
  assert_int_equal(json_object_get_int_member(stats, "photos_used"), used);
  double load = json_object_get_double_member(seconds, "load"), match = json_object_get_double_member(seconds, "match");
  assert_true(load > 0 && match > 0 && load + match <= json_object_get_double_member(seconds, "total"));
  assert_true(json_object_get_double_member(seconds, "render") == 0);
}

static void too_few_photos_are_refused_with_the_number_needed(void **state) {
  write_picture("square.png", test_picture_smooth(9, 40, 40));
  write_photos("ten", 10);
  write_photos("three", 3);
  assert_fails(1, "at least 100 photos", "generate square.png --library ten --columns 10 --max-uses 1 -o no.png");
  assert_fails(1, "at least 36", "generate square.png --library three --columns 10 --min-distance 5 -o no.png");
  assert_false(g_file_test("no.png", G_FILE_TEST_EXISTS));
  assert_runs("generate square.png --library three --columns 10 --map three.tsv");
}

static void sixteen_photos_fill_sixteen_cells_once_each(void **state) {
  static const char *const rules[] = {"--max-uses 1", "--use-all", "--classic --max-uses 1"};
  write_picture("square.png", test_picture_smooth(9, 40, 40));
  write_photos("sixteen", 16);
  for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
    assert_runs("generate square.png --library sixteen --columns 4 %s --map sixteen.tsv", rules[i]);
    g_autoptr(GArray) map = read_map("sixteen.tsv");
    for (int photo = 0; photo < 16; photo++)
      assert_int_equal(map_count_uses(map, photo), 1);
  }
}

static void copies_count_once_unless_they_are_kept(void **state) {
  write_photos("twice/a", 5);
  write_photos("twice/b", 5);
  assert_runs("generate main.png -l twice -n");
  assert_holds(last_output(), " 5 photos");
  assert_runs("generate main.png -l twice --classic -n");
  assert_holds(last_output(), " 10 photos");
  assert_runs("library build twice --keep-copies -o twice.mil");
  assert_fails(2, "--duplicates", "generate main.png -l twice.mil --duplicates once -n");
}

static void a_circle_in_a_wide_photo_stays_round(void **state) {
  MosaicPicture *photo = test_picture_flat(300, 100, 255, 255, 255);
  for (int y = 0; y < 100; y++)
    for (int x = 0; x < 300; x++)
      if (hypot(x - 149.5, y - 49.5) < 25)
        memset(mosaic_picture_at(photo, x, y), 0, 3);
  write_picture("circle/wide.png", photo);
  assert_runs("generate main.png --library circle --classic --columns 1 --cell-aspect 3:2 --width 240 -o circle.png");
  assert_runs("generate main.png --library circle --classic --cell-size 80 --width 240 -o circle-square.png");
  static const char *const outputs[] = {"circle.png", "circle-square.png"};
  for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
    g_autoptr(MosaicPicture) mosaic = read_picture(outputs[i]);
    int across = 0, down = 0, centre = i == 0 ? 120 : 80;
    for (int at = -80; at < 80; at++) {
      across += *mosaic_picture_at(mosaic, centre + at, 80) < 128;
      down += *mosaic_picture_at(mosaic, centre, 80 + at) < 128;
    }
    assert_in_range(across, 78, 82);
    assert_in_range(down, 78, 82);
  }
}

static void no_background_shows_between_odd_cells(void **state) {
  write_picture("white/white.png", test_picture_flat(20, 20, 255, 255, 255));
  MosaicPicture *main = test_picture_noise(2, 301, 197);
  memset(main->pixels, 90, mosaic_picture_bytes(main) / 2);
  write_picture("half.png", main);
  assert_runs("generate half.png --library white --classic --cell-size 33 --size-steps 2 --background red "
              "-o white.png --map white.tsv");
  g_autoptr(GArray) map = read_map("white.tsv");
  assert_true(g_array_index(map, MapLine, 0).step == 0 && g_array_index(map, MapLine, map->len - 1).step == 2);
  g_autoptr(MosaicPicture) mosaic = read_picture("white.png"), white = test_picture_flat(301, 197, 255, 255, 255);
  assert_memory_equal(mosaic->pixels, white->pixels, mosaic_picture_bytes(white));
}

static void cells_are_pinned_excluded_and_edited(void **state) {
  assert_runs(GENERATE "--map plain.tsv");
  g_autoptr(GArray) plain = read_map("plain.tsv");
  int favourite = map_find(plain, 0, 0)->photo, other = (favourite + 1) % PHOTO_COUNT;
  assert_runs(GENERATE "--exclude photos/%02d.png --pin 3,2=%02d.png --pin 11,7,0,5=%d --cell-off 4..6,0..1 "
                       "--cell-on 5,1 --map edited.tsv",
              favourite, other, other);
  g_autoptr(GArray) map = read_map("edited.tsv");
  assert_int_equal(map_count_uses(map, favourite), 0);
  assert_int_equal(map_find(map, 3, 2)->photo, other);
  assert_true(map_find(map, 11, 7)->photo == other && map_find(map, 11, 7)->variant == 5);
  assert_int_equal(map->len, 96 - 5);
  assert_true(map_find(map, 5, 1) && !map_find(map, 5, 0));
}

static void a_mask_is_cropped_with_its_picture(void **state) {
  MosaicPicture *mask = test_picture_flat(12, 8, 255, 255, 255);
  for (int y = 0; y < 8; y++)
    memset(mosaic_picture_at(mask, 0, y), 0, 4 * 3);
  write_picture("mask.png", mask);
  assert_runs("generate main.png -l photos.mil --cell-size 10 --mask mask.png --map masked.tsv");
  assert_runs("generate main.png -l photos.mil --cell-size 10 --mask mask.png --print 4x4in --map cropped.tsv");
  g_autoptr(GArray) masked = read_map("masked.tsv"), cropped = read_map("cropped.tsv");
  assert_int_equal(masked->len, 8 * 8);
  assert_int_equal(cropped->len, 6 * 8);
  assert_true(g_array_index(masked, MapLine, 0).x == 40 && g_array_index(cropped, MapLine, 0).x == 40);
}

static void a_dry_run_says_what_would_be_made_and_writes_nothing(void **state) {
  g_autofree char *before = list_folder(".");
  assert_runs(GENERATE "--print 60x90cm --dpi 300 -o dry.jpg --map dry.tsv --project dry.mosaic --dry-run");
  assert_holds(last_output(), "7087 × 10630 pixels, 60 × 90 cm at 300 dpi");
  assert_holds(last_output(), "216 cells");
  assert_holds(last_output(), "MB");
  assert_runs(GENERATE "--print A2 --panel A4 --bleed 3mm -o dry.pdf --dry-run");
  assert_holds(last_output(), "pages");
  g_autofree char *after = list_folder(".");
  assert_string_equal(after, before);
}

static void odd_names_stay_text(void **state) {
  test_need_any_names();
  static const char *const names[][2] = {
      {"%s%n.png", "%s%n.png"},  {"<b>&\"x\".png", "<b>&\"x\".png"}, {"=1+1.png", "'=1+1.png"},
      {"a\tb.png", "a\\tb.png"}, {"a[Q=1].png", "a[Q=1].png"},       {"caf\xE9.png", "caf\\xE9.png"},
  };
  g_autoptr(GString) pins = g_string_new(NULL);
  for (int i = 0; i < (int)G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_build_path("/", "odd", names[i][0], NULL);
    write_picture(path, test_picture_smooth(i, 24, 24));
    g_string_append_printf(pins, " --pin '%d,0=%s'", i, names[i][0]);
  }
  assert_runs("generate 'odd/a[Q=1].png' -l odd --columns 6 %s -o '%%n[Q=1].png' --map odd.tsv --project odd.mosaic",
              pins->str);
  assert_holds(last_messages(), "“%n[Q=1].png”");
  g_autoptr(GArray) map = read_map("odd.tsv");
  for (int i = 0; i < (int)G_N_ELEMENTS(names); i++)
    assert_string_equal(map_find(map, i, 0)->name, names[i][1]);
  assert_runs("render odd.mosaic -o again.png");
  assert_true(same_contents("%n[Q=1].png", "again.png"));
  assert_fails(1, "“%s%n\\t\\x1B\\xFF.png”", "generate '%%s%%n\t\x1B\xFF.png' -l odd -o no.png");
}

static void too_many_photos_are_not_called_too_few(void **state) {
  assert_fails(1, "--use-all", "generate main.png -l photos.mil --columns 3 --use-all --map no.tsv");
  assert_null(strstr(last_messages(), "is small"));
}

static void the_map_and_the_statistics_go_to_streams(void **state) {
  assert_runs(GENERATE "--map filed.tsv");
  g_autofree char *filed = read_text("filed.tsv");
  assert_runs(GENERATE "--map - --stats /dev/null");
  assert_string_equal(last_output(), filed);
  assert_false(g_file_test("-", G_FILE_TEST_EXISTS));
  assert_runs(GENERATE "--stats /dev/stdout");
  assert_holds(last_output(), "\"cells\": 96");
  assert_fails(1, "/dev/full", GENERATE "--map /dev/full");
}

static void an_output_among_the_photos_gets_a_warning(void **state) {
  write_photos("album", 3);
  assert_runs("generate main.png -l album/ --columns 4 -o album/mosaic.png --dry-run");
  assert_holds(last_messages(), "later runs");
  assert_runs("generate main.png -l album --columns 4 -o album.png --map album/map.tsv --dry-run");
  assert_null(strstr(last_messages(), "later runs"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_defaults_make_a_mosaic_and_say_what_they_relax),
      cmocka_unit_test(bytes_depend_on_no_backend_or_thread_count),
      cmocka_unit_test(the_map_agrees_with_the_pixels_and_the_rule),
      cmocka_unit_test(stats_count_and_time_the_run),
      cmocka_unit_test(too_few_photos_are_refused_with_the_number_needed),
      cmocka_unit_test(sixteen_photos_fill_sixteen_cells_once_each),
      cmocka_unit_test(copies_count_once_unless_they_are_kept),
      cmocka_unit_test(a_circle_in_a_wide_photo_stays_round),
      cmocka_unit_test(no_background_shows_between_odd_cells),
      cmocka_unit_test(cells_are_pinned_excluded_and_edited),
      cmocka_unit_test(a_mask_is_cropped_with_its_picture),
      cmocka_unit_test(a_dry_run_says_what_would_be_made_and_writes_nothing),
      cmocka_unit_test(odd_names_stay_text),
      cmocka_unit_test(an_output_among_the_photos_gets_a_warning),
      cmocka_unit_test(the_map_and_the_statistics_go_to_streams),
      cmocka_unit_test(too_many_photos_are_not_called_too_few),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
