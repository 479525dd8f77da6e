#include "views/shape-panel.h"

#include "model/edits.h"
#include "widgets/chooser.h"
#include "widgets/helpers.h"
#include "widgets/setting-row.h"
#include "widgets/thumbnail.h"

typedef enum { SPACINGS, ODD_ROWS, ODD_COLUMNS } Group;

static const struct {
  const char *field, *label;
  Group group;
} controls[MOSAIC_SHAPE_FIELD_COUNT] = {
    {"column-spacing", N_("Columns"), SPACINGS},
    {"alternate-column-spacing", N_("After even columns"), SPACINGS},
    {"row-spacing", N_("Rows"), SPACINGS},
    {"alternate-row-spacing", N_("After even rows"), SPACINGS},
    {"odd-row-offset", N_("Move right"), ODD_ROWS},
    {"odd-row-flip-horizontal", N_("Flip left to right"), ODD_ROWS},
    {"odd-row-flip-vertical", N_("Flip top to bottom"), ODD_ROWS},
    {"odd-column-offset", N_("Move down"), ODD_COLUMNS},
    {"odd-column-flip-horizontal", N_("Flip left to right"), ODD_COLUMNS},
    {"odd-column-flip-vertical", N_("Flip top to bottom"), ODD_COLUMNS},
};

struct _AppShapePanel {
  AdwBin parent;
  AdwActionRow *mask_row;
  AppThumbnail *mask;
  AdwPreferencesGroup *spacings, *odd_rows, *odd_columns;
  GtkWidget *inputs[MOSAIC_SHAPE_FIELD_COUNT];
  AppShapeDraft *draft;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE(AppShapePanel, app_shape_panel, ADW_TYPE_BIN)

/* An input's widget name is its field's. */
static const MosaicShapeField *field_of(GtkWidget *input) {
  const MosaicShapeField *field = mosaic_shape_fields();
  while (!g_str_equal(field->name, gtk_widget_get_name(input)))
    field++;
  return field;
}

static void update(AppShapePanel *self) {
  const AppShapeState *state = app_shape_draft_state(self->draft);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "shape.save", state->shape && !state->problem);
  if (!state->shape)
    return;
  MosaicPicture *mask = mosaic_shape_mask(state->shape);
  g_autofree char *size = g_strdup_printf("%d × %d px", mask->width, mask->height);
  app_row_set_subtitle(self->mask_row, size);
  app_thumbnail_show_picture(self->mask, mask);
  self->showing = TRUE;
  for (int i = 0; i < MOSAIC_SHAPE_FIELD_COUNT; i++) {
    int value = mosaic_shape_get(state->shape, field_of(self->inputs[i]));
    if (GTK_IS_SWITCH(self->inputs[i]))
      gtk_switch_set_active(GTK_SWITCH(self->inputs[i]), value);
    else
      gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->inputs[i]), value);
  }
  self->showing = FALSE;
}

static void on_edited(AppShapePanel *self, GParamSpec *property, GtkWidget *input) {
  if (!self->showing)
    app_shape_draft_set(self->draft, field_of(input),
                        GTK_IS_SWITCH(input) ? gtk_switch_get_active(GTK_SWITCH(input))
                                             : gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(input)));
}

static int on_typed(AppShapePanel *self, double *value, GtkSpinButton *spin) {
  MosaicSetting setting = {.name = gtk_widget_get_name(GTK_WIDGET(spin)), .type = MOSAIC_TYPE_INTEGER};
  gtk_spin_button_get_range(spin, &setting.minimum, &setting.maximum);
  *value = app_read_spin_button(spin, &setting, app_shape_draft_state(self->draft)->session);
  return TRUE;
}

static GtkWidget *new_input(AppShapePanel *self, const char *name) {
  const int farthest = MOSAIC_MAX_MASK_SIDE * MOSAIC_MAX_SHAPE_SPREAD;
  gboolean is_flip = strstr(name, "flip") != NULL;
  GtkWidget *input = is_flip ? gtk_switch_new() : gtk_spin_button_new_with_range(-farthest, farthest, 1);
  if (!is_flip) {
    g_object_set(input, "width-chars", 5, "max-width-chars", 5, "climb-rate", 2.0, "numeric", FALSE, NULL);
    g_signal_connect_swapped(input, "input", G_CALLBACK(on_typed), self);
  }
  g_object_set(input, "name", name, "valign", GTK_ALIGN_CENTER, NULL);
  app_ignore_wheel(input);
  g_signal_connect_swapped(input, is_flip ? "notify::active" : "notify::value", G_CALLBACK(on_edited), self);
  return input;
}

static void on_shape_chosen(gpointer self, const char *const *paths) {
  app_set_text(app_shape_draft_state(APP_SHAPE_PANEL(self)->draft)->session, MOSAIC_SETTING_SHAPE, paths[0], NULL);
}

static void open_shape(GtkWidget *widget, const char *action, GVariant *parameter) {
  app_ask_to_open(widget, APP_ASK_SHAPE, _("Open a Shape"), on_shape_chosen);
}

static void on_place_chosen(gpointer self, const char *const *paths) {
  app_shape_draft_save(APP_SHAPE_PANEL(self)->draft, paths[0]);
}

static void save_shape(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autofree char *name =
      mosaic_printable(mosaic_shape_name(app_shape_draft_state(APP_SHAPE_PANEL(widget)->draft)->shape));
  app_ask_to_save(widget, _("Save the Shape"), *name ? name : _("Shape"), ".mcs", on_place_chosen);
}

static void on_mask_chosen(gpointer self, const char *const *paths) {
  app_shape_draft_load_mask(APP_SHAPE_PANEL(self)->draft, paths[0]);
}

static void choose_mask(GtkWidget *widget, const char *action, GVariant *parameter) {
  app_ask_to_open(widget, APP_ASK_PICTURE, _("Choose a Picture"), on_mask_chosen);
}

void app_shape_panel_attach(AppShapePanel *self, AppShapeDraft *draft) {
  self->draft = app_follow(self, draft, G_CALLBACK(update));
  update(self);
}

static void app_shape_panel_class_init(AppShapePanelClass *class) {
  g_type_ensure(APP_TYPE_THUMBNAIL);
  APP_TEMPLATE("views/shape-panel.ui");
  APP_CHILD(AppShapePanel, mask_row);
  APP_CHILD(AppShapePanel, mask);
  APP_CHILD(AppShapePanel, spacings);
  APP_CHILD(AppShapePanel, odd_rows);
  APP_CHILD(AppShapePanel, odd_columns);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "shape.open", NULL, open_shape);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "shape.save", NULL, save_shape);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "shape.choose-mask", NULL, choose_mask);
}

static void app_shape_panel_init(AppShapePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  AdwPreferencesGroup *groups[] = {self->spacings, self->odd_rows, self->odd_columns};
  for (int i = 0; i < MOSAIC_SHAPE_FIELD_COUNT; i++) {
    AdwActionRow *row = app_text_row_new(_(controls[i].label), NULL);
    self->inputs[i] = new_input(self, controls[i].field);
    app_set_accessible_name(self->inputs[i], _(controls[i].label));
    adw_action_row_add_suffix(row, self->inputs[i]);
    adw_action_row_set_activatable_widget(row, self->inputs[i]);
    adw_preferences_group_add(groups[controls[i].group], GTK_WIDGET(row));
  }
}
