/* Reading these is most of the work of compiling a file, so the build does it once. */
#include <adwaita.h>
