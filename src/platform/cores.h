/* How many threads can run at once. */
#pragma once

/* The cores that this process may use, or as many as its container's processor time is worth if that is fewer. */
int mosaic_core_count(void);
