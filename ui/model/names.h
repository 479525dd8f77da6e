/* Names and counts as the window shows them: valid UTF-8 on one line, and never markup. */
#pragma once

#include "mosaic.h"

/* In upper or lower case. */
gboolean app_has_suffix(const char *path, const char *suffix);

/* The last part of a path, with or without its suffix. */
char *app_file_name(const char *path);
char *app_file_stem(const char *path);
/* The folder that holds a path, with ~ for the home folder. */
char *app_folder_name(const char *path);

char *app_photo_name(const MosaicLibrary *library, int photo);
/* For the engine's lower-case words, where they stand alone. */
char *app_capitalise(const char *words);

char *app_photo_count(int count);
char *app_use_count(int count);
