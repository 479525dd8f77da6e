// Which cell is where, and which photo it holds. Coordinates are the mosaic's pixels.
"use strict";

// A cell's shape, as a small grid of pixels stretched over its box.
class Outline {
  constructor([width, height, ...runs]) {
    Object.assign(this, { width, height, runs });
  }

  // `x` and `y` are fractions of the box.
  covers(x, y) {
    let position = Math.floor(y * this.height) * this.width + Math.floor(x * this.width);
    return this.runs.findIndex((run) => (position -= run) < 0) % 2 === 1;
  }

  // Within a square of side 1.
  get path() {
    if (!this.traced) {
      const { width, height } = this;
      this.traced = new Path2D();
      let start = 0;
      this.runs.forEach((run, index) => {
        for (let at = start; index % 2 && at < start + run; ) {
          const x = at % width, left = start + run - at;
          const length = Math.min(width - x, left), rows = x ? 1 : Math.floor(left / width) || 1;
          this.traced.rect(x / width, Math.floor(at / width) / height, length / width, rows / height);
          at += length * rows;
        }
        start += run;
      });
    }
    return this.traced;
  }
}

function pathOf(cell) {
  const path = new Path2D();
  path.addPath(cell.outline.path, new DOMMatrix([ cell.width, 0, 0, cell.height, cell.x, cell.y ]));
  return path;
}

// Lower case and without accents, so that "cafe" finds "Café".
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

// The cells are in the order of drawing: a later one covers an earlier one.
class Cells {
  static FIELDS = 6;

  constructor({ cells, boxUnit, outlines, names }) {
    Object.assign(this, { numbers: cells, boxUnit, names, count: cells.length / Cells.FIELDS });
    this.outlines = outlines.map((outline) => new Outline(outline));
    this.plainNames = names.map(plain);
    this.places = names.map(() => []);
    for (let index = 0; index < this.count; index++) this.places[this.get(index).photo].push(index);
  }

  get(index) {
    const { numbers, boxUnit } = this, at = index * Cells.FIELDS;
    return {
      index,
      x: numbers[at] / boxUnit,
      y: numbers[at + 1] / boxUnit,
      width: numbers[at + 2] / boxUnit,
      height: numbers[at + 3] / boxUnit,
      outline: this.outlines[numbers[at + 4]],
      photo: numbers[at + 5],
    };
  }

  at(x, y) {
    for (let index = this.count - 1; index >= 0; index--) {
      const cell = this.get(index), across = (x - cell.x) / cell.width, down = (y - cell.y) / cell.height;
      if (across >= 0 && across < 1 && down >= 0 && down < 1 && cell.outline.covers(across, down)) return cell;
    }
    return null;
  }

  * within({x, y, width, height}) {
    for (let index = 0; index < this.count; index++) {
      const cell = this.get(index);
      if (cell.x < x + width && cell.x + cell.width > x && cell.y < y + height && cell.y + cell.height > y)
        yield cell;
    }
  }

  // One of a photo's largest cells, if possible one whose middle is not hidden.
  bestPlace(photo) {
    const TRIES = 8, places = this.places[photo].slice(-TRIES).map((index) => this.get(index));
    const shows = (cell) => this.at(cell.x + cell.width / 2, cell.y + cell.height / 2)?.index === cell.index;
    return places.find(shows) ?? places[0];
  }

  // The photos whose names hold every word of the query, the shortest name first.
  find(query) {
    const words = plain(query).split(/\s+/), names = this.plainNames;
    return [...names.keys()]
      .filter((photo) => words.every((word) => names[photo].includes(word)))
      .sort((a, b) => names[a].length - names[b].length || (names[a] < names[b] ? -1 : 1));
  }
}
