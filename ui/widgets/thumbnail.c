#include "widgets/thumbnail.h"

#include "model/drawing.h"
#include "widgets/helpers.h"

#include <math.h>

/* It is drawn larger than its least size, since layouts stretch it. */
#define OVERSIZE 1.25

enum { PROP_SIDE = 1, PROP_ICON_NAME };

typedef struct {
  MosaicLibrary *library;
  int photo, variant;
  MosaicArea crop; /* with no width, the plain one */
  gboolean keeps_heads;
  MosaicPicture *picture;
  const char *shape;
  int pixels;
} Subject;

struct _AppThumbnail {
  GtkWidget parent;
  int side;
  Subject subject;
  GCancellable *cancellable;
  GdkTexture *texture;
  GtkWidget *badge, *icon;
  char *name;
};

G_DEFINE_FINAL_TYPE(AppThumbnail, app_thumbnail, GTK_TYPE_WIDGET)

static Subject copy_subject(Subject subject) {
  if (subject.library)
    mosaic_library_ref(subject.library);
  if (subject.picture)
    mosaic_picture_ref(subject.picture);
  return subject;
}

static void clear_subject(Subject *subject) {
  g_clear_pointer(&subject->library, mosaic_library_unref);
  g_clear_pointer(&subject->picture, mosaic_picture_unref);
  subject->shape = NULL;
}

static void free_subject(gpointer subject) {
  clear_subject(subject);
  g_free(subject);
}

static MosaicPicture *draw_photo(const Subject *subject, MosaicTask *task, GError **error) {
  const MosaicPhoto *photo = mosaic_library_photo(subject->library, subject->photo);
  MosaicArea crop = subject->crop.width > 0 ? subject->crop : mosaic_photo_plain_crop(photo, subject->keeps_heads);
  double aspect = crop.width * photo->width / (crop.height * photo->height);
  /* Cells give a little, so that a grid ends whole. That should leave no strip beside the photo. */
  if (fabs(aspect - 1) < 0.03)
    aspect = 1;
  return mosaic_library_draw(subject->library, subject->photo, crop, (int)ceil(subject->pixels * MIN(aspect, 1)),
                             (int)ceil(subject->pixels / MAX(aspect, 1)), task, error);
}

static MosaicPicture *draw_subject(gpointer data, MosaicTask *task, GError **error) {
  const Subject *subject = data;
  int pixels = subject->pixels;
  if (subject->library)
    return draw_photo(subject, task, error);
  if (subject->shape) {
    g_autoptr(MosaicShape) shape = mosaic_shape_open(subject->shape, error);
    return shape ? mosaic_shape_preview(shape, pixels, pixels, pixels / 2.6) : NULL;
  }
  const MosaicPicture *picture = subject->picture;
  double side = MIN(picture->width, picture->height);
  MosaicPicture *square = mosaic_picture_new(pixels, pixels, picture->bands);
  mosaic_picture_average(picture, (MosaicArea){(picture->width - side) / 2, (picture->height - side) / 2, side, side},
                         square);
  return square;
}

static void on_drawn(GObject *source, GAsyncResult *result, gpointer unused) {
  g_autoptr(GdkTexture) texture = app_draw_finish(result, NULL);
  if (texture && g_set_object(&APP_THUMBNAIL(source)->texture, texture))
    gtk_widget_queue_draw(GTK_WIDGET(source));
}

static void start_drawing(AppThumbnail *self) {
  Subject subject = self->subject;
  if (self->cancellable || (!subject.library && !subject.picture && !subject.shape))
    return;
  subject = copy_subject(subject);
  subject.pixels = (int)(self->side * OVERSIZE) * gtk_widget_get_scale_factor(GTK_WIDGET(self));
  self->cancellable = g_cancellable_new();
  app_draw_async(self, draw_subject, g_memdup2(&subject, sizeof subject), free_subject, self->cancellable, on_drawn);
}

static void show(AppThumbnail *self, Subject subject) {
  const Subject *shown = &self->subject;
  if (subject.library == shown->library && subject.photo == shown->photo && subject.variant == shown->variant &&
      mosaic_area_equal(subject.crop, shown->crop) && subject.keeps_heads == shown->keeps_heads &&
      subject.picture == shown->picture && subject.shape == shown->shape)
    return;
  app_cancel(&self->cancellable);
  g_clear_object(&self->texture);
  clear_subject(&self->subject);
  self->subject = copy_subject(subject);
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    start_drawing(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void app_thumbnail_show_photo(AppThumbnail *self, MosaicLibrary *library, int photo, const MosaicSettings *settings) {
  show(self, (Subject){.library = library, .photo = photo, .keeps_heads = mosaic_settings_keep_heads(settings)});
}

void app_thumbnail_show_tile(AppThumbnail *self, MosaicLibrary *library, MosaicPlacement placement) {
  show(self,
       (Subject){.library = library, .photo = placement.photo, .variant = placement.variant, .crop = placement.crop});
}

void app_thumbnail_show_picture(AppThumbnail *self, MosaicPicture *picture) {
  show(self, (Subject){.picture = picture});
}

void app_thumbnail_show_shape(AppThumbnail *self, const char *built_in_name) {
  show(self, (Subject){.shape = built_in_name});
}

void app_thumbnail_clear(AppThumbnail *self) {
  show(self, (Subject){0});
}

void app_thumbnail_set_badge(AppThumbnail *self, const char *text) {
  if (!text) {
    g_clear_pointer(&self->badge, gtk_widget_unparent);
  } else if (!self->badge) {
    self->badge = g_object_new(GTK_TYPE_LABEL, "label", text, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END,
                               "css-name", "badge", NULL);
    gtk_widget_set_parent(self->badge, GTK_WIDGET(self));
  } else if (!g_str_equal(text, gtk_label_get_label(GTK_LABEL(self->badge)))) {
    gtk_label_set_label(GTK_LABEL(self->badge), text);
  }
}

void app_thumbnail_set_name(AppThumbnail *self, const char *name) {
  if (g_strcmp0(name, self->name) == 0)
    return;
  g_free(self->name);
  self->name = g_strdup(name);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  app_set_accessible_name(self, name);
}

/* Setting a tooltip's text asks the display where the pointer is, which is too slow for a grid that scrolls. */
static gboolean app_thumbnail_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip) {
  gtk_tooltip_set_text(tooltip, APP_THUMBNAIL(widget)->name);
  return TRUE;
}

static void app_thumbnail_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  AppThumbnail *self = APP_THUMBNAIL(widget);
  float width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget), side = MAX(width, height);
  if (self->texture) {
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(width / 2, height / 2));
    if (mosaic_variant_is_mirrored(self->subject.variant))
      gtk_snapshot_scale(snapshot, -1, 1);
    float aspect = gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(self->texture));
    float wide = side * MIN(aspect, 1), tall = side / MAX(aspect, 1);
    gtk_snapshot_append_texture(snapshot, self->texture, &GRAPHENE_RECT_INIT(-wide / 2, -tall / 2, wide, tall));
    gtk_snapshot_restore(snapshot);
  } else if (self->icon) {
    gtk_widget_snapshot_child(widget, self->icon, snapshot);
  }
  if (self->badge)
    gtk_widget_snapshot_child(widget, self->badge, snapshot);
}

static GtkSizeRequestMode app_thumbnail_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void app_thumbnail_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                  int *natural, int *minimum_baseline, int *natural_baseline) {
  gboolean stretches = orientation == GTK_ORIENTATION_VERTICAL && gtk_widget_get_halign(widget) == GTK_ALIGN_FILL;
  *minimum = *natural = MAX(APP_THUMBNAIL(widget)->side, stretches ? for_size : 0);
}

static void app_thumbnail_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
    GtkRequisition size;
    gtk_widget_get_preferred_size(child, &size, NULL);
    gtk_widget_allocate(child, MAX(width, size.width), MAX(height, size.height), -1, NULL);
  }
}

static void app_thumbnail_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(app_thumbnail_parent_class)->map(widget);
  start_drawing(APP_THUMBNAIL(widget));
}

static void app_thumbnail_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  AppThumbnail *self = APP_THUMBNAIL(object);
  if (id == PROP_SIDE) {
    self->side = g_value_get_int(value);
  } else if (g_value_get_string(value)) {
    self->icon = gtk_image_new_from_icon_name(g_value_get_string(value));
    gtk_widget_set_parent(self->icon, GTK_WIDGET(self));
  }
}

static void app_thumbnail_dispose(GObject *object) {
  app_thumbnail_clear(APP_THUMBNAIL(object));
  app_thumbnail_set_badge(APP_THUMBNAIL(object), NULL);
  g_clear_pointer(&APP_THUMBNAIL(object)->icon, gtk_widget_unparent);
  g_clear_pointer(&APP_THUMBNAIL(object)->name, g_free);
  G_OBJECT_CLASS(app_thumbnail_parent_class)->dispose(object);
}

static void app_thumbnail_class_init(AppThumbnailClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->set_property = app_thumbnail_set_property;
  object_class->dispose = app_thumbnail_dispose;
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY;
  g_object_class_install_property(object_class, PROP_SIDE, g_param_spec_int("side", NULL, NULL, 1, 1024, 64, flags));
  g_object_class_install_property(object_class, PROP_ICON_NAME,
                                  g_param_spec_string("icon-name", NULL, NULL, NULL, flags));

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = app_thumbnail_snapshot;
  widget_class->get_request_mode = app_thumbnail_get_request_mode;
  widget_class->measure = app_thumbnail_measure;
  widget_class->size_allocate = app_thumbnail_size_allocate;
  widget_class->query_tooltip = app_thumbnail_query_tooltip;
  widget_class->map = app_thumbnail_map;
  gtk_widget_class_set_css_name(widget_class, "thumbnail");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_thumbnail_init(AppThumbnail *self) {
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

AppThumbnail *app_thumbnail_new(int side) {
  return g_object_new(APP_TYPE_THUMBNAIL, "side", side, NULL);
}
