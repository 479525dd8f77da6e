/* Heads in libraries: whenever they are found they are the same, and crops keep them. */
#include "support/photos.h"

#include "image/area.h"
#include "library/pixels.h"
#include "library/variants.h"

static MosaicLibrary *open_people(void) {
  test_need_face_model();
  g_autofree char *folder = test_data_path("photos/people/photos");
  return test_open_library(folder, (MosaicLibraryOptions){.crop = MOSAIC_CROP_ATTENTION}, NULL);
}

/* Runs `mosaic library` in a folder, with the model from `models`, and gives all that it printed. */
static char *run_with_models(const char *models, const char *folder, const char *words) {
  g_autofree char *program = g_shell_quote(test_path(g_getenv("G_TEST_BUILDDIR"), "src/cli/mosaic"));
  g_autofree char *line = g_strconcat(program, " library ", words, NULL);
  g_auto(GStrv) arguments = NULL, environment = g_environ_setenv(g_get_environ(), "MOSAIC_MODELS", models, TRUE);
  environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);
  char *messages;
  int status;
  assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
  assert_true(g_spawn_sync(folder, arguments, environment, 0, NULL, NULL, NULL, &messages, &status, NULL));
  assert_int_equal(status, 0);
  return messages;
}

static void a_missing_or_wrong_model_is_named_once_and_only_when_wanted(void **state) {
  const char *models = test_folder(), *folder = test_folder_of_scenes(3, 100, 80);
  g_autofree char *unwanted = run_with_models(models, folder, "build . -o a.mil");
  assert_null(strstr(unwanted, "model"));
  g_autofree char *missing = run_with_models(models, folder, "build a.mil 0.jpg -o b.mil --crop face");
  const char *first = strstr(missing, "The face model is missing");
  assert_true(first && !strstr(first + 1, "The face model") && strstr(first, models) && strstr(first, "https://"));
  g_autofree char *zeros = g_malloc0(317434);
  test_write_file(models, "yunet_n_320_320.onnx", zeros, 317434);
  g_autofree char *wrong = run_with_models(models, folder, "set a.mil --crop face");
  assert_non_null(strstr(wrong, "is damaged, or is another file"));
}

static void assert_same_heads(const MosaicLibrary *library, const MosaicLibrary *other) {
  int heads = 0;
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index), *twin = mosaic_library_photo(other, index);
    assert_true(photo->knows_heads && twin->knows_heads);
    assert_int_equal(photo->head_count, twin->head_count);
    if (photo->head_count > 0)
      assert_memory_equal(photo->heads, twin->heads, photo->head_count * sizeof *photo->heads);
    heads += photo->head_count;
  }
  assert_true(heads >= mosaic_library_count(library));
}

static const char *folder_of_portraits(void) {
  test_need_face_model();
  g_autofree char *path = test_data_path("photos/portraits/family.jpg");
  g_autoptr(GBytes) bytes = test_read_file(path);
  const char *folder = test_folder();
  test_write_file(folder, "photos/large.jpg", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_autoptr(MosaicLibrary) family = test_open_library(path, (MosaicLibraryOptions){0}, NULL);
  const MosaicArea square = mosaic_library_photo(family, 0)->crop;
  test_write_photo(folder, "photos/square.jpg", mosaic_library_draw(family, 0, square, 400, 400, NULL, NULL));
  test_write_photo(folder, "photos/small.png", mosaic_library_draw(family, 0, MOSAIC_WHOLE_AREA, 150, 100, NULL, NULL));
  return folder;
}

static void heads_are_the_same_whenever_they_are_found(void **state) {
  const char *folder = folder_of_portraits(), *photos = test_path(folder, "photos");
  g_free(run_with_models(test_folder(), folder, "build photos -o without.mil"));
  g_autoptr(MosaicLibrary) due = test_open_library(photos, (MosaicLibraryOptions){.crop = MOSAIC_CROP_ENTROPY}, NULL);
  g_autoptr(MosaicLibrary) saved = mosaic_library_open_file(test_save_library(due, folder, "with.mil"), NULL, NULL);
  g_autoptr(MosaicLibrary) itself = mosaic_library_with_heads(saved, NULL, NULL);
  assert_ptr_equal(itself, saved);
  assert_same_heads(saved, due);

  /* The folder's cache was filled without the model too, and finds the heads that the library left for it. */
  const char *const late[] = {test_path(folder, "without.mil"), photos};
  for (gsize i = 0; i < G_N_ELEMENTS(late); i++) {
    g_autoptr(MosaicLibrary) without = test_open_library(late[i], (MosaicLibraryOptions){0}, NULL);
    TestListener listener;
    MosaicTask *task = test_listen(&listener);
    g_autoptr(MosaicLibrary) with = mosaic_library_with_heads(without, task, NULL);
    assert_false(mosaic_library_photo(without, 0)->knows_heads);
    assert_same_heads(with, due);
    assert_int_equal(task->done, i == 0 ? 3 : 0);
  }
}

/* For each name, a GArray of MosaicArea in pixels. */
static GHashTable *labelled_heads(void) {
  GHashTable *heads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  g_autofree char *path = test_data_path("photos/people/heads.tsv"), *table = NULL;
  assert_true(g_file_get_contents(path, &table, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);
  for (char **line = lines + 1; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
    MosaicArea head = {g_ascii_strtod(fields[1], NULL), g_ascii_strtod(fields[2], NULL),
                       g_ascii_strtod(fields[3], NULL), g_ascii_strtod(fields[4], NULL)};
    if (!g_hash_table_contains(heads, fields[0]))
      g_hash_table_insert(heads, g_strdup(fields[0]), g_array_new(FALSE, FALSE, sizeof head));
    g_array_append_val(g_hash_table_lookup(heads, fields[0]), head);
  }
  return heads;
}

/* Whether it loses the largest head or slices another. */
static gboolean cuts(MosaicArea crop, const MosaicArea *heads, int count) {
  int largest = 0;
  for (int i = 1; i < count; i++)
    if (mosaic_area_size(heads[i]) > mosaic_area_size(heads[largest]))
      largest = i;
  for (int i = 0; i < count; i++) {
    double kept = mosaic_area_size(mosaic_area_overlap(heads[i], crop)) / mosaic_area_size(heads[i]);
    if (i == largest ? kept < 0.85 : kept > 0.25 && kept < 0.75)
      return TRUE;
  }
  return FALSE;
}

static void few_gentle_crops_cut_a_labelled_head(void **state) {
  g_autoptr(MosaicLibrary) library = open_people();
  g_autoptr(GHashTable) labels = labelled_heads();
  int variants[MOSAIC_VARIANT_COUNT], count = mosaic_variant_numbers(MOSAIC_VARIANTS_GENTLE, variants);
  int with_heads = 0, cut_in_plain = 0, cut_in_any = 0;
  for (int index = 0; index < mosaic_library_count(library); index++) {
    const MosaicPhoto *photo = mosaic_library_photo(library, index);
    GArray *heads = g_hash_table_lookup(labels, photo->name);
    for (int i = heads ? (int)heads->len - 1 : -1; i >= 0; i--)
      if (g_array_index(heads, MosaicArea, i).height < MIN(photo->width, photo->height) / 12.0)
        g_array_remove_index(heads, i);
    if (!heads || heads->len == 0)
      continue;
    gboolean cut = FALSE;
    for (int i = 0; i < count; i++) {
      MosaicArea crop = mosaic_area_within((MosaicArea){0, 0, photo->width, photo->height},
                                           mosaic_variant_area(photo, variants[i], (MosaicFraming){1, TRUE}));
      cut |= cuts(crop, (const MosaicArea *)heads->data, (int)heads->len);
      cut_in_plain += i == 0 && cut;
    }
    with_heads++;
    cut_in_any += cut;
  }
  print_message("Of %d photos with heads, the plain crop cuts %d, and the worst gentle crop %d.\n", with_heads,
                cut_in_plain, cut_in_any);
  assert_true(with_heads > 100 && cut_in_any <= 0.08 * with_heads);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_missing_or_wrong_model_is_named_once_and_only_when_wanted),
      cmocka_unit_test(heads_are_the_same_whenever_they_are_found),
      cmocka_unit_test(few_gentle_crops_cut_a_labelled_head),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
