#include "widgets/chooser.h"

#include "model/export.h"
#include "model/names.h"
#include "mosaic/system.h"

typedef struct {
  GtkWidget *origin;
  AppChosen chosen;
  const char *suffix;
} Question;

GStrv app_paths_of(GListModel *files) {
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    g_autofree char *path = g_file_get_path(file);
    if (path)
      g_strv_builder_add(paths, mosaic_use_slashes(path));
  }
  return g_strv_builder_end(paths);
}

/* FALSE if that is the name of a file which the user has not agreed to replace. */
static gboolean add_suffix(char **path, const char *suffix) {
  if (app_has_suffix(*path, suffix) || (app_format_of(suffix) && app_format_of(*path)))
    return TRUE;
  g_autofree char *bare = *path;
  *path = g_strconcat(bare, suffix, NULL);
  return !g_file_test(*path, G_FILE_TEST_EXISTS);
}

static void on_response(GtkNativeDialog *dialog, int response, gpointer data) {
  Question *question = data;
  g_autoptr(GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog)) : NULL;
  g_auto(GStrv) paths = files ? app_paths_of(files) : NULL;
  if (paths && paths[0] && question->suffix && !add_suffix(&paths[0], question->suffix)) {
    g_autofree char *name = g_filename_display_basename(paths[0]);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    gtk_native_dialog_show(dialog);
    return;
  }
  if (paths && paths[0] && gtk_widget_get_realized(GTK_WIDGET(gtk_native_dialog_get_transient_for(dialog))))
    question->chosen(question->origin, (const char *const *)paths);
  g_object_unref(question->origin);
  g_free(question);
  g_object_unref(dialog);
}

static GtkFileChooser *new_chooser(Question question, const char *title, GtkFileChooserAction action) {
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(question.origin)), action, NULL, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  g_object_ref(question.origin);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), g_memdup2(&question, sizeof question));
  return GTK_FILE_CHOOSER(dialog);
}

#define PICTURE_SUFFIXES "avif bmp gif heic heif hif jfif jpe jpeg jpg jxl png svg tif tiff webp"
#define RAW_SUFFIXES                                                                                                   \
  "3fr arw cr2 cr3 crw dcr dng erf fff iiq k25 kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw"
#define VIDEO_SUFFIXES "3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts ogv ts webm wmv"
#define ARCHIVE_SUFFIXES "zip livp tar tgz tbz2 txz tar.gz tar.bz2 tar.xz tar.zst"

/* Windows knows files only by their suffixes, and GTK gives up that system's own dialog for a MIME type. */
static void let_through(GtkFileFilter *filter, const char *mime_type, const char *suffixes) {
  g_autofree char *png_type = g_content_type_from_mime_type("image/png");
  if (g_strcmp0(png_type, "image/png") == 0)
    gtk_file_filter_add_mime_type(filter, mime_type);
  g_auto(GStrv) words = g_strsplit(suffixes, " ", -1);
  for (char **suffix = words; *suffix; suffix++)
    gtk_file_filter_add_suffix(filter, *suffix);
}

/* With no suffix, it lets pictures through. The chooser owns it. */
static GtkFileFilter *add_filter(GtkFileChooser *chooser, const char *name, const char *suffix) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, name);
  if (suffix)
    gtk_file_filter_add_suffix(filter, suffix);
  else
    let_through(filter, "image/*", PICTURE_SUFFIXES " " RAW_SUFFIXES);
  gtk_file_chooser_add_filter(chooser, filter);
  return filter;
}

void app_ask_to_open(gpointer origin, AppAsk what, const char *title, AppChosen chosen) {
  GtkFileChooser *chooser =
      new_chooser((Question){origin, chosen, NULL}, title,
                  what == APP_ASK_FOLDERS ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN);
  gtk_file_chooser_set_select_multiple(chooser, what == APP_ASK_PHOTOS || what == APP_ASK_FOLDERS);
  if (what == APP_ASK_PICTURE)
    add_filter(chooser, _("Pictures"), NULL);
  else if (what == APP_ASK_PHOTOS)
    let_through(add_filter(chooser, _("Pictures, Archives and Videos"), NULL), "video/*",
                VIDEO_SUFFIXES " " ARCHIVE_SUFFIXES);
  else if (what == APP_ASK_PROJECT)
    add_filter(chooser, _("Projects"), "mosaic");
  else if (what == APP_ASK_LIBRARY)
    add_filter(chooser, _("Libraries"), "mil");
  else if (what == APP_ASK_SHAPE)
    add_filter(chooser, _("Shapes"), "mcs");
  else if (what == APP_ASK_PROFILE)
    gtk_file_filter_add_suffix(add_filter(chooser, _("Colour Profiles"), "icc"), "icm");
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void app_ask_to_save(gpointer origin, const char *title, const char *stem, const char *suffix, AppChosen chosen) {
  GtkFileChooser *chooser = new_chooser((Question){origin, chosen, suffix}, title, GTK_FILE_CHOOSER_ACTION_SAVE);
  g_autofree char *name = g_strconcat(stem, suffix, NULL);
  gtk_file_chooser_set_current_name(chooser, g_strdelimit(name, "/", '-'));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
