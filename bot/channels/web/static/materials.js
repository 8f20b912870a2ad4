// Wood, slate and shell, computed: the page loads no picture.

export function surface(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

let timber = null;

/** Straight-grained kaya, to stretch over a board. The grain runs down it, so few rows are enough. */
export function wood() {
  if (timber) return timber;
  const [width, height] = [1024, 96];
  const scatter = (n) => ((Math.sin(n * 127.1) * 43758.5453) % 1) / 2;
  const noise = (at) => scatter(Math.floor(at)) * (1 - (at % 1)) + scatter(Math.floor(at) + 1) * (at % 1);
  const image = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const [x, y] = [col / width, row / height];
      const across = 1 + x + 0.004 * Math.sin(4 * y + 9 * x) + 0.002 * Math.sin(7 * y - 23 * x);
      const fine = 0.05 * noise(420 * across) * (1 + 0.5 * Math.sin(5 * y + 60 * x));
      const grain = fine + 0.035 * noise(90 * across) + 0.03 * noise(11 * across);
      const shade = grain + 0.16 * ((x - 0.5) ** 2 + (y - 0.45) ** 2);
      const at = 4 * (row * width + col);
      image.data[at] = 234 * (1 - 0.7 * shade);
      image.data[at + 1] = 192 * (1 - shade);
      image.data[at + 2] = 118 * (1 - 1.6 * shade);
      image.data[at + 3] = 255;
    }
  }
  timber = surface(width, height);
  timber.getContext("2d").putImageData(image, 0, 0);
  return timber;
}

const SHADES = {
  1: { 0: "#6b6d73", 0.3: "#303136", 0.75: "#141416", 1: "#0b0b0c" },
  2: { 0: "#ffffff", 0.45: "#f6f5f0", 0.8: "#deddd6", 1: "#bdbbb2" },
};
const sprites = new Map();

/** A stone in the middle of a square, with its shadow unless it is `flat`. `pattern` turns the shell's lines. */
export function stone(color, cell, pattern, flat) {
  const key = [color, cell, pattern, flat].join();
  if (sprites.has(key)) return sprites.get(key);
  if (sprites.size > 60) sprites.clear();
  const side = cell + 2 * Math.ceil(cell / 4);
  const sprite = surface(side, side);
  const pen = sprite.getContext("2d");
  const radius = cell * (color === 1 ? 0.487 : 0.48); // black stones are cut larger, since white ones look it
  const light = pen.createRadialGradient(-0.36 * radius, -0.42 * radius, 0, -0.1 * radius, -0.1 * radius, 1.2 * radius);
  for (const [stop, shade] of Object.entries(SHADES[color])) light.addColorStop(Number(stop), shade);
  pen.translate(side / 2, side / 2);
  pen.save();
  if (!flat) {
    pen.shadowColor = "#1c100488";
    [pen.shadowBlur, pen.shadowOffsetX, pen.shadowOffsetY] = [0.11 * cell, 0.035 * cell, 0.06 * cell];
  }
  pen.fillStyle = light;
  disc(pen, 0, 0, radius);
  pen.fill();
  pen.restore();
  if (color === 2) {
    pen.clip();
    pen.rotate(0.5 + 1.3 * pattern);
    pen.strokeStyle = "#8a806009";
    pen.lineWidth = radius / 12;
    for (let line = -5; line <= 5; line++) {
      disc(pen, 0, 3 * radius, radius * (3 + line / 5 + 0.04 * Math.sin(5 * line + pattern)));
      pen.stroke();
    }
  }
  sprites.set(key, sprite);
  return sprite;
}
