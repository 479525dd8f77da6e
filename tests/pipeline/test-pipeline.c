#include "pipeline/workshop.h"

#include "mosaic.h"
#include "pipeline/result.h"

typedef struct {
  MosaicPipeline *pipeline;
  MosaicDocument *document;
  MosaicResult *result;
  GString *heard; /* the stages that began in the last run, and its notices */
  const char *cancel_at;
  MosaicTask task;
} Bench;

static void hear_stage(const char *stage, gint64 done, gint64 total, gpointer data) {
  Bench *bench = data;
  g_string_append(bench->heard, stage);
  if (g_strcmp0(stage, bench->cancel_at) == 0)
    g_cancellable_cancel(bench->task.cancellable);
}

static void hear_notice(MosaicNotice kind, const char *message, gpointer data) {
  g_string_append(((Bench *)data)->heard, message);
}

static void set(Bench *bench, const char *name, const char *text) {
  assert_true(mosaic_settings_parse(&bench->document->settings, mosaic_setting_find(name), text, NULL));
}

static void run(Bench *bench) {
  g_autoptr(GError) error = NULL;
  g_string_truncate(bench->heard, 0);
  g_clear_pointer(&bench->result, mosaic_result_unref);
  bench->result = mosaic_pipeline_run(bench->pipeline, bench->document, &bench->task, &error);
  assert_no_error(error);
}

static gboolean heard(const Bench *bench, const char *words) {
  return strstr(bench->heard->str, words) != NULL;
}

static int set_up(void **state) {
  Bench *bench = *state = g_new0(Bench, 1);
  bench->pipeline = mosaic_pipeline_new(NULL);
  bench->document = mosaic_document_new();
  bench->document->main = g_strdup("main.png");
  g_ptr_array_add(bench->document->libraries, g_strdup("photos"));
  bench->heard = g_string_new(NULL);
  bench->task = (MosaicTask){
      .threads = 3, .cancellable = g_cancellable_new(), .progress = hear_stage, .notice = hear_notice, .data = bench};
  set(bench, "style", "texture");
  set(bench, "columns", "12");
  set(bench, "crop", "centre");
  run(bench);
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  g_clear_pointer(&bench->result, mosaic_result_unref);
  mosaic_pipeline_free(bench->pipeline);
  mosaic_document_free(bench->document);
  g_string_free(bench->heard, TRUE);
  g_object_unref(bench->task.cancellable);
  g_free(bench);
  return 0;
}

static void assert_as_if_fresh(const Bench *bench) {
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  g_autoptr(MosaicResult) fresh = mosaic_pipeline_run(pipeline, bench->document, NULL, NULL);
  const MosaicPlan *plan = bench->result->scene.plan;
  assert_int_equal(plan->count, fresh->scene.plan->count);
  assert_memory_equal(plan->placements, fresh->scene.plan->placements, plan->count * sizeof(MosaicPlacement));
  MosaicRect all = {0, 0, 90, 60};
  g_autoptr(MosaicPicture) drawn = mosaic_render(bench->result->renderer, 90, 60, all, NULL, NULL);
  g_autoptr(MosaicPicture) expected = mosaic_render(fresh->renderer, 90, 60, all, NULL, NULL);
  assert_memory_equal(drawn->pixels, expected->pixels, mosaic_picture_bytes(expected));
}

/* One change after another, so that each meets a cache that earlier ones have filled. */
static void a_change_repeats_only_the_stages_that_it_reaches(void **state) {
  enum { LIBRARY = 1, CELLS = 2, TILES = 4, MATCH = 8 };
  static const char *const stages[] = {"Finding photos", "Preparing cells", "Preparing tiles", "Matching"};
  static const struct {
    const char *name, *text;
    int repeated;
  } changes[] = {
      {"gap", "10", 0},
      {"overlay", "20", 0},
      {"background", "red", 0},
      {"width", "500", 0},
      {"backend", "reference", 0},
      {"repeat-addition", "500", MATCH},
      {"repeat-range", "2", MATCH},
      {"min-distance", "1", MATCH},
      {"max-uses", "9", MATCH},
      {"duplicates", "once", MATCH},
      {"variants", "mirror", TILES | MATCH},
      {"scheme", "triadic", CELLS | MATCH},
      {"columns", "6", CELLS | MATCH},
      {"print", "10x10cm", CELLS | MATCH},
      {"print", "20x20cm", 0},
      {"colour-adjust", "0", CELLS | TILES | MATCH},
      {"metric", "rgb", CELLS | TILES | MATCH},
      {"detail", "25", CELLS | TILES | MATCH},
      {"crop", "entropy", LIBRARY | TILES | MATCH},
      {"relight", "50", CELLS | TILES | MATCH},
      {"focus", "10,10,30,30", MATCH},
      {"focus", "60,10,30,30", MATCH},
  };
  Bench *bench = *state;
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    set(bench, changes[i].name, changes[i].text);
    run(bench);
    g_string_replace(bench->heard, "Sharing out the photos", "Matching", 0); /* as it is called under a cap */
    for (gsize stage = 0; stage < G_N_ELEMENTS(stages); stage++)
      if (heard(bench, stages[stage]) != (changes[i].repeated >> stage & 1))
        fail_msg("--%s: wrong about “%s”", changes[i].name, stages[stage]);
    assert_as_if_fresh(bench);
  }
}

static void a_new_main_picture_reaches_the_plan(void **state) {
  Bench *bench = *state;
  write_picture("other.png", test_picture_smooth(8, MAIN_WIDTH, MAIN_HEIGHT));
  g_free(bench->document->main);
  bench->document->main = g_strdup("other.png");
  run(bench);
  assert_false(heard(bench, "Finding photos"));
  assert_as_if_fresh(bench);
}

static void a_swap_changes_one_cell_and_a_pin_matches_again(void **state) {
  Bench *bench = *state;
  g_autoptr(MosaicPlan) before = mosaic_plan_ref(bench->result->scene.plan);
  int photo = (before->placements[0].photo + 1) % PHOTO_COUNT;
  MosaicHold hold = {MOSAIC_HOLD_SWAP, {0, 0, 0}, mosaic_photo_key(bench->result->scene.library, photo), .variant = 3};
  mosaic_document_hold(bench->document, hold);
  run(bench);
  const MosaicPlan *after = bench->result->scene.plan;
  assert_false(heard(bench, "Matching"));
  assert_int_equal(after->placements[0].photo, photo);
  assert_int_equal(after->placements[0].variant, 3);
  assert_memory_equal(after->placements + 1, before->placements + 1, (before->count - 1) * sizeof(MosaicPlacement));

  hold.kind = MOSAIC_HOLD_PIN;
  mosaic_document_hold(bench->document, hold);
  run(bench);
  assert_true(heard(bench, "Matching"));
  assert_int_equal(bench->result->matched->placements[0].photo, photo);
  assert_int_not_equal(bench->result->matched->placements[1].photo, photo);
}

static void a_hold_without_its_cell_is_passed_over_or_refused(void **state) {
  Bench *bench = *state;
  mosaic_document_hold(bench->document,
                       (MosaicHold){MOSAIC_HOLD_PIN, {0, 50, 0}, mosaic_photo_key_typed("3"), .variant = -1});
  run(bench);
  assert_true(heard(bench, "passed over"));
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicPipeline) strict = mosaic_pipeline_new(&(MosaicPipelineOptions){.strict = TRUE});
  assert_null(mosaic_pipeline_run(strict, bench->document, NULL, &error));
  assert_error(error, MOSAIC_ERROR_USAGE, "column 50");
}

static void cancelling_keeps_what_was_finished(void **state) {
  Bench *bench = *state;
  g_autoptr(GError) error = NULL;
  set(bench, "metric", "cie76");
  bench->cancel_at = "Matching";
  assert_null(mosaic_pipeline_run(bench->pipeline, bench->document, &bench->task, &error));
  assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
  bench->cancel_at = NULL;
  g_cancellable_reset(bench->task.cancellable);
  run(bench);
  assert_false(heard(bench, "Preparing"));
  assert_as_if_fresh(bench);
}

static void keep_preview(MosaicResult *unfinished, gpointer data) {
  Bench *bench = data;
  if (unfinished->finished || g_cancellable_is_cancelled(bench->task.cancellable))
    return;
  mosaic_result_unref(bench->result);
  bench->result = mosaic_result_ref(unfinished);
  g_cancellable_cancel(bench->task.cancellable);
}

static void a_preview_shows_the_plan_so_far(void **state) {
  Bench *bench = *state;
  g_autoptr(MosaicPipeline) pipeline =
      mosaic_pipeline_new(&(MosaicPipelineOptions){.preview = keep_preview, .data = bench});
  set(bench, "backend", "reference");
  set(bench, "metric", "ciede2000");
  set(bench, "columns", "240");
  assert_null(mosaic_pipeline_run(pipeline, bench->document, &bench->task, NULL));
  const MosaicPlan *plan = bench->result->scene.plan;
  assert_int_equal(plan->count, 240 * 160);
  assert_int_not_equal(plan->placements[0].photo, MOSAIC_NO_PHOTO);
  assert_int_equal(plan->placements[plan->count - 1].photo, MOSAIC_NO_PHOTO);
}

static void a_preview_after_an_edit_keeps_the_other_cells_photos(void **state) {
  Bench *bench = *state;
  g_autoptr(MosaicPipeline) pipeline =
      mosaic_pipeline_new(&(MosaicPipelineOptions){.preview = keep_preview, .data = bench});
  set(bench, "columns", "240");
  g_autoptr(MosaicResult) before = mosaic_pipeline_run(pipeline, bench->document, NULL, NULL);
  g_cancellable_reset(bench->task.cancellable);
  set(bench, "backend", "reference");
  set(bench, "metric", "ciede2000");
  MosaicCellEdit edit = {{0, 1, 1}, .on = FALSE};
  g_array_append_val(bench->document->edits, edit);
  assert_null(mosaic_pipeline_run(pipeline, bench->document, &bench->task, NULL));
  const MosaicPlan *plan = bench->result->scene.plan;
  assert_int_equal(plan->count, 240 * 160 - 1);
  assert_int_equal(plan->placements[plan->count - 1].photo, before->scene.plan->placements[plan->count].photo);
}

static void ranking_starts_with_the_first_cells_choice_and_skips_exclusions(void **state) {
  Bench *bench = *state;
  MosaicPlacement chosen = bench->result->scene.plan->placements[0];
  g_autoptr(GArray) all = mosaic_pipeline_rank(bench->pipeline, bench->result, 0, 1000, NULL, NULL);
  assert_int_equal(all->len, PHOTO_COUNT);
  assert_memory_equal(all->data, &chosen, sizeof chosen);

  MosaicPhotoKey key = mosaic_photo_key(bench->result->scene.library, chosen.photo);
  g_array_append_val(bench->document->excluded, key);
  run(bench);
  g_autoptr(GArray) rest = mosaic_pipeline_rank(bench->pipeline, bench->result, 0, 1000, NULL, NULL);
  assert_int_equal(rest->len, PHOTO_COUNT - 1);
  assert_memory_equal(rest->data, &g_array_index(all, MosaicPlacement, 1), rest->len * sizeof chosen);
  run(bench);
  assert_false(heard(bench, "Matching"));
}

static void reopen(Bench *bench, const char *path) {
  assert_true(mosaic_project_save(bench->document, bench->result, path, NULL, NULL));
  mosaic_document_free(bench->document);
  mosaic_pipeline_free(bench->pipeline);
  bench->document = mosaic_project_open(path, NULL);
  bench->pipeline = mosaic_pipeline_new(NULL);
  assert_non_null(bench->document);
}

static void a_saved_plan_stands_in_until_matching_changes(void **state) {
  Bench *bench = *state;
  reopen(bench, "saved.mosaic");
  set(bench, "gap", "5");
  run(bench);
  assert_false(heard(bench, "Preparing tiles"));
  assert_null(bench->result->backend);
  set(bench, "repeat-addition", "900");
  run(bench);
  assert_true(heard(bench, "Matching"));
}

static void a_plan_saved_in_the_midst_of_a_change_is_matched_again(void **state) {
  Bench *bench = *state;
  set(bench, "repeat-addition", "900");
  reopen(bench, "midst.mosaic");
  assert_non_null(bench->document->saved);
  run(bench);
  assert_true(heard(bench, "Matching"));
}

static void a_plan_that_no_longer_fits_is_not_given_up_unasked(void **state) {
  Bench *bench = *state;
  reopen(bench, "unfit.mosaic");
  edit_file("unfit.mosaic", "\"columns\" : 12", "\"columns\" : 10");
  mosaic_document_free(bench->document);
  bench->document = mosaic_project_open("unfit.mosaic", NULL);
  g_autoptr(GError) error = NULL;
  assert_null(mosaic_pipeline_run(bench->pipeline, bench->document, NULL, &error));
  assert_error(error, MOSAIC_ERROR_STALE, "has changed");
  mosaic_document_forget_plan(bench->document);
  run(bench);
  assert_int_equal(bench->result->scene.plan->count, 10 * 7);
}

static void what_was_edited_in_memory_is_saved_beside_the_project(void **state) {
  Bench *bench = *state;
  bench->document->library = mosaic_library_remove(bench->result->scene.library, (int[]){0, 1}, 2, NULL);
  bench->document->shape = mosaic_shape_open("hexagon", NULL);
  run(bench);
  g_autoptr(MosaicPlan) plan = mosaic_plan_ref(bench->result->scene.plan);
  reopen(bench, "edited.mosaic");
  run(bench);
  assert_null(bench->result->backend);
  assert_int_equal(mosaic_library_count(bench->result->scene.library), PHOTO_COUNT - 2);
  assert_memory_equal(bench->result->scene.plan->placements, plan->placements, plan->count * sizeof(MosaicPlacement));
}

static void restyling_keeps_the_plan(void **state) {
  Bench *bench = *state;
  set(bench, "gap", "20");
  set(bench, "width", "300");
  set(bench, "columns", "3");
  g_autoptr(MosaicResult) restyled = mosaic_result_restyle(bench->result, &bench->document->settings);
  MosaicExportSummary summary;
  assert_ptr_equal(restyled->scene.plan, bench->result->scene.plan);
  assert_true(restyled->scene.look.gap == 0.2);
  assert_true(mosaic_result_summarise(restyled, "out.png", MOSAIC_EXPORT_MOSAIC, &summary, NULL));
  assert_int_equal(summary.width, 300);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_change_repeats_only_the_stages_that_it_reaches),
      TEST(a_new_main_picture_reaches_the_plan),
      TEST(a_swap_changes_one_cell_and_a_pin_matches_again),
      TEST(a_hold_without_its_cell_is_passed_over_or_refused),
      TEST(cancelling_keeps_what_was_finished),
      TEST(a_preview_shows_the_plan_so_far),
      TEST(a_preview_after_an_edit_keeps_the_other_cells_photos),
      TEST(ranking_starts_with_the_first_cells_choice_and_skips_exclusions),
      TEST(a_saved_plan_stands_in_until_matching_changes),
      TEST(a_plan_saved_in_the_midst_of_a_change_is_matched_again),
      TEST(a_plan_that_no_longer_fits_is_not_given_up_unasked),
      TEST(what_was_edited_in_memory_is_saved_beside_the_project),
      TEST(restyling_keeps_the_plan),
  };
  return cmocka_run_group_tests(tests, enter_workshop, NULL);
}
