/* The face detector: dlib's HOG filters, whose weights are part of dlib's own headers. */
#include "library/face-module.h"

#include <dlib/image_processing/frontal_face_detector.h>

int mosaic_detect_faces(const unsigned char *pixels, int width, int height, MosaicFace *faces, int room) {
  try {
    /* Unpacking the weights is slow and copying them is not. A detector changes as it scans, so none is shared. */
    static const dlib::frontal_face_detector unpacked = dlib::get_frontal_face_detector();
    dlib::frontal_face_detector detector = unpacked;
    dlib::array2d<dlib::rgb_pixel> picture(height, width);
    std::copy_n(reinterpret_cast<const dlib::rgb_pixel *>(pixels), picture.size(), picture.begin());
    int count = 0;
    for (const dlib::rectangle &box : detector(picture))
      if (count < room)
        faces[count++] = {static_cast<int>(box.left()), static_cast<int>(box.top()), static_cast<int>(box.width())};
    return count;
  } catch (const std::exception &) {
    return 0;
  }
}
