#include "mosaic/base.h"
#include "mosaic/i18n.h"
#include "platform/process.h"

void mosaic_init(void) {
  mosaic_process_prepare();
  g_autofree char *installed = mosaic_installed_path(MOSAIC_LOCALE_DIR);
  bindtextdomain(GETTEXT_PACKAGE, g_getenv("MOSAIC_LOCALE_DIR") ?: installed);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
