/* The `mosaic library` commands. */
#pragma once

#include "cli/command.h"

extern const CliCommand cli_library_build, cli_library_add, cli_library_remove, cli_library_set, cli_library_crop,
    cli_library_locate, cli_library_list, cli_library_info, cli_library_extract;

#define CLI_KEEP_COPIES_OPTION                                                                                         \
  { "keep-copies", NULL, N_("Count every exact copy of a photo, and not only the first."), .letter = 0 }
#define CLI_LIST_SKIPPED_OPTION                                                                                        \
  { "list-skipped", NULL, N_("List the files that were skipped, each with its cause."), .letter = 0 }
#define CLI_EXCLUDE_OPTION                                                                                             \
  {                                                                                                                    \
    "exclude", "PHOTO",                                                                                                \
        N_("Keep photos out: one by its number, name or path, or a folder, or a pattern such as '*.png'."),            \
        .repeats = TRUE, .group = MOSAIC_GROUP_PHOTOS                                                                  \
  }

/* The library without those of its photos, from `first` on, that --exclude and the settings keep out. */
MosaicLibrary *cli_choose_photos(const CliArguments *arguments, MosaicLibrary *library, int first, MosaicTask *task,
                                 GError **error);

/* Lists the files that were skipped if --list-skipped was given, and else says that it would. */
void cli_report_skipped(const CliArguments *arguments, const MosaicLibrary *library, MosaicTask *task);

/* X,Y,SIDE, in the photo's pixels. */
gboolean cli_square_parse(const char *text, const MosaicPhoto *photo, MosaicArea *area, GError **error);
