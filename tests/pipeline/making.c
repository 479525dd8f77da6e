#include "pipeline/making.h"

MosaicResult *make_mosaic(const char *main, const char *photos, const char *settings, MosaicTask *task) {
  g_autoptr(MosaicDocument) document = mosaic_document_new();
  document->main = g_strdup(main);
  g_ptr_array_add(document->libraries, g_strdup(photos));
  g_auto(GStrv) words = g_strsplit(settings, " ", -1);
  for (char **word = words; *word; word++) {
    g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
    assert_true(mosaic_settings_parse(&document->settings, mosaic_setting_find(sides[0]), sides[1], NULL));
  }
  g_autoptr(MosaicPipeline) pipeline = mosaic_pipeline_new(NULL);
  g_autoptr(GError) error = NULL;
  MosaicResult *result = mosaic_pipeline_run(pipeline, document, task, &error);
  assert_no_error(error);
  return result;
}
