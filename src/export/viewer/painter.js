// The pictures of a page in one file. From afar they come from an overview. Close up, each cell is painted from its
// photo, and takes its light from the overview. It stands in for the pyramid.
"use strict";

function canvasOf(width, height) {
  return Object.assign(document.createElement("canvas"), {width, height});
}

async function loaded(address) {
  const picture = Object.assign(new Image(), {src : address});
  await new Promise((done, fail) => Object.assign(picture, {onload : done, onerror : fail}));
  return picture;
}

// Halving again and again does not alias, in any browser.
function halved(picture) {
  const half = canvasOf(Math.ceil(picture.width / 2), Math.ceil(picture.height / 2));
  half.getContext("2d").drawImage(picture, 0, 0, half.width, half.height);
  return half;
}

// The mean colours of a cell, on a small grid.
class Light {
  static SIDE = 8;

  // `box` is the cell within `pixels`, and `counts` says which points of it to heed.
  constructor(pixels, box, counts) {
    const {SIDE} = Light, STEPS = 32, {data, width, height} = pixels;
    this.sums = new Float32Array(4 * SIDE * SIDE);
    for (let row = 0; row < STEPS; row++)
      for (let column = 0; column < STEPS; column++) {
        const across = (column + 0.5) / STEPS, down = (row + 0.5) / STEPS;
        const x = Math.floor(box.x + across * box.width), y = Math.floor(box.y + down * box.height);
        if (x < 0 || y < 0 || x >= width || y >= height || !counts(across, down))
          continue;
        const to = 4 * (Math.floor(down * SIDE) * SIDE + Math.floor(across * SIDE)), from = 4 * (y * width + x);
        for (let band = 0; band < 3; band++)
          this.sums[to + band] += data[from + band];
        this.sums[to + 3]++;
      }
  }

  // What must be added to this light to give the other. It is smoothed, which also fills the places with no points.
  wayTo(other) {
    const {SIDE} = Light, way = new Float32Array(3 * SIDE * SIDE);
    for (let at = 0; at < SIDE * SIDE; at++) {
      let total = 0;
      for (let from = 0; from < SIDE * SIDE; from++) {
        const own = this.sums[4 * from + 3], theirs = other.sums[4 * from + 3];
        if (!own || !theirs)
          continue;
        const squared = ((at % SIDE) - (from % SIDE)) ** 2 + (Math.floor(at / SIDE) - Math.floor(from / SIDE)) ** 2;
        const near = 1 + squared, weight = theirs / (near * near * near);
        total += weight;
        for (let band = 0; band < 3; band++)
          way[3 * at + band] += weight * (other.sums[4 * from + band] / theirs - this.sums[4 * from + band] / own);
      }
      for (let band = 0; total && band < 3; band++)
        way[3 * at + band] /= total;
    }
    return way;
  }

  static add(way, {data, width, height}) {
    const {SIDE} = Light, line = new Float32Array(3 * SIDE);
    const place = (position, length) => Math.min(Math.max(((position + 0.5) / length) * SIDE - 0.5, 0), SIDE - 1.001);
    for (let y = 0, to = 0; y < height; y++) {
      const down = place(y, height), above = 3 * SIDE * Math.floor(down);
      for (let i = 0; i < 3 * SIDE; i++)
        line[i] = way[above + i] + (down % 1) * (way[above + 3 * SIDE + i] - way[above + i]);
      for (let x = 0; x < width; x++, to += 4) {
        const across = place(x, width), left = 3 * Math.floor(across), share = across - Math.floor(across);
        for (let band = 0; band < 3; band++)
          data[to + band] += line[left + band] + share * (line[left + 3 + band] - line[left + band]);
      }
    }
  }
}

class Painter {
  static SQUARE = 256;  // screen pixels
  static SOFTEST = 1.6; // how far the overview is enlarged before the photos take over

  constructor(mosaic, cells) {
    Object.assign(this, {mosaic, cells, ways : new Map()});
    this.overviews = loaded(mosaic.overview).then((overview) => {
      const sizes = [ overview ];
      while (sizes.at(-1).width > 256)
        sizes.push(halved(sizes.at(-1)));
      return sizes;
    });
  }

  // The cell's crop of its photo, in the mosaic's tone.
  pixelsOf(cell, photo, width, height) {
    const {crops, cropUnit, tone} = this.mosaic;
    const [x, y, across, down] = crops.slice(4 * cell.index, 4 * cell.index + 4).map((number) => number / cropUnit);
    while (Math.abs(across) * photo.width > 2 * width && down * photo.height > 2 * height)
      photo = halved(photo);
    const context = canvasOf(width, height).getContext("2d", {willReadFrequently : true});
    context.imageSmoothingQuality = "high";
    context.setTransform(width / across, 0, 0, height / down, (-x * width) / across, (-y * height) / down);
    context.drawImage(photo, 0, 0, 1, 1);
    const pixels = context.getImageData(0, 0, width, height), {data} = pixels;
    for (let at = 0; tone && at < data.length; at += 4) {
      const level = 3 * Math.round(0.25 * data[at] + 0.65 * data[at + 1] + 0.1 * data[at + 2]);
      for (let band = 0; band < 3; band++)
        data[at + band] = tone[level + band];
    }
    return pixels;
  }

  wayOf(cell, photo, overview) {
    if (!this.ways.has(cell.index)) {
      const across = overview.width / this.mosaic.width, down = overview.height / this.mosaic.height;
      const box = {x : cell.x * across, y : cell.y * down, width : cell.width * across, height : cell.height * down};
      const width = Math.ceil(box.width) + 1, height = Math.ceil(box.height) + 1;
      const context = canvasOf(width, height).getContext("2d", {willReadFrequently : true});
      context.drawImage(overview, -Math.floor(box.x), -Math.floor(box.y));
      // Near its edge, a cell of the overview is mixed with the gap and with its neighbours.
      const edgeX = this.mosaic.gap / 2 / cell.width + 1 / box.width,
            edgeY = this.mosaic.gap / 2 / cell.height + 1 / box.height;
      const [left, top, wide, high] = this.mosaic.inside;
      const covers = (x, y) => {
        const onX = cell.x + x * cell.width - left, onY = cell.y + y * cell.height - top;
        return Math.min(x, y, onX, onY) >= 0 && x < 1 && y < 1 && onX < wide && onY < high && cell.outline.covers(x, y);
      };
      const known = new Map();
      const counts = (x, y) => {
        const key = x * 4096 + y;
        if (!known.has(key))
          known.set(key, covers(x - edgeX, y) && covers(x + edgeX, y) && covers(x, y - edgeY) && covers(x, y + edgeY));
        return known.get(key);
      };
      const within = {...box, x : box.x - Math.floor(box.x), y : box.y - Math.floor(box.y)};
      const lit = new Light(context.getImageData(0, 0, width, height), within, counts);
      const own = new Light(this.pixelsOf(cell, photo, 32, 32), {x : 0, y : 0, width : 32, height : 32}, counts);
      this.ways.set(cell.index, own.wayTo(lit));
    }
    return this.ways.get(cell.index);
  }

  paintCell(context, scale, cell, photo, overview) {
    const shrink =
        Math.min(1, (1.5 * Math.max(photo.width, photo.height)) / (scale * Math.max(cell.width, cell.height)));
    const pixels =
        this.pixelsOf(cell, photo, Math.ceil(cell.width * scale * shrink), Math.ceil(cell.height * scale * shrink));
    Light.add(this.wayOf(cell, photo, overview), pixels);
    const tile = canvasOf(pixels.width, pixels.height), half = this.mosaic.gap / 2;
    tile.getContext("2d").putImageData(pixels, 0, 0);
    context.save();
    if (half)
      context.fill(pathOf(cell));
    for (const [x, y] of half ? [ [ half, 0 ], [ -half, 0 ], [ 0, half ], [ 0, -half ] ] : [ [ 0, 0 ] ])
      context.clip(pathOf({...cell, x : cell.x + x, y : cell.y + y}));
    context.drawImage(tile, cell.x, cell.y, cell.width, cell.height);
    context.restore();
  }

  // `view` is the part of the mosaic that fills the canvas. It gives up once `isWanted` says no.
  async paint(canvas, view, isWanted) {
    const sizes = await this.overviews, {width, height} = this.mosaic, scale = canvas.width / view.width;
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale);
    context.drawImage(sizes.findLast((size) => size.width >= scale * width) ?? sizes[0], 0, 0, width, height);
    if (scale * width < Painter.SOFTEST * sizes[0].width)
      return;

    const inside = new Path2D();
    inside.rect(...this.mosaic.inside);
    context.clip(inside);
    context.fillStyle = this.mosaic.background;
    for (const cell of this.cells.within(view)) {
      const photo = await loaded(this.mosaic.photos[cell.photo]);
      if (!isWanted())
        return;
      this.paintCell(context, scale, cell, photo, sizes[0]);
    }
  }

  layer(bounds) {
    const layer = L.gridLayer({bounds, tileSize : Painter.SQUARE, minZoom : -Infinity, updateWhenZooming : false});
    layer.createTile = ({x : column, y : row, z : zoom}, done) => {
      // Zoom levels are whole, so a square may be shown larger than it was asked for.
      const pixels = Math.round(Painter.SQUARE * Math.min(Math.max(devicePixelRatio, 1.5), 3));
      const span = Painter.SQUARE / 2 ** zoom, canvas = canvasOf(pixels, pixels);
      canvas.className = "square";
      const view = {x : column * span, y : row * span, width : span, height : span};
      this.paint(canvas, view, () => canvas.isConnected).then(() => done(null, canvas), (error) => done(error, canvas));
      return canvas;
    };
    return layer;
  }
}
