/* Moving and zooming the frame over a main picture. A frame keeps its proportions, and stays inside `picture`. */
#pragma once

#include "model/session.h"
#include "model/viewport.h"

MosaicArea app_frame_moved(MosaicArea frame, double right, double down, MosaicRect picture);
/* A factor above 1 goes closer. What is at `anchor` stays there in the frame, as far as the edges allow. */
MosaicArea app_frame_zoomed(MosaicArea frame, double factor, AppPoint anchor, MosaicRect picture);

/* Changes that come in quick succession are one step of undo. */
void app_set_frame(AppSession *session, MosaicArea frame, MosaicRect picture);
