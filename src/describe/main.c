#include "describe/describe.h"

#include <stdio.h>

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*describe)(GString *text);
  } readers[] = {{"man", describe_for_man},
                 {"manual", describe_for_manual},
                 {"bash", describe_for_bash},
                 {"zsh", describe_for_zsh},
                 {"fish", describe_for_fish}};

  for (gsize i = 0; argc == 2 && i < G_N_ELEMENTS(readers); i++)
    if (g_str_equal(argv[1], readers[i].name)) {
      g_autoptr(GString) text = g_string_new(NULL);
      readers[i].describe(text);
      return fputs(text->str, stdout) < 0 || fflush(stdout) != 0;
    }
  g_printerr("Usage: describe man|manual|bash|zsh|fish\n");
  return 2;
}
