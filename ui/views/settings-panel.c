#include "views/settings-panel.h"

#include "views/paper-group.h"
#include "widgets/helpers.h"
#include "widgets/input-list.h"
#include "widgets/setting-row.h"

struct _AppSettingsPanel {
  AdwBin parent;
  AdwClamp *styles;
  AppInputList *inputs;
  GtkLabel *remarks;
  GtkBox *common;
  AdwPreferencesGroup *advanced;
  AppSession *session;
};

G_DEFINE_FINAL_TYPE(AppSettingsPanel, app_settings_panel, ADW_TYPE_BIN)

/* A group that also has common settings goes by another name under Advanced. */
static const char *advanced_title(MosaicSettingGroup group) {
  if (group == MOSAIC_GROUP_GRID)
    return _("Cells and mask");
  return group == MOSAIC_GROUP_VARIETY ? _("Uses and crops") : _(mosaic_group_label(group));
}

static void add_group(AppSettingsPanel *self, MosaicSettingGroup group) {
  const char *title = _(mosaic_group_label(group));
  GtkWidget *common = NULL, *advanced = NULL;
  for (MosaicSettingId id = 0; id < MOSAIC_SETTING_COUNT; id++) {
    if (mosaic_setting(id)->group != group)
      continue;
    GtkWidget *row = app_setting_row_new(self->session, id);
    if (mosaic_setting(id)->common) {
      if (!common)
        gtk_box_append(self->common, common = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL));
      adw_preferences_group_add(ADW_PREFERENCES_GROUP(common), row);
    } else {
      if (!advanced)
        adw_preferences_group_add(self->advanced,
                                  advanced = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", advanced_title(group), NULL));
      adw_expander_row_add_row(ADW_EXPANDER_ROW(advanced), row);
    }
  }
}

static void update(AppSettingsPanel *self) {
  const char *remarks = app_session_state(self->session)->remarks;
  if (remarks)
    gtk_label_set_label(self->remarks, remarks);
  gtk_widget_set_visible(GTK_WIDGET(self->remarks), remarks != NULL);
}

void app_settings_panel_attach(AppSettingsPanel *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(update));
  app_input_list_attach(self->inputs, session);
  adw_clamp_set_child(self->styles, app_setting_row_new(session, MOSAIC_SETTING_STYLE));
  gtk_box_append(self->common, app_paper_group_new(session));
  /* The library's panel has the photos', and the export dialog the rest of the output's. */
  for (MosaicSettingGroup group = 0; group < MOSAIC_GROUP_COUNT; group++)
    if (group != MOSAIC_GROUP_STYLE && group != MOSAIC_GROUP_PHOTOS && group != MOSAIC_GROUP_OUTPUT)
      add_group(self, group);
}

static void app_settings_panel_class_init(AppSettingsPanelClass *class) {
  g_type_ensure(APP_TYPE_INPUT_LIST);
  APP_TEMPLATE("views/settings-panel.ui");
  APP_CHILD(AppSettingsPanel, styles);
  APP_CHILD(AppSettingsPanel, inputs);
  APP_CHILD(AppSettingsPanel, remarks);
  APP_CHILD(AppSettingsPanel, common);
  APP_CHILD(AppSettingsPanel, advanced);
}

static void app_settings_panel_init(AppSettingsPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
