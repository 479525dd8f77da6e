/* Asks for files. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
  APP_ASK_PICTURE,
  APP_ASK_PHOTOS,
  APP_ASK_FOLDERS,
  APP_ASK_PROJECT,
  APP_ASK_LIBRARY,
  APP_ASK_SHAPE,
  APP_ASK_PROFILE,
} AppAsk;

/* `paths` ends in NULL. It is not called if the user cancels. */
typedef void (*AppChosen)(gpointer origin, const char *const *paths);

void app_ask_to_open(gpointer origin, AppAsk what, const char *title, AppChosen chosen);
/* A name that lacks the suffix gets it, though one export format's may stand for another's. */
void app_ask_to_save(gpointer origin, const char *title, const char *stem, const char *suffix, AppChosen chosen);

/* The local paths among `files`, which are GFile. */
GStrv app_paths_of(GListModel *files);
