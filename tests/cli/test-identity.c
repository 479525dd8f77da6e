/* A name is not an identity: what `render` draws when photos, the main picture, masks and shapes change under it. */
#include "cli/program.h"

#include "support/photos.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#define MAKE "generate main.png --columns 12 --photo-size 32 "

static int enter_empty_folder(void **state) {
  assert_int_equal(chdir(test_folder()), 0);
  write_picture("main.png", test_picture_scene(7, MAIN_WIDTH, MAIN_HEIGHT));
  return 0;
}

static void write_scene(const char *path, int seed) {
  test_write_photo(".", path, test_picture_scene(seed, 96, 64));
}

static void write_scenes(const char *folder, int first_seed, int count) {
  for (int photo = 0; photo < count; photo++) {
    g_autofree char *path = g_strdup_printf("%s/%02d.png", folder, photo);
    write_scene(path, first_seed + photo);
  }
}

static void edit_photo(const char *path, const char *new_path, int brighter) {
  MosaicPicture *picture = read_picture(path);
  for (gsize i = 0; i < mosaic_picture_bytes(picture); i++)
    picture->pixels[i] = CLAMP(picture->pixels[i] + brighter, 0, 255);
  assert_int_equal(remove(path), 0);
  test_write_photo(".", new_path, picture);
}

/* The next shot of a burst: a corner has changed. */
static void write_next_shot(const char *path, const char *new_path) {
  MosaicPicture *picture = read_picture(path);
  for (int y = 0; y < 12; y++)
    memset(mosaic_picture_at(picture, 0, y), 128, 3 * 12);
  test_write_photo(".", new_path, picture);
}

static int count_named(const char *map_path, const char *name) {
  g_autoptr(GArray) map = read_map(map_path);
  int count = 0;
  for (guint i = 0; i < map->len; i++)
    count += g_str_equal(g_array_index(map, MapLine, i).name, name);
  return count;
}

/* As release 1.0 would have written it. */
static void turn_into_version_1(const char *path) {
  g_autofree char *text = read_text(path);
  g_autoptr(GRegex) added =
      g_regex_new(",\\s*\"(known-photos|cropped|crops)\" : \\[[^]]*\\]|,\\s*\"looks\" : \\{[^}]*\\}|"
                  ",\\s*\"place\" : \"[^\"]*\"",
                  0, 0, NULL);
  g_autofree char *older = g_regex_replace_literal(added, text, -1, 0, "", 0, NULL);
  write_text(path, older);
  edit_file(path, "\"version\" : 2", "\"version\" : 1");
}

static void a_namesake_never_takes_a_photos_place(void **state) {
  write_scenes("a", 100, 8);
  write_scenes("b", 200, 8);
  assert_runs(MAKE "-l a -l b --style texture --exclude b/05.png --pin 0,0=a/05.png --project new.mosaic");
  assert_runs(MAKE "-l a -l b --style texture --max-uses 7 --project old.mosaic");
  assert_runs("render new.mosaic --project older.mosaic");
  turn_into_version_1("old.mosaic");
  turn_into_version_1("older.mosaic");
  static const char *const projects[] = {"new.mosaic", "old.mosaic", "older.mosaic"};
  for (gsize i = 0; i < G_N_ELEMENTS(projects); i++)
    assert_fails(1, "no longer in the library", "render %s -l b -o no.png", projects[i]);
  assert_int_equal(remove("a/05.png"), 0);
  for (gsize i = 0; i < G_N_ELEMENTS(projects); i++)
    assert_fails(1, "1 photo is no longer in the library: “05.png”", "render %s -o no.png", projects[i]);
  write_scene("a/05.png", 300);
  assert_fails(1, "“05.png”", "render new.mosaic -o no.png");
  assert_false(g_file_test("no.png", G_FILE_TEST_EXISTS));
}

static void version_1_finds_an_edited_photo_by_its_whole_path(void **state) {
  write_scenes("a", 100, 8);
  write_scenes("b", 200, 8);
  assert_runs(MAKE "-l a -l b --style texture --max-uses 7 --project old.mosaic --map before.tsv");
  turn_into_version_1("old.mosaic");
  edit_photo("b/03.png", "b/03.png", 10);
  assert_runs("render old.mosaic --map after.tsv --project new.mosaic");
  assert_int_equal(count_named("after.tsv", "03.png"), count_named("before.tsv", "03.png"));
  edit_photo("b/03.png", "b/moved.jpg", 0);
  assert_fails(1, "“03.png”", "render old.mosaic -o no.png");
  assert_runs("render new.mosaic -o yes.png");
}

static void an_edited_photo_is_recognised_wherever_it_has_gone(void **state) {
  write_scenes("photos", 100, 12);
  assert_runs(MAKE "-l photos --exclude 03.png --pin 0,0=04.png --crop-photo 04.png=0,0,32 --project p.mosaic "
                   "--map before.tsv");
  edit_photo("photos/03.png", "photos/else/excluded.jpg", 0);
  edit_photo("photos/04.png", "photos/else/pinned.jpg", 12);
  assert_runs("render p.mosaic --map after.tsv");
  assert_int_equal(count_named("after.tsv", "else/pinned.jpg"), count_named("before.tsv", "04.png"));
  for (int round = 0; round < 2; round++) {
    assert_runs("generate p.mosaic --map again.tsv --project p.mosaic");
    g_autoptr(GArray) map = read_map("again.tsv");
    assert_string_equal(map_find(map, 0, 0)->name, "else/pinned.jpg");
    assert_true(map_find(map, 0, 0)->crop.height == 0.5);
    assert_int_equal(count_named("again.tsv", "else/excluded.jpg"), 0);
  }
}

static void an_exclusion_waits_for_its_photo(void **state) {
  write_scenes("photos", 100, 12);
  assert_runs(MAKE "-l photos --exclude 03.png --project p.mosaic");
  assert_int_equal(rename("photos/03.png", "away.png"), 0);
  assert_runs("generate p.mosaic --project p.mosaic");
  edit_photo("away.png", "photos/back.jpg", 0);
  assert_runs("generate p.mosaic --map back.tsv");
  assert_int_equal(count_named("back.tsv", "back.jpg"), 0);
}

static void a_lookalike_that_the_library_had_is_another_photo(void **state) {
  write_scenes("photos", 100, 12);
  write_next_shot("photos/03.png", "photos/next.png");
  assert_runs(MAKE "-l photos --exclude next.png --project p.mosaic");
  assert_int_equal(rename("photos/03.png", "away.png"), 0);
  assert_fails(1, "“03.png”", "render p.mosaic -o no.png");
  edit_photo("photos/next.png", "photos/next-again.png", 1);
  assert_fails(1, "“03.png”", "render p.mosaic -o no.png");

  /* It does pass for that photo where nothing better is known. */
  assert_int_equal(rename("photos/next-again.png", "next.png"), 0);
  assert_int_equal(rename("away.png", "photos/03.png"), 0);
  assert_runs(MAKE "-l photos --project p.mosaic");
  assert_int_equal(g_rename("next.png", "photos/03.png"), 0);
  assert_runs("render p.mosaic -o yes.png");
}

static void the_main_picture_may_be_edited_but_not_replaced(void **state) {
  write_scenes("photos", 100, 12);
  assert_runs(MAKE "-l photos --project p.mosaic");
  edit_photo("main.png", "main.jpg", 8);
  assert_runs("render p.mosaic --main main.jpg -o yes.png");
  write_picture("main.png", test_picture_scene(8, MAIN_WIDTH, MAIN_HEIGHT));
  assert_fails(1, "main.png” is not the main picture", "render p.mosaic -o no.png");
  assert_runs("generate p.mosaic -o yes.png");
}

/* White, but for so many columns of pixels on the left. */
static void write_mask(const char *path, int black) {
  MosaicPicture *mask = test_picture_flat(MAIN_WIDTH, MAIN_HEIGHT, 255, 255, 255);
  for (int y = 0; y < MAIN_HEIGHT; y++)
    memset(mosaic_picture_at(mask, 0, y), 0, 3 * black);
  test_write_photo(".", path, mask);
}

static void a_mask_and_a_shape_can_be_named_again_but_not_replaced(void **state) {
  write_scenes("photos", 100, 12);
  write_mask("mask.png", 12);
  assert_runs("shape export circle -o shape.mcs");
  assert_runs(MAKE "-l photos --mask mask.png --shape shape.mcs --project p.mosaic -o before.png");
  assert_int_equal(rename("mask.png", "moved.png"), 0);
  assert_fails(1, "with --mask", "render p.mosaic -o no.png");
  assert_int_equal(rename("shape.mcs", "moved.mcs"), 0);
  assert_fails(1, "with --shape", "render p.mosaic --mask moved.png -o no.png");
  assert_runs("render p.mosaic --mask moved.png --shape moved.mcs -o after.png --project p.mosaic");
  assert_true(same_contents("before.png", "after.png"));

  write_mask("again.jpg", 12);
  assert_runs("render p.mosaic --mask again.jpg -o yes.png");
  write_mask("other.png", 15);
  assert_fails(1, "is not the mask", "render p.mosaic --mask other.png -o no.png");
  assert_runs("shape export square -o moved.mcs");
  assert_fails(1, "is not the shape", "render p.mosaic -o no.png");
  assert_fails(2, "mosaic generate", "render p.mosaic --shape star -o no.png");
  assert_fails(2, "mosaic generate", "render p.mosaic --reset mask -o no.png");
}

static void a_project_that_lacks_a_photo_can_be_read_and_changed(void **state) {
  write_scenes("photos", 100, 12);
  assert_runs("generate main.png --columns 4 -l photos --project p.mosaic --map before.tsv -o before.png");
  g_autoptr(GArray) before = read_map("before.tsv");
  const char *name = map_find(before, 1, 1)->name, *other = map_find(before, 0, 0)->name;
  g_autofree char *path = g_build_path("/", "photos", name, NULL), *line = g_strdup_printf("\n-1\t%s\t1\n", name);
  assert_int_equal(rename(path, "away.png"), 0);
  assert_fails(1, "--refill", "render p.mosaic --map no.tsv");
  assert_runs("project uses p.mosaic");
  assert_holds(last_output(), line);
  assert_runs("project photo p.mosaic %s", name);
  assert_holds(last_output(), "\n0\t1\t1\t");
  assert_runs("project cell p.mosaic 1,1");
  assert_holds(last_messages(), name);
  assert_fails(1, name, "render p.mosaic --swap 2,2=%s -o no.png", other);
  assert_runs("render p.mosaic --swap 1,1=%s -o swapped.png --project p.mosaic", other);

  assert_runs("render p.mosaic --release 1,1 --project p.mosaic");
  assert_int_equal(rename("away.png", path), 0);
  assert_runs("render p.mosaic -o after.png");
  assert_true(same_contents("before.png", "after.png"));
}

static void assert_within_limits(const GArray *map, int distance, int most_uses) {
  const MapLine *lines = (const MapLine *)map->data;
  for (guint i = 0; i < map->len; i++) {
    assert_in_range(map_count_uses(map, lines[i].photo), 1, most_uses);
    for (guint j = 0; j < i; j++)
      assert_true(lines[i].photo != lines[j].photo || ABS(lines[i].col - lines[j].col) > distance ||
                  ABS(lines[i].row - lines[j].row) > distance);
  }
}

static void refilling_changes_only_the_cells_of_gone_photos(void **state) {
  write_scenes("photos", 100, 40);
  assert_runs(MAKE "-l photos --min-distance 2 --max-uses 4 --exclude 09.png --pin 3,3=01.png --project p.mosaic");
  assert_runs("render p.mosaic --swap 6,6=02.png --map before.tsv --project p.mosaic");
  assert_int_equal(remove("photos/02.png"), 0);
  assert_fails(1, "“02.png”", "render p.mosaic -o no.png");
  assert_int_equal(remove("photos/01.png"), 0);
  assert_runs("render p.mosaic --refill --map after.tsv -o after.png --project p.mosaic");
  g_autoptr(GArray) before = read_map("before.tsv"), after = read_map("after.tsv");
  for (guint i = 0; i < before->len; i++) {
    MapLine was = g_array_index(before, MapLine, i), is = g_array_index(after, MapLine, i);
    if (!g_str_equal(was.name, "01.png") && !g_str_equal(was.name, "02.png"))
      assert_true(g_str_equal(was.name, is.name) && mosaic_area_equal(was.crop, is.crop) && was.cost == is.cost);
  }
  assert_within_limits(after, 2, 4);
  assert_int_equal(count_named("after.tsv", "09.png"), 0);
  assert_runs("render p.mosaic -o again.png");
  assert_null(strstr(last_messages(), "passed over"));
  assert_true(same_contents("after.png", "again.png"));
}

static void refilling_goes_past_a_limit_only_if_it_must(void **state) {
  write_scenes("photos", 100, 12);
  assert_runs("generate main.png --columns 4 -l photos --max-uses 1 --project p.mosaic");
  assert_int_equal(remove("photos/01.png"), 0);
  assert_runs("render p.mosaic --refill --map over.tsv");
  assert_holds(last_messages(), "No photo could fill 1 cell within the limits");
  write_scene("photos/new.png", 300);
  assert_runs("render p.mosaic --refill --map within.tsv");
  assert_int_equal(count_named("within.tsv", "new.png"), 1);
}

#define TEST(name) cmocka_unit_test_setup(name, enter_empty_folder)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_namesake_never_takes_a_photos_place),
      TEST(version_1_finds_an_edited_photo_by_its_whole_path),
      TEST(an_edited_photo_is_recognised_wherever_it_has_gone),
      TEST(an_exclusion_waits_for_its_photo),
      TEST(a_lookalike_that_the_library_had_is_another_photo),
      TEST(the_main_picture_may_be_edited_but_not_replaced),
      TEST(a_mask_and_a_shape_can_be_named_again_but_not_replaced),
      TEST(a_project_that_lacks_a_photo_can_be_read_and_changed),
      TEST(refilling_changes_only_the_cells_of_gone_photos),
      TEST(refilling_goes_past_a_limit_only_if_it_must),
  };
  return cmocka_run_group_tests(tests, enter_workshop_with_library, NULL);
}
