// A rank over time: a dot for each game, and a line for the estimate within the band of its range.

import { shape } from "./dom.js";
import { facts, say } from "./facts.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 180, 32, 312, 8, 158];

export function trend({ days, singles, pooled }) {
  const [middle, low, high] = [0, 1, 2].map((part) => pooled.map((ranks) => ranks[part].steps));
  const games = singles.map((rank) => rank.steps);
  const [least, most] = [Math.min(...low, ...games) - 1, Math.max(...high, ...games) + 1];
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, games.length - 1);
  const y = (steps) => BOTTOM - ((BOTTOM - TOP) * (steps - least)) / (most - least);
  const curve = (values) => values.map((steps, index) => `${x(index)},${y(steps)}`);
  const levels = [];
  for (let steps = least + 1; steps < most; steps += Math.ceil((most - least) / 7)) levels.push(steps);
  const label = say("trend", { name: facts.ranks[middle.at(-1)] });
  return shape(
    "svg",
    { class: "trend", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...levels.flatMap((steps) => [
      shape("line", { x1: LEFT, x2: RIGHT, y1: y(steps), y2: y(steps) }),
      shape("text", { x: LEFT - 7, y: y(steps) + 4, "text-anchor": "end" }, facts.ranks[steps]),
    ]),
    shape("polygon", { points: [...curve(high), ...curve(low).reverse()].join(" ") }),
    shape("polyline", { points: curve(middle).join(" ") }),
    ...games.map((steps, index) => shape("circle", { cx: x(index), cy: y(steps), r: 3 })),
    shape("text", { x: LEFT, y: HEIGHT - 4 }, days[0]),
    shape("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, days.at(-1)),
  );
}
