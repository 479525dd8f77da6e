/* Gives a session its main picture and its photos, and changes its library. Each is one step of undo, and what is slow
 * runs in the background. Lists of paths end in NULL. */
#pragma once

#include "model/session.h"

typedef enum {
  APP_FILE_PROJECT,
  APP_FILE_SHAPE,
  APP_FILE_LIBRARY, /* a folder or a `.mil` */
  APP_FILE_PICTURE,
} AppFileKind;

AppFileKind app_file_kind(const char *path);

/* Edits of cells and photos outlast these, and apply to whatever they were made for. A file that is chosen once more is
 * read again. */
void app_set_main_picture(AppSession *session, const char *path);
/* The photos become the whole library, or join it. If some of its folders are missing, they take the place of those. */
void app_set_photos(AppSession *session, const char *const *paths);
void app_add_photos(AppSession *session, const char *const *paths);

/* For files that were dropped or named: a shape is used, a lone picture is the main one unless `only_photos`, and the
 * rest are photos. */
void app_take_files(AppSession *session, const char *const *paths, gboolean only_photos);

/* Paints the sample pictures into the cache, and uses them. */
void app_use_sample(AppSession *session);

/* These need the session's library to be open. */
void app_remove_photos(AppSession *session, const int *photos, int count);
/* With no area, the photo goes back to the automatic crop. */
void app_crop_photo(AppSession *session, int photo, const MosaicArea *area);
void app_save_library(AppSession *session, const char *path);

/* A `.mil` or an edited library keeps its own crops and size until it is prepared again with the settings'. */
gboolean app_photos_lag_settings(AppSession *session);
void app_prepare_photos_again(AppSession *session);
