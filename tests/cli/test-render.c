/* Projects on the command line: `mosaic render`, `mosaic project` and `mosaic generate PROJECT`. */
#include "cli/program.h"

#include <stdio.h>

static void render_draws_what_generate_drew(void **state) {
  static const char *const jobs[] = {
      "",
      "--classic --metric rgb",
      "--shape puzzle --size-steps 1 --split 3 --gap 6 --overlay 15 --background transparent --cell-off 1..3,1..3,1",
      "--print 5x5cm --dpi 150 --pin 1,1=3 --swap 2,2=4 --exclude 9",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(jobs); i++) {
    assert_runs(GENERATE "%s -o made.png --map made.tsv --project made.mosaic", jobs[i]);
    assert_runs("render made.mosaic -o drawn.png --map drawn.tsv --project drawn.mosaic");
    assert_true(same_contents("made.png", "drawn.png"));
    assert_true(same_contents("made.tsv", "drawn.tsv"));
    assert_true(same_contents("made.mosaic", "drawn.mosaic"));
  }
}

static void render_changes_size_and_look_but_not_the_plan(void **state) {
  assert_runs(GENERATE "--tile-pixels 10 --map small.tsv --project small.mosaic");
  assert_runs(GENERATE "--width 480 --gap 10 --background black -o direct.png");
  assert_runs("render small.mosaic --width 480 --gap 10 --background black -o restyled.png");
  assert_true(same_contents("direct.png", "restyled.png"));

  assert_runs("render small.mosaic --color-adjust 80 --print 2x3in --dpi 100 -o print.png --map print.tsv "
              "--stats print.json --project print.mosaic");
  assert_holds(last_messages(), "cropped from 120 × 80 to 53 × 80");
  assert_picture_size("print.png", 200, 300);
  assert_true(same_contents("small.tsv", "print.tsv"));
  g_autofree char *stats = read_text("print.json");
  assert_holds(stats, "\"backend\": null");
  assert_runs("render print.mosaic -o print-again.png");
  assert_true(same_contents("print.png", "print-again.png"));
}

static void a_project_moves_with_its_inputs(void **state) {
  write_picture("here/in/main.png", test_picture_smooth(1, 60, 40));
  write_photos("here/photos", 6);
  assert_runs(
      "generate here/in/main.png -l here/photos --columns 6 --pin 0,0=03.png --project here/in/p.mosaic -o 1.png");
  assert_int_equal(rename("here", "there"), 0);
  assert_runs("render there/in/p.mosaic -o 2.png");
  assert_true(same_contents("1.png", "2.png"));

  assert_int_equal(rename("there/photos", "elsewhere"), 0);
  assert_fails(1, "there/photos", "render there/in/p.mosaic -o 3.png");
  assert_holds(last_messages(), "with --library");
  assert_runs("render there/in/p.mosaic --library elsewhere -o 3.png");
  assert_true(same_contents("1.png", "3.png"));
  assert_fails(1, "has changed", "render there/in/p.mosaic --library elsewhere --main main.png -o 3.png");
  assert_int_equal(remove("there/in/main.png"), 0);
  assert_fails(1, "with --main", "generate there/in/p.mosaic --library elsewhere -o 3.png");
}

static void generate_changes_a_project(void **state) {
  assert_runs(GENERATE "--map plain.tsv");
  assert_runs(GENERATE "--pin 0,0=3 --exclude 4 --max-uses 4 --cell-off 2..3,2..3 --project held.mosaic");
  assert_runs("generate held.mosaic --columns 6 --map wider.tsv");
  g_autoptr(GArray) map = read_map("wider.tsv");
  assert_int_equal(map->len, 6 * 4 - 1);
  assert_int_equal(map_find(map, 0, 0)->photo, 3);
  assert_runs("generate held.mosaic --release 0,0 --include 04.png --reset max-uses --reset color-adjust --reset cells "
              "--map freed.tsv");
  assert_true(same_contents("plain.tsv", "freed.tsv"));
  assert_fails(2, "--include", "generate held.mosaic --include 5 --map no.tsv");
  assert_fails(2, "--reset", "render held.mosaic --reset columns -o no.png");
  assert_fails(2, "no option --columns", "render held.mosaic --columns 5 -o no.png");
}

static void a_project_tells_of_its_cells_and_photos(void **state) {
  assert_runs(GENERATE "--project asked.mosaic --map asked.tsv");
  g_autoptr(GArray) map = read_map("asked.tsv");
  int photo = map_find(map, 4, 3)->photo;

  assert_runs("project photo asked.mosaic %02d.png", photo);
  g_autoptr(GArray) places = parse_map(last_output());
  assert_int_equal(places->len, map_count_uses(map, photo));
  assert_non_null(map_find(places, 4, 3));
  assert_runs("project uses asked.mosaic");
  g_autofree char *line = g_strdup_printf("\n%d\t%02d.png\t%u\n", photo, photo, places->len);
  assert_holds(last_output(), line);

  assert_runs("project cell asked.mosaic 4,3 --count 5");
  g_autoptr(GArray) ranking = parse_map(last_output());
  const MapLine *best = (const MapLine *)ranking->data;
  assert_int_equal(ranking->len, 6);
  assert_true(best[0].photo == photo && map_count_uses(ranking, photo) == 1 && best[1].cost <= best[5].cost);
  assert_runs("render asked.mosaic --swap 4,3,0,%d=%d --map swapped.tsv", best[1].variant, best[1].photo);
  g_autoptr(GArray) swapped = read_map("swapped.tsv");
  assert_int_equal(map_find(swapped, 4, 3)->photo, best[1].photo);
  assert_int_equal(map_count_uses(swapped, photo), places->len - 1);
}

static void pins_swaps_and_exclusions_follow_renamed_photos(void **state) {
  write_photos("renamed", 6);
  assert_runs("generate main.png -l renamed --columns 12 --pin 0,0=01.png --swap 1,0=02.png --exclude 03.png "
              "--project named.mosaic -o named.png");
  assert_int_equal(rename("renamed/01.png", "renamed/x-pinned.png"), 0);
  assert_int_equal(rename("renamed/02.png", "renamed/y-swapped.png"), 0);
  assert_int_equal(rename("renamed/03.png", "renamed/z-excluded.png"), 0);
  assert_int_equal(rename("renamed/04.png", "renamed/03.png"), 0);
  assert_runs("render named.mosaic -o renamed.png");
  assert_true(same_contents("named.png", "renamed.png"));

  assert_runs("generate named.mosaic --map renamed.tsv");
  g_autoptr(GArray) map = read_map("renamed.tsv");
  assert_string_equal(map_find(map, 0, 0)->name, "x-pinned.png");
  assert_string_equal(map_find(map, 1, 0)->name, "y-swapped.png");
  assert_int_equal(map_count_uses(map, 5), 0);
  assert_int_not_equal(map_count_uses(map, 1), 0);
}

static void a_stale_pin_does_not_stop_other_changes(void **state) {
  write_photos("thinned", 6);
  assert_runs("generate main.png -l thinned --columns 12 --pin 0,0=01.png --pin 11,0=02.png --project stale.mosaic");
  assert_int_equal(remove("thinned/01.png"), 0);
  assert_runs("generate stale.mosaic --columns 6 --exclude 04.png --map stale.tsv");
  assert_holds(last_messages(), "1 pin or swap was passed over");
  assert_fails(1, "none.png", "generate stale.mosaic --exclude none.png --map no.tsv");
  assert_fails(2, "column 50", "generate stale.mosaic --pin 50,0=00.png --map no.tsv");
  assert_fails(2, "both held", "generate stale.mosaic --exclude 02.png --map no.tsv");
}

static void a_project_for_panels_also_gives_a_picture(void **state) {
  assert_runs(GENERATE "--print 6x4in --dpi 50 --panel 3x4in --bleed 3mm --project panels.mosaic");
  assert_runs("render panels.mosaic -o panels.png");
  assert_picture_size("panels.png", 300, 200);
  assert_runs("render panels.mosaic -o panels.pdf");
  assert_holds(last_messages(), "2 pages");
  assert_runs("render panels.mosaic -o panels.jpg --project panels.mosaic");
  assert_runs("render panels.mosaic -o panels.pdf");
  assert_holds(last_messages(), "2 pages");
  assert_fails(2, ".pdf", "render panels.mosaic --bleed 3mm -o no.png");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(render_draws_what_generate_drew),
      cmocka_unit_test(render_changes_size_and_look_but_not_the_plan),
      cmocka_unit_test(a_project_moves_with_its_inputs),
      cmocka_unit_test(generate_changes_a_project),
      cmocka_unit_test(a_project_tells_of_its_cells_and_photos),
      cmocka_unit_test(a_project_for_panels_also_gives_a_picture),
      cmocka_unit_test(a_stale_pin_does_not_stop_other_changes),
      cmocka_unit_test(pins_swaps_and_exclusions_follow_renamed_photos),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
