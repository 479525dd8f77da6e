#include "widgets/input-list.h"

#include "model/names.h"
#include "widgets/helpers.h"
#include "widgets/thumbnail.h"

struct _AppInputList {
  AdwBin parent;
  AdwActionRow *picture_row, *photos_row;
  AppThumbnail *picture, *photo;
  AppSession *session;
};

G_DEFINE_FINAL_TYPE(AppInputList, app_input_list, ADW_TYPE_BIN)

static char *describe_photos(const AppState *state) {
  const char *first = mosaic_document_libraries(state->history.present)[0];
  if (state->library)
    return app_photo_count(mosaic_library_count(state->library));
  return first ? app_file_name(first) : g_strdup(_("A folder of a few hundred or more"));
}

static void update(AppInputList *self, AppChange change) {
  if (!(change & (APP_CHANGE_DOCUMENT | APP_CHANGE_INPUTS)))
    return;
  const AppState *state = app_session_state(self->session);
  const char *path = mosaic_document_main(app_session_document(self->session));
  g_autofree char *name = path ? app_file_name(path) : g_strdup(_("What the mosaic shows from afar"));
  g_autofree char *photos = describe_photos(state);
  app_row_set_subtitle(self->picture_row, name);
  app_row_set_subtitle(self->photos_row, photos);
  app_thumbnail_show_picture(self->picture, state->picture);
  app_thumbnail_show_photo(self->photo, state->library, 0, app_session_settings(self->session));
}

void app_input_list_attach(AppInputList *self, AppSession *session) {
  self->session = app_follow(self, session, G_CALLBACK(update));
  update(self, APP_CHANGE_INPUTS);
}

static void app_input_list_class_init(AppInputListClass *class) {
  g_type_ensure(APP_TYPE_THUMBNAIL);
  APP_TEMPLATE("widgets/input-list.ui");
  APP_CHILD(AppInputList, picture_row);
  APP_CHILD(AppInputList, photos_row);
  APP_CHILD(AppInputList, picture);
  APP_CHILD(AppInputList, photo);
}

static void app_input_list_init(AppInputList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  app_row_keep_to_one_line(self->picture_row);
  app_row_keep_to_one_line(self->photos_row);
}
