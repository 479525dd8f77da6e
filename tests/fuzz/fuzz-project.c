/* Project files. What opens must be saved so that it opens again. */
#include "fuzz/fuzz.h"

#include "pipeline/project-format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static char *path;
  if (!path)
    path = g_strdup(fuzz_file("input.mosaic", data, size));
  g_autoptr(GError) error = NULL;
  g_autoptr(MosaicDocument) document = mosaic_project_parse((const char *)data, size, path, &error);
  if (!document) {
    g_assert(g_utf8_validate(error->message, -1, NULL) && strstr(error->message, "input.mosaic"));
    return 0;
  }
  g_autoptr(MosaicDocument) again =
      mosaic_project_save(document, NULL, path, NULL, &error) ? mosaic_project_open(path, &error) : NULL;
  if (!again)
    g_error("%s", error->message);
  gboolean keeps_plan =
      document->saved && mosaic_document_has_subject(document) && mosaic_document_has_photos(document);
  g_assert(!again->saved == !keeps_plan && again->holds->len == document->holds->len);
  return 0;
}
