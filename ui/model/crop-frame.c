#include "model/crop-frame.h"

static AppPoint centre_of(MosaicArea area) {
  return (AppPoint){area.x + area.width / 2, area.y + area.height / 2};
}

AppCropFrame app_crop_frame_of(const MosaicPhoto *photo) {
  return (AppCropFrame){(double)photo->width / photo->height, MAX(photo->crop.width, photo->crop.height),
                        centre_of(photo->crop)};
}

MosaicArea app_crop_frame_area(const AppCropFrame *frame) {
  double width = frame->size / MAX(frame->aspect, 1), height = frame->size * MIN(frame->aspect, 1);
  return (MosaicArea){CLAMP(frame->centre.x - width / 2, 0, 1 - width),
                      CLAMP(frame->centre.y - height / 2, 0, 1 - height), width, height};
}

void app_crop_frame_move(AppCropFrame *frame, double right, double down) {
  AppPoint centre = centre_of(app_crop_frame_area(frame));
  frame->centre = (AppPoint){centre.x + right, centre.y + down};
}
