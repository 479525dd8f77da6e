#include "pipeline/making.h"

MosaicDocument *make_document(const char *main, const char *photos, const char *settings) {
  MosaicDocument *document = mosaic_document_new();
  document->main = g_strdup(main);
  g_ptr_array_add(document->libraries, g_strdup(photos));
  g_auto(GStrv) words = g_strsplit(settings, " ", -1);
  for (char **word = words; *word; word++) {
    g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
    assert_true(mosaic_settings_parse(&document->settings, mosaic_setting_find(sides[0]), sides[1], NULL));
  }
  return document;
}

MosaicResult *run_document(const MosaicDocument *document, MosaicTask *task) {
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  g_autoptr(GError) error = NULL;
  MosaicResult *result = mosaic_pipeline_run(pipeline, document, task, &error);
  assert_no_error(error);
  return result;
}

MosaicResult *make_mosaic(const char *main, const char *photos, const char *settings, MosaicTask *task) {
  g_autoptr(MosaicDocument) document = make_document(main, photos, settings);
  return run_document(document, task);
}

void write_shaped_photos(const char *folder) {
  static const int sizes[][2] = {{64, 48}, {72, 48}, {48, 64}, {64, 48}, {72, 48}, {48, 48}, {48, 72}, {64, 48}};
  for (int photo = 0; photo < SHAPED_PHOTO_COUNT; photo++) {
    g_autofree char *path = g_strdup_printf("%s/%02d.png", folder, photo);
    const int *size = sizes[photo % G_N_ELEMENTS(sizes)];
    write_picture(path, test_picture_smooth(photo + 100, size[0], size[1]));
  }
}

void assert_same_plans(const MosaicResult *result, const MosaicResult *other) {
  assert_int_equal(result->scene.plan->count, other->scene.plan->count);
  for (int cell = 0; cell < result->scene.plan->count; cell++) {
    MosaicPlacement own = result->scene.plan->placements[cell], wanted = other->scene.plan->placements[cell];
    assert_true(own.photo == wanted.photo && own.variant == wanted.variant && own.cost == wanted.cost);
  }
}
