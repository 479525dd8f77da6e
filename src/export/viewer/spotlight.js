// A Leaflet layer that dims the mosaic but for some cells.
"use strict";

class Spotlight {
  static RING = 3; // screen pixels
  static MAX_RINGS = 500;

  constructor(map, bounds) {
    this.map = map;
    this.layer = L.gridLayer({ bounds, tileSize: 512, minZoom: -Infinity, zIndex: 2, className: "spotlight" });
    this.layer.createTile = (place) => this.paint(place);
  }

  // `chosen`, which may be null, stands out from the rest.
  show(cells, chosen) {
    Object.assign(this, { cells, chosen });
    this.layer.remove();
    if (cells.length) this.layer.addTo(this.map);
  }

  paint({ x: column, y: row, z: zoom }) {
    const side = this.layer.getTileSize().x, pixels = Math.round(side * devicePixelRatio);
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const span = side / 2 ** zoom, ring = Spotlight.RING / 2 ** zoom, left = column * span, top = row * span;
    const touches = (start, length, from) => start - ring < from + span && start + length + ring > from;
    const lit = this.cells.filter((cell) => touches(cell.x, cell.width, left) && touches(cell.y, cell.height, top));
    const context = canvas.getContext("2d");
    context.scale(pixels / span, pixels / span);
    context.translate(-left, -top);
    context.fillStyle = "#1313168c";
    context.fillRect(left, top, span, span);
    if (this.cells.length <= Spotlight.MAX_RINGS) for (const cell of lit) Spotlight.spread(context, cell, ring / 2, "#fff");
    if (this.chosen) Spotlight.spread(context, this.chosen, ring, "#ffc24b");
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = "#000";
    for (const cell of lit) context.fill(pathOf(cell));
    return canvas;
  }

  // An outline is made of many rectangles, so stroking it would draw across the cell.
  static spread(context, cell, distance, colour) {
    context.fillStyle = colour;
    for (let eighth = 0; eighth < 8; eighth++) {
      const angle = (eighth * Math.PI) / 4;
      const x = cell.x + distance * Math.cos(angle), y = cell.y + distance * Math.sin(angle);
      context.fill(pathOf({ ...cell, x, y }));
    }
  }
}
