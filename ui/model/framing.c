#include "model/framing.h"

#include "model/edits.h"

#include <math.h>

#define CLOSEST_ZOOM 20

MosaicArea app_frame_moved(MosaicArea frame, double right, double down, MosaicRect picture) {
  frame.x = MAX(MIN(frame.x + right, picture.width - frame.width), 0);
  frame.y = MAX(MIN(frame.y + down, picture.height - frame.height), 0);
  return frame;
}

MosaicArea app_frame_zoomed(MosaicArea frame, double factor, AppPoint anchor, MosaicRect picture) {
  double largest = MIN(picture.width / frame.width, picture.height / frame.height);
  double scale = CLAMP(1 / factor, MIN(largest / CLOSEST_ZOOM, 1), largest);
  MosaicArea zoomed = {anchor.x + (frame.x - anchor.x) * scale, anchor.y + (frame.y - anchor.y) * scale,
                       frame.width * scale, frame.height * scale};
  return app_frame_moved(zoomed, 0, 0, picture);
}

void app_set_frame(AppSession *session, MosaicArea frame, MosaicRect picture) {
  int width = (int)CLAMP(lround(frame.width), 1, picture.width);
  int height = (int)CLAMP(lround(frame.height), 1, picture.height);
  g_autofree char *text = g_strdup_printf("%d,%d,%d,%d", (int)CLAMP(lround(frame.x), 0, picture.width - width),
                                          (int)CLAMP(lround(frame.y), 0, picture.height - height), width, height);
  app_set_text(session, MOSAIC_SETTING_FRAME, text, NULL);
}
