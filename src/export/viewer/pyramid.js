// The Deep Zoom pyramid as a Leaflet layer, and as a source of thumbnails. Zoom 0 is the mosaic's own size.
"use strict";

class Pyramid {
  static FOLDER = new URL(".", document.currentScript.src);

  constructor({ width, height, pyramid }) {
    Object.assign(this, pyramid, { width, height, levels: Math.ceil(Math.log2(Math.max(width, height))) });
  }

  // One square, with its overlap: where it lies in its level, and its picture.
  square(zoom, column, row) {
    const picture = new Image();
    picture.alt = "";
    picture.src = `${Pyramid.FOLDER}${this.folder}/${this.levels + zoom}/${column}_${row}${this.suffix}`;
    const start = (index) => Math.max(index * this.side - this.overlap, 0);
    return { picture, x: start(column), y: start(row) };
  }

  layer(bounds) {
    // A dense screen gets the next level up, at half size.
    const boost = L.Browser.retina ? 1 : 0, shrink = 2 ** boost;
    const layer = L.gridLayer({
      bounds,
      tileSize: this.side / shrink,
      minZoom: -Infinity,
      minNativeZoom: -this.levels - boost,
      maxNativeZoom: -boost,
    });
    layer.createTile = ({ x: column, y: row, z: zoom }, done) => {
      const tile = L.DomUtil.create("div", "square"), { picture, x, y } = this.square(zoom + boost, column, row);
      picture.style.transformOrigin = "0 0";
      picture.style.transform = `scale(${1 / shrink}) translate(${x - column * this.side}px, ${y - row * this.side}px)`;
      picture.onload = () => done(null, tile);
      picture.onerror = (error) => done(error, tile);
      tile.append(picture);
      return tile;
    };
    return layer;
  }

  thumbnail(cell) {
    const SIDE = 152, canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    const longest = Math.max(cell.width, cell.height);
    const zoom = Math.max(Math.min(Math.ceil(Math.log2(SIDE / longest)), 0), -this.levels), scale = 2 ** zoom;
    const context = canvas.getContext("2d");
    context.scale(SIDE / longest, SIDE / longest);
    context.translate((longest - cell.width) / 2 - cell.x, (longest - cell.height) / 2 - cell.y);
    context.clip(pathOf(cell));
    context.scale(1 / scale, 1 / scale);
    const index = (position, limit) => Math.floor((Math.max(Math.min(position, limit - 1), 0) * scale) / this.side);
    for (let row = index(cell.y, this.height); row <= index(cell.y + cell.height, this.height); row++)
      for (let column = index(cell.x, this.width); column <= index(cell.x + cell.width, this.width); column++) {
        const { picture, x, y } = this.square(zoom, column, row);
        picture.onload = () => context.drawImage(picture, x, y);
      }
    return canvas;
  }
}

function pathOf(cell) {
  const path = new Path2D();
  path.addPath(cell.outline.path, new DOMMatrix([cell.width, 0, 0, cell.height, cell.x, cell.y]));
  return path;
}
