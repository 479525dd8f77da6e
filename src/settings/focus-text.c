#include "settings/focus-text.h"

gboolean mosaic_box_parse(const char *text, MosaicRect *box) {
  g_auto(GStrv) fields = g_strsplit(text, ",", -1);
  guint64 values[4];
  if (g_strv_length(fields) != G_N_ELEMENTS(values))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
    if (!g_ascii_string_to_unsigned(g_strstrip(fields[i]), 10, 0, MOSAIC_MAX_PICTURE_PIXELS, &values[i], NULL))
      return FALSE;
  *box = (MosaicRect){(int)values[0], (int)values[1], (int)values[2], (int)values[3]};
  return box->width > 0 && box->height > 0;
}

gboolean mosaic_focus_parse(const char *text, gboolean *on_faces, GArray *boxes) {
  g_auto(GStrv) items = g_strsplit(text, MOSAIC_FOCUS_SEPARATOR, -1);
  *on_faces = FALSE;
  if (g_ascii_strcasecmp(text, "none") == 0)
    return TRUE;
  for (char **item = items; *item; item++) {
    MosaicRect box;
    if (g_ascii_strcasecmp(g_strstrip(*item), "faces") == 0)
      *on_faces = TRUE;
    else if (mosaic_box_parse(*item, &box))
      g_array_append_val(boxes, box);
    else
      return FALSE;
  }
  return items[0] != NULL;
}

const char *mosaic_focus_format(gboolean on_faces, const GArray *boxes) {
  g_autoptr(GString) text = g_string_new(on_faces ? "faces" : "");
  for (guint i = 0; i < boxes->len; i++) {
    MosaicRect box = g_array_index(boxes, MosaicRect, i);
    g_string_append_printf(text, "%s%d,%d,%d,%d", text->len ? MOSAIC_FOCUS_SEPARATOR : "", box.x, box.y, box.width,
                           box.height);
  }
  return g_intern_string(text->len ? text->str : "none");
}

const char *mosaic_focus_tidy(const char *text) {
  g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(MosaicRect));
  gboolean on_faces;
  return mosaic_focus_parse(text, &on_faces, boxes) ? mosaic_focus_format(on_faces, boxes) : NULL;
}
