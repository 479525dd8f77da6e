/* Linked into the download's programs. Its libraries would look for their files where conda-forge built them. */
#include <dlfcn.h>
#include <libgen.h>
#include <libintl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char locale_folder[PATH_MAX + 32];

/* "launch" undoes this for the programs that Mosaic opens files with. */
static void change(const char *variable, const char *value) {
  char outer[64];
  snprintf(outer, sizeof outer, "MOSAIC_OUTER_%s", variable);
  const char *former = getenv(variable);
  setenv(outer, former ? former : "", 1);
  setenv(variable, value, 1);
}

static void set_within(const char *variable, const char *top, const char *path) {
  char value[PATH_MAX + 32];
  snprintf(value, sizeof value, "%s/%s", top, path);
  change(variable, value);
}

/* The desktop's own icons come first. */
static void add_data_folder(const char *top) {
  const char *folders = getenv("XDG_DATA_DIRS");
  char *more;
  if (asprintf(&more, "%s:%s/share", folders && *folders ? folders : "/usr/local/share:/usr/share", top) < 0)
    return;
  change("XDG_DATA_DIRS", more);
  free(more);
}

__attribute__((constructor)) static void relocate(void) {
  char program[PATH_MAX];
  if (!realpath("/proc/self/exe", program))
    return;
  const char *top = dirname(dirname(program));
  snprintf(locale_folder, sizeof locale_folder, "%s/share/locale", top);
  add_data_folder(top);
  /* Another version's schemas or modules could crash GTK or libvips. */
  set_within("GSETTINGS_SCHEMA_DIR", top, "share/glib-2.0/schemas");
  change("VIPSHOME", top);
  set_within("GIO_LAUNCH_DESKTOP", top, "libexec/launch");
  setenv("XKB_CONFIG_ROOT", "/usr/share/X11/xkb", 0);
  setenv("XLOCALEDIR", "/usr/share/X11/locale", 0);
  setenv("FONTCONFIG_PATH", "/etc/fonts", 0);
  if (!getenv("FONTCONFIG_FILE"))
    set_within("FONTCONFIG_FILE", top, "share/fonts/fonts.conf");
}

/* No variable names the libraries' translations, so their calls come here. conda-forge's GTK has none. */
char *bindtextdomain(const char *domainname, const char *dirname) {
  char *(*bind)(const char *, const char *) = dlsym(RTLD_NEXT, "bindtextdomain");
  if (domainname && dirname)
    dirname = strcmp(domainname, "gtk40") == 0 ? "/usr/share/locale" : locale_folder;
  return bind(domainname, dirname);
}
