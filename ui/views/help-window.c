#include "views/help-window.h"

#include "mosaic.h"
#include "widgets/helpers.h"

static const struct {
  const char *title, *text;
} steps[] = {
    {N_("Choose a picture and photos"),
     N_("Large faces with strong light and shade work best. A few hundred photos are enough.")},
    {N_("Start with the paper"),
     N_("The mosaic is laid out for its size. Photos of a centimetre or more are easy to make out.")},
    {N_("Frame the picture"),
     N_("Press Adjust beside Frame, then drag and zoom. The closer the faces, the better the likeness.")},
    {N_("Put it right"), N_("Click a cell for other photos, or right-click it to pin or exclude its own. Drag a photo "
                            "from the Photos page onto a cell to place it. Every change can be undone.")},
    {N_("Try it, then print it"), N_("Export a test sheet and print it at 100%. Ask the print shop for its colour "
                                     "profile and its bleed, and send it a TIFF or a PDF.")},
    {N_("Share it"), N_("Export a web page in one file, a video, or a picture in a screen’s size. A page holds the "
                        "whole of each photo, unless you crop it by hand.")},
};

void app_help_window_show(GtkWindow *parent) {
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
    AdwActionRow *row = app_text_row_new(_(steps[i].title), _(steps[i].text));
    g_autofree char *number = g_strdup_printf("%zu", i + 1);
    adw_action_row_add_prefix(row, g_object_new(GTK_TYPE_LABEL, "label", number, "css-classes",
                                                (const char *[]){"title-2", "dim-label", NULL}, NULL));
    gtk_widget_add_css_class(GTK_WIDGET(row), "help-step");
    adw_preferences_group_add(group, GTK_WIDGET(row));
  }
  AdwPreferencesPage *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", _("Help"), NULL);
  adw_preferences_page_add(page, group);
  AdwPreferencesWindow *window = g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Help"), "transient-for", parent,
                                              "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
  adw_preferences_window_add(window, page);
  gtk_window_present(GTK_WINDOW(window));
}
