/* gettext for the project's domain: _(), N_(), C_() and plurals. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

#define NGETTEXT(singular, plural, count) g_dngettext(GETTEXT_PACKAGE, singular, plural, count)

/* Adopts the user's language. A program in its build folder uses the catalogues built there. Call it first in main. */
void mosaic_i18n_init(void);
