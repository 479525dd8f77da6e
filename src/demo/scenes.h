/* The subjects of the sample pictures. All but the main picture are square, and take their colours from the key. */
#pragma once

#include "demo/brush.h"

typedef void (*MosaicScene)(MosaicBrush *brush);

void mosaic_paint_mountains(MosaicBrush *brush);
void mosaic_paint_sea(MosaicBrush *brush);
void mosaic_paint_forest(MosaicBrush *brush);
void mosaic_paint_city(MosaicBrush *brush);
void mosaic_paint_planet(MosaicBrush *brush);

void mosaic_paint_flower(MosaicBrush *brush);
void mosaic_paint_leaves(MosaicBrush *brush);
void mosaic_paint_butterfly(MosaicBrush *brush);
void mosaic_paint_fish(MosaicBrush *brush);
void mosaic_paint_fruit(MosaicBrush *brush);
void mosaic_paint_waves(MosaicBrush *brush);

void mosaic_paint_balloon(MosaicBrush *brush);
/* Half as wide again as it is high. */
void mosaic_paint_main_picture(MosaicBrush *brush);
