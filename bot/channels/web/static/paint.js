// Draws a diagram on a canvas.

import { colorAt, facts, same } from "./facts.js";
import { disc, stone, surface, wood } from "./materials.js";

const [INK, LIGHT, DARK, RED, BLUE] = ["#3a2812", "#faf8f0", "#161618", "#d63028", "#1868be"];

function write(pen, text, x, y, size, color, weight = 600) {
  pen.font = `${weight} ${Math.round(size)}px Inter, system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = color;
  pen.fillText(text, x, y + 0.36 * size);
}

function drawEmptyBoard(layout) {
  const { width, height, low, high, cell, line, size, edge } = layout;
  const canvas = surface(width, height);
  const pen = canvas.getContext("2d");
  pen.drawImage(wood(), 0, 0, width, height);
  // Where the diagram is cropped, the lines run on a little.
  const reach = (cropped) => line / 2 + (cropped ? Math.round(cell * 0.42) : 0);
  const [[x0, y0], [x1, y1]] = [layout.centre(low), layout.centre(high)];
  const [left, right] = [x0 - reach(low[1] > 0), x1 + reach(high[1] < size - 1)];
  const [top, bottom] = [y1 - reach(high[0] < size - 1), y0 + reach(low[0] > 0)];
  const bold = (index) => (index === 0 || index === size - 1 ? Math.ceil(line / 2) : 0); // the rim, outwards
  const letters = Math.min(layout.band * 0.58, cell * 0.52);
  const inset = Math.min(edge * 0.55, layout.band * 0.7);
  const label = (text, x, y) => write(pen, text, x, y, letters, "#5e431d", 500);
  for (let col = low[1]; col <= high[1]; col++) {
    const [x] = layout.centre([0, col]);
    const [above, below] = [bold(high[0]), bold(low[0])];
    pen.fillStyle = INK;
    pen.fillRect(x - line / 2 - (col ? 0 : bold(col)), top - above, line + bold(col), bottom - top + above + below);
    for (const y of [inset, height - inset]) label(facts.columns[col], x, y);
  }
  for (let row = low[0]; row <= high[0]; row++) {
    const [, y] = layout.centre([row, 0]);
    pen.fillStyle = INK;
    pen.fillRect(left, y - line / 2 - (row ? bold(row) : 0), right - left, line + bold(row));
    for (const x of [inset, width - inset]) label(row + 1, x, y);
  }
  pen.fillStyle = INK;
  for (const star of (facts.stars[size] ?? []).filter((point) => layout.shows(point))) {
    disc(pen, ...layout.centre(star), line + cell * 0.055);
    pen.fill();
  }
  return canvas;
}

const emptyBoards = new Map(); // the last few, so that zooming in and out draws neither again

function emptyBoard(layout) {
  if (!emptyBoards.has(layout.key)) {
    if (emptyBoards.size > 2) emptyBoards.delete(emptyBoards.keys().next().value);
    emptyBoards.set(layout.key, drawEmptyBoard(layout));
  }
  return emptyBoards.get(layout.key);
}

/**
 * `extras` may have `placed`, a stone that the server has yet to accept, and `ghost`, each as [color, point];
 * and `ring`, a point that is chosen or spoken of.
 */
export function paint(pen, layout, diagram, extras = {}) {
  const { cell } = layout;
  const stroke = Math.max(1.5 * layout.ratio, cell / 16);
  const listed = (points, point) => points?.some((one) => same(one, point));
  const colorOf = (point) => (same(extras.placed?.[1], point) ? extras.placed[0] : colorAt(diagram.stones, point));
  const contrast = (point) => (colorOf(point) === 1 ? LIGHT : DARK);
  const at = (point, draw) => point && layout.shows(point) && draw(...layout.centre(point));
  const outline = (color, width = stroke) => {
    [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [color, width, "round"];
    pen.stroke();
  };
  const ring = (point, radius, color, width) =>
    at(point, (x, y) => {
      disc(pen, x, y, radius * cell);
      outline(color, width);
    });
  const square = (x, y, share) => {
    const side = 2 * Math.round((cell * share) / 2) + (cell % 2);
    pen.beginPath();
    pen.rect(x - side / 2, y - side / 2, side, side);
  };
  const put = (color, point, opacity) =>
    at(point, (x, y) => {
      const sprite = stone(color, cell, color === 2 ? (3 * point[0] + point[1]) % 5 : 0, opacity < 1);
      pen.globalAlpha = opacity;
      pen.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
      pen.globalAlpha = 1;
    });

  pen.drawImage(emptyBoard(layout), 0, 0);
  for (const point of layout.points()) {
    if (colorOf(point)) put(colorOf(point), point, listed(diagram.dead, point) ? 0.5 : 1);
  }
  for (const point of diagram.territory?.length ? layout.points() : []) {
    const owner = colorAt(diagram.territory, point);
    if (!owner) continue;
    square(...layout.centre(point), 0.34);
    pen.fillStyle = owner === 1 ? DARK : LIGHT;
    pen.fill();
    outline("#16161855", 1);
  }
  for (const point of diagram.proposed ?? []) ring(point, 0.47, BLUE);
  const labels = (diagram.labels ?? []).filter(([point]) => !same(point, extras.placed?.[1]));
  const last = extras.placed?.[1] ?? diagram.last;
  if (last && !labels.some(([point]) => same(point, last))) ring(last, 0.23, contrast(last));
  at(diagram.ko, (x, y) => {
    square(x, y, 0.44);
    outline(INK, stroke * 0.75);
  });
  for (const point of diagram.marked ?? []) {
    at(point, (x, y) => {
      pen.beginPath();
      for (const turn of [0, 2.094, 4.189])
        pen.lineTo(x + 0.28 * cell * Math.sin(turn), y - 0.28 * cell * Math.cos(turn));
      pen.closePath();
      outline(colorOf(point) ? contrast(point) : RED);
    });
  }
  for (const [point, label] of labels) {
    at(point, (x, y) => {
      if (!colorOf(point)) {
        pen.fillStyle = BLUE;
        disc(pen, x, y, 0.42 * cell);
        pen.fill();
      }
      write(pen, label, x, y, cell * (label.length < 3 ? 0.52 : 0.4), colorOf(point) ? contrast(point) : LIGHT);
    });
  }
  const ghost = extras.ghost ?? diagram.ghost;
  if (ghost) put(...ghost, 0.6);
  ring(extras.ring ?? diagram.ghost?.[1], 0.53, BLUE, stroke * 1.2);
}
