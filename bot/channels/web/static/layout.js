// Where a diagram's points lie on its canvas. Everything is in whole device pixels, so lines stay sharp.

import { clamp } from "./dom.js";

export class Layout {
  /** `side` is the square that it must fit, and `ratio` the device pixels in a CSS pixel. */
  constructor(diagram, side, ratio) {
    this.size = diagram.stones.length;
    this.ratio = ratio;
    [this.low, this.high] = diagram.view ?? [
      [0, 0],
      [this.size - 1, this.size - 1],
    ];
    const [rows, cols] = [0, 1].map((axis) => this.high[axis] - this.low[axis] + 1);
    const lines = Math.max(rows, cols);
    this.band = Math.round(clamp(side / 27, 13 * ratio, 28 * ratio)); // for the coordinates
    this.cell = Math.max(2, Math.floor((side - 2 * this.band) / lines));
    this.line = Math.max(1, Math.round(this.cell / 60), Math.floor(ratio * 0.75));
    if ((this.cell - this.line) % 2) this.cell -= 1; // so that a stone's middle is a line's middle
    this.edge = Math.floor((side - lines * this.cell) / 2);
    this.width = side - (lines - cols) * this.cell;
    this.height = side - (lines - rows) * this.cell;
    this.key = [this.size, this.low, this.high, side, ratio].join();
  }

  centre([row, col]) {
    return [this.edge + (col - this.low[1] + 0.5) * this.cell, this.edge + (this.high[0] - row + 0.5) * this.cell];
  }

  /** Null off the grid. */
  pointAt(x, y) {
    const [across, down] = [x, y].map((pixels) => Math.floor((pixels - this.edge) / this.cell));
    const point = [this.high[0] - down, this.low[1] + across];
    return this.shows(point) ? point : null;
  }

  nearest(point) {
    return point.map((line, axis) => clamp(line, this.low[axis], this.high[axis]));
  }

  shows(point) {
    return point.every((line, axis) => this.low[axis] <= line && line <= this.high[axis]);
  }

  *points() {
    for (let row = this.high[0]; row >= this.low[0]; row--) {
      for (let col = this.low[1]; col <= this.high[1]; col++) yield [row, col];
    }
  }
}
