// The Deep Zoom pyramid as a Leaflet layer. Zoom 0 is the mosaic's own size.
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
}
