/* What the decoders on all threads may hold together. Those that would take more wait for each other. */
#pragma once

#include <glib.h>

/* Changes `*held`, which starts at 0, to `bytes`. A decoder that needs more than the whole budget runs alone. FALSE,
 * with no change, if it would not fit in memory even so. */
gboolean mosaic_budget_hold(gint64 *held, gint64 bytes);
void mosaic_budget_release(gint64 *held);

/* Round the time for which a file is open. */
void mosaic_budget_open_file(void);
void mosaic_budget_close_file(void);
