/* Repeatable chance. A GRand will not do: the environment can change its sequence, and it is slow to seed. */
#pragma once

#include <glib.h>

/* Any value is a seed. */
typedef guint64 MosaicDice;

static inline MosaicDice mosaic_dice_for(int round, gint64 item) {
  return ((guint64)round << 40) + item;
}

/* 0 … sides − 1, by SplitMix64. */
static inline int mosaic_dice_roll(MosaicDice *dice, int sides) {
  guint64 bits = *dice += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return (int)((bits >> 32) * sides >> 32);
}

static inline void mosaic_dice_shuffle(MosaicDice *dice, int *items, int count) {
  for (int i = count - 1; i > 0; i--) {
    int other = mosaic_dice_roll(dice, i + 1), item = items[i];
    items[i] = items[other];
    items[other] = item;
  }
}

/* With numbers from 0 to 1. */
static inline void mosaic_dice_fill(MosaicDice *dice, float *numbers, int count) {
  enum { SIDES = 1 << 16 };
  for (int i = 0; i < count; i++)
    numbers[i] = (float)mosaic_dice_roll(dice, SIDES) / SIDES;
}
