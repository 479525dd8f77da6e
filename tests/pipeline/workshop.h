/* A scratch folder of inputs. The tests work inside it, so their paths are short. */
#pragma once

#include "support/support.h"

enum { MAIN_WIDTH = 120, MAIN_HEIGHT = 80, PHOTO_COUNT = 40 };

/* Enters a new folder that holds main.png, and photos/00.png and on. It is a cmocka set-up function. */
int enter_workshop(void **state);

/* Each makes the folders that it needs. The picture is consumed. */
void write_picture(const char *path, MosaicPicture *picture);
void write_photos(const char *folder, int count);
void write_text(const char *path, const char *text);

char *read_text(const char *path);

/* Replaces text that must be there. */
void edit_file(const char *path, const char *old, const char *new);

gboolean same_contents(const char *path, const char *other);
