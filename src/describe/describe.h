/* The man page, docs/options.md and the shells' completions, written from the table of commands during the build. */
#pragma once

#include "cli/options.h"

void describe_for_man(GString *text);
void describe_for_manual(GString *text);
void describe_for_bash(GString *text);
void describe_for_zsh(GString *text);
void describe_for_fish(GString *text);
