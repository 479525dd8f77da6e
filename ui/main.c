#include "application.h"
#include "model/job.h"
#include "model/preferences.h"

int main(int argc, char **argv) {
  mosaic_init();
  g_autoptr(GtkApplication) application = app_application_new();
  g_autoptr(GError) error = NULL;
  if (!app_preferences_open(&error)) {
    g_printerr("mosaic-gui: %s\n", error->message);
    return EXIT_FAILURE;
  }
  int status = g_application_run(G_APPLICATION(application), argc, argv);
  app_jobs_drain();
  return status;
}
