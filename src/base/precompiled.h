/* Reading these is half the work of compiling a file, so the build does it once. */
#include <gio/gio.h>
