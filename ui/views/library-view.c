#include "views/library-view.h"

#include "model/edits.h"
#include "model/inputs.h"
#include "model/names.h"
#include "model/photo-list.h"
#include "views/crop-dialog.h"
#include "widgets/helpers.h"
#include "widgets/photo-drag.h"
#include "widgets/thumbnail.h"

enum { THUMBNAIL_SIDE = 104 };

struct _AppLibraryView {
  AdwBin parent;
  GtkStack *states;
  GtkWidget *empty, *full, *nothing;
  GtkEditable *search;
  GtkDropDown *filter;
  GtkGridView *grid;
  GtkActionBar *bar;
  GtkLabel *selection;
  GtkToggleButton *exclude;
  AppSession *session;
  AppPhotoList *list;
  GHashTable *items; /* the GtkListItems that are bound */
};

G_DEFINE_FINAL_TYPE(AppLibraryView, app_library_view, ADW_TYPE_BIN)

static void show_item(AppLibraryView *self, GtkListItem *item) {
  const AppListedPhoto *listed = app_photo_list_get(self->list, gtk_list_item_get_position(item));
  if (!listed)
    return;
  MosaicLibrary *library = app_photo_list_library(self->list);
  GtkWidget *thumbnail = gtk_list_item_get_child(item);
  g_autofree char *name = app_photo_name(library, listed->photo);
  g_autofree char *uses = g_strdup_printf("%'d", listed->uses);
  app_thumbnail_show_photo(APP_THUMBNAIL(thumbnail), library, listed->photo, app_session_settings(self->session));
  app_thumbnail_set_badge(APP_THUMBNAIL(thumbnail), listed->excluded ? _("Excluded") : listed->uses ? uses : NULL);
  app_thumbnail_set_name(APP_THUMBNAIL(thumbnail), name);
  if (listed->excluded)
    gtk_widget_add_css_class(thumbnail, "dim-label");
  else
    gtk_widget_remove_css_class(thumbnail, "dim-label");
}

static guint position_of(GtkWidget *thumbnail) {
  return gtk_list_item_get_position(g_object_get_data(G_OBJECT(thumbnail), "item"));
}

static gboolean photo_to_drag(gpointer owner, GtkWidget *thumbnail, AppDraggedPhoto *photo) {
  AppLibraryView *self = owner;
  const AppListedPhoto *listed = app_photo_list_get(self->list, position_of(thumbnail));
  if (!listed || listed->excluded || !app_session_state(self->session)->result)
    return FALSE;
  *photo = (AppDraggedPhoto){app_photo_list_library(self->list), listed->photo};
  return TRUE;
}

static void on_right_click(GtkWidget *thumbnail, int clicks, double x, double y) {
  AppLibraryView *self = APP_LIBRARY_VIEW(gtk_widget_get_ancestor(thumbnail, APP_TYPE_LIBRARY_VIEW));
  GtkSelectionModel *list = GTK_SELECTION_MODEL(self->list);
  const AppListedPhoto *listed = app_photo_list_get(self->list, position_of(thumbnail));
  if (!listed || !gtk_widget_translate_coordinates(thumbnail, GTK_WIDGET(self), x, y, &x, &y))
    return;
  if (!gtk_selection_model_is_selected(list, position_of(thumbnail)))
    gtk_selection_model_select_item(list, position_of(thumbnail), TRUE);
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append(menu, _("Show Where This Photo Is Used"), "photos.find");
  g_menu_append(menu, _("Pin in the Selected Cell"), "photos.place");
  g_menu_append(menu, _("Crop by Hand"), "photos.crop");
  g_menu_append(menu, gtk_toggle_button_get_active(self->exclude) ? _("Include Again") : _("Exclude"),
                "photos.exclude");
  g_menu_append(menu, _("Remove from the Library"), "photos.remove");
  app_show_menu(self, G_MENU_MODEL(menu), x, y);
}

static void set_up_item(AppLibraryView *self, GtkListItem *item) {
  GtkWidget *thumbnail = GTK_WIDGET(app_thumbnail_new(THUMBNAIL_SIDE));
  gtk_list_item_set_child(item, thumbnail);
  g_object_set_data(G_OBJECT(thumbnail), "item", item);
  app_let_photo_be_dragged(thumbnail, photo_to_drag, self);
  gtk_gesture_single_set_button(
      app_add_controller(thumbnail, gtk_gesture_click_new(), "released", G_CALLBACK(on_right_click)),
      GDK_BUTTON_SECONDARY);
}

static void bind_item(AppLibraryView *self, GtkListItem *item) {
  g_hash_table_add(self->items, item);
  show_item(self, item);
}

static void unbind_item(AppLibraryView *self, GtkListItem *item) {
  g_hash_table_remove(self->items, item);
  app_thumbnail_clear(APP_THUMBNAIL(gtk_list_item_get_child(item)));
}

static const AppListedPhoto *first_selected(AppLibraryView *self) {
  g_autoptr(GtkBitset) selection = gtk_selection_model_get_selection(GTK_SELECTION_MODEL(self->list));
  return app_photo_list_get(self->list, gtk_bitset_get_minimum(selection));
}

static void update_actions(AppLibraryView *self) {
  const AppState *state = app_session_state(self->session);
  MosaicLibrary *library = app_photo_list_library(self->list);
  g_autoptr(GtkBitset) selection = gtk_selection_model_get_selection(GTK_SELECTION_MODEL(self->list));
  int count = library == state->library ? gtk_bitset_get_size(selection) : 0;
  gboolean one_in_mosaic = count == 1 && state->result && mosaic_result_library(state->result) == library;
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_action_set_enabled(widget, "photos.remove", count > 0);
  gtk_widget_action_set_enabled(widget, "photos.exclude", count > 0);
  gtk_widget_action_set_enabled(widget, "photos.crop", count == 1);
  gtk_widget_action_set_enabled(widget, "photos.find", one_in_mosaic && first_selected(self)->uses > 0);
  gtk_widget_action_set_enabled(widget, "photos.place",
                                one_in_mosaic && !first_selected(self)->excluded &&
                                    app_session_selected(self->session) >= 0);
  gtk_action_bar_set_revealed(self->bar, count > 0);
  if (count == 0)
    return;
  g_autofree char *text = count == 1 ? app_photo_name(library, first_selected(self)->photo) : app_photo_count(count);
  gtk_label_set_label(self->selection, text);
  gtk_toggle_button_set_active(self->exclude, first_selected(self)->excluded);
}

static void on_listed(AppLibraryView *self) {
  gtk_stack_set_visible_child(self->states, app_photo_list_library(self->list) ? self->full : self->empty);
  gtk_widget_set_visible(self->nothing, g_list_model_get_n_items(G_LIST_MODEL(self->list)) == 0);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, self->items);
  for (gpointer item; g_hash_table_iter_next(&iterator, &item, NULL);)
    show_item(self, item);
  update_actions(self);
}

static void search(AppLibraryView *self) {
  if (self->list)
    app_photo_list_search(self->list, gtk_drop_down_get_selected(self->filter), gtk_editable_get_text(self->search));
}

void app_library_view_start_search(AppLibraryView *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void remove_photos(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppLibraryView *self = APP_LIBRARY_VIEW(widget);
  g_autoptr(GArray) photos = app_photo_list_selected(self->list);
  app_remove_photos(self->session, &g_array_index(photos, int, 0), photos->len);
}

static void exclude_photos(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppLibraryView *self = APP_LIBRARY_VIEW(widget);
  g_autoptr(GArray) photos = app_photo_list_selected(self->list);
  app_set_excluded(self->session, app_photo_list_library(self->list), &g_array_index(photos, int, 0), photos->len,
                   !first_selected(self)->excluded);
}

static void crop_photo(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppLibraryView *self = APP_LIBRARY_VIEW(widget);
  app_crop_dialog_show(GTK_WINDOW(gtk_widget_get_root(widget)), self->session, first_selected(self)->photo);
}

static void find_photo(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_activate_action(widget, "win.find-photo", "i", first_selected(APP_LIBRARY_VIEW(widget))->photo);
}

static void place_photo(GtkWidget *widget, const char *action, GVariant *parameter) {
  AppLibraryView *self = APP_LIBRARY_VIEW(widget);
  app_pin(self->session, app_session_selected(self->session), first_selected(self)->photo);
  gtk_widget_activate_action(widget, "win.page", "s", "mosaic");
}

static void on_activated(AppLibraryView *self, guint position) {
  gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->list), position, TRUE);
  gtk_widget_activate_action(GTK_WIDGET(self), "photos.crop", NULL);
}

/* The grid makes hundreds of widgets, so it gets its photos only once it is looked at. */
static void fill_grid(AppLibraryView *self) {
  gtk_grid_view_set_model(self->grid, GTK_SELECTION_MODEL(self->list));
}

void app_library_view_attach(AppLibraryView *self, AppSession *session) {
  g_autoptr(AppPhotoList) list = app_photo_list_new(session);
  self->list = app_follow(self, list, G_CALLBACK(on_listed));
  self->session = app_follow(self, session, G_CALLBACK(update_actions));
  g_signal_connect_object(list, "selection-changed", G_CALLBACK(update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "map", G_CALLBACK(fill_grid), NULL);
  update_actions(self);
}

static void app_library_view_finalize(GObject *object) {
  g_hash_table_unref(APP_LIBRARY_VIEW(object)->items);
  G_OBJECT_CLASS(app_library_view_parent_class)->finalize(object);
}

static void app_library_view_class_init(AppLibraryViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = app_library_view_finalize;
  APP_TEMPLATE("views/library-view.ui");
  APP_CHILD(AppLibraryView, states);
  APP_CHILD(AppLibraryView, empty);
  APP_CHILD(AppLibraryView, full);
  APP_CHILD(AppLibraryView, nothing);
  APP_CHILD(AppLibraryView, search);
  APP_CHILD(AppLibraryView, filter);
  APP_CHILD(AppLibraryView, grid);
  APP_CHILD(AppLibraryView, bar);
  APP_CHILD(AppLibraryView, selection);
  APP_CHILD(AppLibraryView, exclude);
  APP_CALLBACK(search);
  APP_CALLBACK(set_up_item);
  APP_CALLBACK(bind_item);
  APP_CALLBACK(unbind_item);
  APP_CALLBACK(on_activated);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_install_action(widget_class, "photos.remove", NULL, remove_photos);
  gtk_widget_class_install_action(widget_class, "photos.exclude", NULL, exclude_photos);
  gtk_widget_class_install_action(widget_class, "photos.crop", NULL, crop_photo);
  gtk_widget_class_install_action(widget_class, "photos.find", NULL, find_photo);
  gtk_widget_class_install_action(widget_class, "photos.place", NULL, place_photo);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "photos.remove", NULL);
}

static void app_library_view_init(AppLibraryView *self) {
  self->items = g_hash_table_new(NULL, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
