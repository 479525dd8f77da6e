/* Runs the real program in the current folder, and reads what it wrote. Arguments are quoted as for a shell. */
#pragma once

#include "cli/conditions.h"
#include "pipeline/workshop.h"

/* The start of most commands: quick, with 12 × 8 cells. */
#define GENERATE "generate main.png --library photos.mil --columns 12 "

/* enter_workshop, with the photos also as photos.mil. */
int enter_workshop_with_library(void **state);

GSubprocess *start_program(Conditions conditions, const char *arguments);

/* The exit status, or minus the signal that ended it. */
int finish_program(GSubprocess *program);

/* Of the program that finished last. */
const char *last_output(void);
const char *last_messages(void);

void assert_exits(Conditions conditions, int status, const char *part_of_messages, const char *arguments);
void assert_runs(const char *format, ...) G_GNUC_PRINTF(1, 2);
void assert_fails(int status, const char *part_of_messages, const char *format, ...) G_GNUC_PRINTF(3, 4);
void assert_holds(const char *text, const char *part);

typedef struct {
  int step, col, row;
  double x, y;
  int photo, variant;
  double cost;
  const char *name;
  double width, height;
  MosaicArea crop;
  gboolean mirrored;
} MapLine;

/* Both give an array of MapLine. */
GArray *parse_map(const char *text);
GArray *read_map(const char *path);

/* The line of a cell of step 0, or NULL. */
const MapLine *map_find(const GArray *map, int col, int row);
int map_count_uses(const GArray *map, int photo);

MosaicPicture *read_picture(const char *path);
void assert_picture_size(const char *path, int width, int height);

/* The names in a folder, hidden ones too, in order and each followed by a space. */
char *list_folder(const char *path);
