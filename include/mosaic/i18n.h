/* gettext for the project's domain: _(), N_(), C_() and plurals. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

#define NGETTEXT(singular, plural, count) g_dngettext(GETTEXT_PACKAGE, singular, plural, count)
