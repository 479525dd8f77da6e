/* What the face detector's module exports. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* From the eyebrows to the chin, in pixels. It may reach outside the picture. */
typedef struct {
  int x, y, side;
} MosaicFace;

/* Writes at most `room` faces of 80 pixels or more in an RGB picture, and says how many. Safe from any thread. */
typedef int MosaicDetectFaces(const unsigned char *pixels, int width, int height, MosaicFace *faces, int room);
MosaicDetectFaces mosaic_detect_faces;

#ifdef __cplusplus
}
#endif
