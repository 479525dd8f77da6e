#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/memory.h"

#include <locale.h>

void mosaic_init(void) {
  const char *catalogues = g_getenv("MOSAIC_LOCALE_DIR");
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, catalogues ? catalogues : MOSAIC_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  mosaic_memory_prepare_threads();
}
