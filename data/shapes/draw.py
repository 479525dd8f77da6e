#!/usr/bin/env python3
"""Draws the built-in shapes, and writes them as .mcs files beside this script.

A pixel is on if its centre is inside the outline. The spacings are whole pixels and no outline passes through a centre
undecided, so the shapes that tile the plane give each pixel to exactly one cell.
"""

import math
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SIDE = 512
HALF = SIDE // 2
ALTITUDE = 444  # of an equilateral triangle as wide as the mask, made even
KNOB = 112  # how far a puzzle piece's knobs stand out
PIECE = SIDE - KNOB


@dataclass
class Shape:
    inside: Callable[[float, float], bool]  # of a point, from the mask's centre
    column_spacing: int = SIDE
    row_spacing: int = SIDE
    odd_row_offset: int = 0
    odd_column_offset: int = 0
    odd_columns_upside_down: bool = False


def hexagon(x: float, y: float) -> bool:
    return abs(x) < ALTITUDE / 2 and abs(y) < HALF - abs(x) * HALF / ALTITUDE


def circle(x: float, y: float) -> bool:
    return math.hypot(x, y) < HALF


def triangle(x: float, y: float) -> bool:
    """With a corner at the mask's top left, so that smaller triangles line up with larger ones."""
    return abs(x) < HALF * (1 - (y + HALF) / ALTITUDE)


def diamond(x: float, y: float) -> bool:
    return abs(x) + abs(y) < HALF + (0.5 if y < 0 else 0)


def knob(along: float, out: float) -> bool:
    """A round head, joined to the middle of an edge by two fillets."""
    head, fillet = 48, 20
    centre = KNOB - head
    foot = math.sqrt((head + fillet) ** 2 - (centre - fillet) ** 2)
    along = abs(along)
    in_neck = along < foot and 0 < out < centre - (centre - fillet) * along / foot
    return math.hypot(along, out - centre) < head or (in_neck and math.hypot(along - foot, out - fillet) > fillet)


def puzzle(x: float, y: float) -> bool:
    right, up, edge = x + KNOB / 2, KNOB / 2 - y, PIECE / 2
    in_socket = knob(up, right + edge) or knob(right, up + edge)
    return (max(abs(right), abs(up)) < edge and not in_socket) or knob(up, right - edge) or knob(right, up - edge)


def scale(x: float, y: float) -> bool:
    return circle(x, y) and not circle(abs(x) - HALF, y - HALF)


def star(x: float, y: float) -> bool:
    """Five points, and plump enough to show a photo."""
    wedge = math.pi / 5
    outer = HALF / math.sin(2 * wedge)
    inner = 0.56 * outer
    up = -y - outer * (math.cos(wedge) - 1) / 2
    turn = abs((math.atan2(x, up) + wedge) % (2 * wedge) - wedge)
    return math.hypot(x, up) * (inner * math.sin(wedge - turn) + outer * math.sin(turn)) < (
        outer * inner * math.sin(wedge)
    )


SHAPES = {
    "square": Shape(lambda x, y: True),
    "brick": Shape(lambda x, y: abs(y) < HALF / 2, SIDE, HALF, HALF),
    "hexagon": Shape(hexagon, ALTITUDE, 3 * SIDE // 4, ALTITUDE // 2),
    "circle": Shape(circle, SIDE, ALTITUDE, HALF),
    "triangle": Shape(triangle, HALF, ALTITUDE, HALF, ALTITUDE - SIDE, odd_columns_upside_down=True),
    "diamond": Shape(diamond, SIDE, HALF, HALF),
    "puzzle": Shape(puzzle, PIECE, PIECE),
    "scale": Shape(scale, SIDE, HALF, HALF),
    "star": Shape(star, 528, 344, 264),
}


def blob(content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + content


def chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def png(shape: Shape) -> bytes:
    centres = [pixel + 0.5 - HALF for pixel in range(SIDE)]
    rows = b"".join(bytes([0] + [255 * shape.inside(x, y) for x in centres]) for y in centres)
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def mcs(name: str, shape: Shape) -> bytes:
    spacings = [shape.row_spacing, shape.column_spacing] * 2
    flips = [False, shape.odd_columns_upside_down, False, False]
    return (
        struct.pack(">II", 0x87AECFB1, 8)
        + blob(name.encode("utf-16-be"))
        + blob(png(shape))
        + struct.pack(">6i4?", *spacings, shape.odd_row_offset, shape.odd_column_offset, *flips)
    )


def main() -> None:
    for name, shape in SHAPES.items():
        Path(__file__).with_name(f"{name}.mcs").write_bytes(mcs(name, shape))


if __name__ == "__main__":
    main()
