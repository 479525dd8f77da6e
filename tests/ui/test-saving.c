/* Seeded runs of edits, undos, saves, moves and reopenings, beside a model of what each step of undo and each file must
 * hold. Saves are often not waited for, so they overlap whatever comes next. */
#include "ui/studio.h"

#include "model/edits.h"
#include "model/inputs.h"
#include "model/project.h"

#include <glib/gstdio.h>

enum { SEEDS = 4, STEPS = 60, FILES = 3 };

typedef struct {
  const char *path;
  const char *work;   /* NULL if there is no such file */
  const char *mosaic; /* NULL if it was saved before the mosaic had caught up */
  gboolean is_pending;
} File;

/* Descriptions are interned. */
static struct {
  GRand *dice;
  AppSession *session;
  AppProject *project;
  const char *main, *photos; /* where they are now */
  int moves;
  File files[FILES];
  GPtrArray *history;
  guint present;
  int open_file; /* or −1 */
  int conflicts;
  gboolean has_opened;
  GString *steps;
} world;

static int roll(int sides) {
  return g_rand_int_range(world.dice, 0, sides);
}

static const AppState *now(void) {
  return app_session_state(world.session);
}

static void assert_same(const char *found, const char *expected, const char *what) {
  if (found != expected)
    fail_msg("%s after%s:\n%s\ninstead of\n%s", what, world.steps->str, found, expected);
}

static void add_area(GString *text, MosaicArea area) {
  g_string_append_printf(text, " (%.6f %.6f %.6f %.6f)", area.x, area.y, area.width, area.height);
}

static void add_photo(GString *text, const char *label, guint64 id) {
  g_string_append_printf(text, "\n%s %" G_GINT64_MODIFIER "x", label, id);
}

/* All that the user has done, in words that depend on no path. */
static const char *describe_work(const MosaicDocument *document) {
  g_autoptr(GString) text = g_string_new(document->grid_print);
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    g_autofree char *value = mosaic_value_format(mosaic_setting(id), document->settings.given[id]);
    if (value)
      g_string_append_printf(text, " %s=%s", mosaic_setting(id)->name, value);
  }
  for (MosaicHoldKind kind = MOSAIC_HOLD_PIN; kind <= MOSAIC_HOLD_SWAP; kind++)
    for (guint i = 0; i < document->holds->len; i++) {
      MosaicHold hold = g_array_index(document->holds, MosaicHold, i);
      if (hold.kind != kind)
        continue;
      add_photo(text, kind == MOSAIC_HOLD_PIN ? "pin" : "swap", hold.photo.id);
      add_area(text, hold.place);
    }
  for (guint i = 0; i < document->excluded->len; i++)
    add_photo(text, "excluded", g_array_index(document->excluded, MosaicPhotoKey, i).id);
  for (guint i = 0; i < document->crops->len; i++) {
    add_photo(text, "cropped", g_array_index(document->crops, MosaicHandCrop, i).photo.id);
    add_area(text, g_array_index(document->crops, MosaicHandCrop, i).area);
  }
  for (guint i = 0; i < document->edits->len; i++) {
    g_string_append(text, g_array_index(document->edits, MosaicCellEdit, i).on ? "\non" : "\noff");
    add_area(text, g_array_index(document->edits, MosaicCellEdit, i).place);
  }
  if (document->shape)
    g_string_append_printf(text, "\nshape %d", document->shape->odd_row_offset);
  guint64 sum = 0;
  for (int photo = 0; document->library && photo < mosaic_library_count(document->library); photo++)
    sum += mosaic_library_photo(document->library, photo)->id;
  add_photo(text, "library", sum);
  return g_intern_string(text->str);
}

static const char *describe_mosaic(const MosaicResult *result) {
  const MosaicScene *scene = &result->scene;
  assert_int_equal(result->gone->len, 0);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int cell = 0; cell < scene->plan->count; cell++) {
    MosaicPlacement own = scene->plan->placements[cell];
    add_photo(text, own.own_light ? "home" : "cell", mosaic_library_photo(scene->library, own.photo)->id);
    add_area(text, mosaic_grid_cell(scene->grid, cell)->box);
    add_area(text, own.crop);
  }
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, -1);
  return g_intern_string(digest);
}

static const char *present_work(void) {
  return describe_work(app_session_document(world.session));
}

/* NULL if a rule is unmet. */
static const char *settled_mosaic(void) {
  WAIT_UNTIL(!app_session_is_busy(world.session));
  const MosaicResult *result = app_session_settled_result(world.session);
  if (!result && !strstr(now()->problem, "Most uses of a photo"))
    fail_msg("%s after%s", now()->problem, world.steps->str);
  assert_non_null(now()->result);
  return result ? describe_mosaic(result) : NULL;
}

/* Call it after whatever may have been a step of undo. */
static void note_change(void) {
  if (now()->history.past.length == world.present)
    return;
  g_ptr_array_set_size(world.history, ++world.present);
  g_ptr_array_add(world.history, (gpointer)present_work());
  assert_int_equal(now()->history.past.length, world.present);
}

/* As the user does when the window says that they are missing. */
static void choose_moved_inputs(void) {
  const char *before = present_work();
  if (!g_str_equal(app_session_document(world.session)->main, world.main)) {
    app_set_main_picture(world.session, world.main);
    note_change();
  }
  const MosaicDocument *document = app_session_document(world.session);
  if (!document->library && !g_str_equal(document->libraries->pdata[0], world.photos)) {
    app_set_photos(world.session, (const char *[]){world.photos, NULL});
    note_change();
  }
  assert_same(present_work(), before, "the work with its inputs chosen again");
}

static void set_one_of(MosaicSettingId id, const char *first, const char *second, const char *third) {
  const char *texts[] = {first, second, third};
  assert_true(app_set_text(world.session, id, texts[roll(3)], NULL));
}

static void change_setting(void) {
  int choice = roll(4);
  if (choice == 0)
    set_one_of(MOSAIC_SETTING_COLUMNS, "10", "12", "15");
  else if (choice == 1)
    set_one_of(MOSAIC_SETTING_GAP, "3", "8", NULL);
  else if (choice == 2)
    set_one_of(MOSAIC_SETTING_MAX_USES, "1", "9", NULL);
  else
    set_one_of(MOSAIC_SETTING_PRINT, "3x3cm", "2x4cm", NULL);
}

static void edit_shape(void) {
  g_autoptr(MosaicShape) brick = mosaic_shape_open("brick", NULL);
  g_autoptr(MosaicShape) shape = mosaic_shape_copy(brick);
  shape->odd_row_offset = roll(shape->mask->width);
  app_set_shape(world.session, shape, APP_NO_GESTURE);
}

static gboolean is_excluded(guint64 id) {
  const GArray *excluded = app_session_document(world.session)->excluded;
  for (guint i = 0; i < excluded->len; i++)
    if (g_array_index(excluded, MosaicPhotoKey, i).id == id)
      return TRUE;
  return FALSE;
}

/* The photo is always one that the mosaic shows. */
static void edit_cell_or_photo(void) {
  if (!settled_mosaic())
    return;
  const MosaicPlan *plan = now()->result->scene.plan;
  int cell = roll(plan->count), photo = plan->placements[roll(plan->count)].photo, choice = roll(7);
  assert_false(is_excluded(mosaic_library_photo(now()->library, photo)->id));
  AppPoint point = {roll(STUDIO_WIDTH), roll(STUDIO_HEIGHT)};
  const MosaicLibrary *library = app_session_document(world.session)->library;
  g_string_append_printf(world.steps, "%d", choice);
  if (choice == 0) {
    app_swap(world.session, cell, (MosaicPlacement){.photo = photo});
  } else if (choice == 1) {
    app_pin(world.session, cell, photo);
  } else if (choice == 2) {
    app_set_excluded(world.session, now()->library, &photo, 1, TRUE);
  } else if (choice == 3) {
    app_crop_photo(world.session, photo, &(MosaicArea){roll(3) / 6.0, 0.25, 0.5, 0.75});
  } else if (choice == 4) {
    app_toggle_cells(world.session, 0, point, point);
  } else {
    app_remove_photos(world.session, &photo, 1);
    WAIT_UNTIL(app_session_document(world.session)->library != library);
  }
}

static void travel(gboolean back) {
  if (back && world.present > 0) {
    app_session_undo(world.session);
    world.present--;
  } else if (!back && world.present + 1 < world.history->len) {
    app_session_redo(world.session);
    world.present++;
  }
  assert_same(present_work(), world.history->pdata[world.present], "the work");
  choose_moved_inputs();
}

static const char *move(const char *path, const char *name) {
  g_autofree char *new_name = g_strdup_printf("%d-%s", ++world.moves, name);
  assert_int_equal(g_rename(path, studio_path(new_name)), 0);
  return studio_path(new_name);
}

static void move_an_input(void) {
  const char *before = settled_mosaic();
  WAIT_UNTIL(!app_project_is_saving(world.project));
  if (roll(2))
    world.main = move(world.main, "main.png");
  else
    world.photos = move(world.photos, "photos");
  choose_moved_inputs();
  assert_same(settled_mosaic(), before, "the mosaic with its inputs moved");
}

static void save_to(int file) {
  gboolean waits = roll(2);
  app_project_save(world.project, world.files[file].path);
  world.files[file].work = present_work();
  world.files[file].mosaic = waits ? settled_mosaic() : NULL;
  world.files[file].is_pending = TRUE;
  world.open_file = file;
  if (waits)
    WAIT_UNTIL(!app_project_is_saving(world.project) && !app_project_is_modified(world.project));
}

static void check_file(const File *file, GHashTable *needed) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicDocument) document = mosaic_project_open(file->path, &error);
  assert_no_error(error);
  assert_same(describe_work(document), file->work, file->path);
  if (document->library) {
    assert_true(g_str_has_prefix(document->libraries->pdata[0], file->path));
    g_hash_table_add(needed, g_strdup(document->libraries->pdata[0]));
  }
  if (!file->mosaic)
    return;
  assert_false(mosaic_document_plan_is_behind(document));
  g_free(document->main);
  document->main = g_strdup(world.main);
  g_free(document->libraries->pdata[0]);
  document->libraries->pdata[0] = g_strdup(world.photos);
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(&(MosaicPipelineOptions){.never_match = TRUE});
  g_autoptr(MosaicResult) result = mosaic_pipeline_run(pipeline, document, NULL, &error);
  assert_no_error(error);
  assert_same(describe_mosaic(result), file->mosaic, file->path);
}

static void check_files(void) {
  WAIT_UNTIL(!app_project_is_saving(world.project));
  g_autoptr(GHashTable) needed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (File *file = world.files; file < world.files + FILES; file++) {
    file->is_pending = FALSE;
    if (file->work)
      check_file(file, needed);
  }
  for (const File *file = world.files; file < world.files + FILES; file++) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
      g_autofree char *path = g_build_path("/", folder, name, NULL);
      if (!g_str_has_suffix(name, ".mosaic") && !g_hash_table_contains(needed, path))
        fail_msg("%s is left over after%s", path, world.steps->str);
    }
  }
}

static void start_history(void) {
  g_ptr_array_set_size(world.history, 0);
  world.present = now()->history.past.length;
  if (world.present > 0)
    g_ptr_array_add(world.history, (gpointer)describe_work(now()->history.past.head->data));
  g_ptr_array_add(world.history, (gpointer)present_work());
}

/* A save to another file may still be waiting for its mosaic. */
static void reopen(void) {
  int file = roll(FILES);
  if (!world.files[file].work)
    return;
  if (world.files[file].is_pending || roll(2))
    check_files();
  world.has_opened = FALSE;
  app_project_open(world.project, world.files[file].path);
  WAIT_UNTIL(world.has_opened);
  world.open_file = file;
  assert_same(present_work(), world.files[file].work, "the work that was opened");
  start_history();
  check_files();
  assert_string_equal(app_project_path(world.project), world.files[file].path);
  assert_false(app_project_is_modified(world.project));
  choose_moved_inputs();
  const char *mosaic = settled_mosaic();
  if (world.files[file].mosaic)
    assert_same(mosaic, world.files[file].mosaic, "the mosaic that was opened");
}

static void save_from_elsewhere(void) {
  if (world.open_file < 0)
    return;
  WAIT_UNTIL(!app_project_is_saving(world.project));
  File *file = &world.files[world.open_file];
  g_autoptr(MosaicDocument) document = mosaic_project_open(file->path, NULL);
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_OVERLAY, ++world.moves % 100);
  assert_true(mosaic_project_save(document, NULL, file->path, NULL, NULL));
  file->work = describe_work(document);

  int conflicts = world.conflicts;
  app_project_save(world.project, file->path);
  check_files();
  assert_int_equal(world.conflicts, conflicts + 1);
  app_project_overwrite(world.project);
  *file = (File){file->path, present_work(), settled_mosaic(), FALSE};
  check_files();
}

static void take_step(void) {
  int choice = roll(20);
  g_string_append_printf(world.steps, " %c", "ssshcccccuuurSSAmooe"[choice]);
  if (choice < 9) {
    if (choice < 3)
      change_setting();
    else if (choice < 4)
      edit_shape();
    else
      edit_cell_or_photo();
    note_change();
  } else if (choice < 13) {
    travel(choice < 12);
  } else if (choice < 16) {
    save_to(choice < 15 && world.open_file >= 0 ? world.open_file : roll(FILES));
  } else if (choice < 17) {
    move_an_input();
  } else if (choice < 19) {
    reopen();
  } else {
    save_from_elsewhere();
  }
}

static void on_failure(AppSession *session, const char *heading, const char *message) {
  fail_msg("%s: %s after%s", heading, message, world.steps->str);
}

static void count(int *counter) {
  ++*counter;
}

static void start_world(guint32 seed) {
  static const char *const names[FILES] = {"work/a.mosaic", "work/b.mosaic", "other/a.mosaic"};
  for (int i = 0; i < FILES; i++) {
    g_autofree char *name = g_strdup_printf("seed-%u/%s", seed, names[i]), *folder = g_path_get_dirname(name);
    g_mkdir_with_parents(studio_path(folder), 0700);
    world.files[i] = (File){.path = studio_path(name)};
  }
  world.dice = g_rand_new_with_seed(seed);
  world.steps = g_string_new(NULL);
  g_string_printf(world.steps, " seed %u:", seed);
  world.history = g_ptr_array_new();
  world.open_file = -1;
  world.session = app_session_new();
  world.project = app_project_new(world.session);
  g_signal_connect(world.session, "failure", G_CALLBACK(on_failure), NULL);
  g_signal_connect_swapped(world.project, "conflict", G_CALLBACK(count), &world.conflicts);
  g_signal_connect_swapped(world.project, "opened", G_CALLBACK(count), &world.has_opened);
  MosaicDocument *document = mosaic_document_new();
  document->main = g_strdup(world.main);
  g_ptr_array_add(document->libraries, g_strdup(world.photos));
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_COLUMNS, 12);
  mosaic_settings_set_number(&document->settings, MOSAIC_SETTING_PHOTO_SIZE, 64);
  app_session_start(world.session, document);
  start_history();
}

static void end_world(void) {
  app_project_close(world.project);
  app_session_stop(world.session);
  app_jobs_drain();
  g_object_unref(world.project);
  g_object_unref(world.session);
  g_rand_free(world.dice);
  g_string_free(world.steps, TRUE);
  g_ptr_array_unref(world.history);
}

static void every_file_holds_the_work_as_it_was_saved(void **state) {
  world.main = studio_path(STUDIO_MAIN);
  world.photos = studio_path("photos");
  for (guint32 seed = 1; seed <= SEEDS; seed++) {
    start_world(seed);
    for (int step = 0; step < STEPS; step++)
      take_step();
    check_files();
    end_world();
  }
}

int main(void) {
  studio_open();
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_holds_the_work_as_it_was_saved)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
