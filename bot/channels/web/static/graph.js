// A review's graph: the lead as an area in the colour of the side that is ahead, to scrub, with its key moves.

import { button, byId, clamp, shape } from "./dom.js";
import { COLORS, colorAt, nameOf, say } from "./facts.js";

const BADGE = 28; // CSS pixels from one to the next

/** The position after a number of moves, from the changes that the server listed. */
export function positionAt(chart, number) {
  const rows = chart.start.stones.map((row) => [...row]);
  for (const [, stones] of chart.changes.slice(0, number)) {
    for (const [[row, col], color] of stones) rows[row][col] = ".XO"[color ?? 0];
  }
  return { stones: rows.map((row) => row.join("")), last: chart.changes[number - 1]?.[0], number, view: null };
}

/** Such as "Black Q16". */
export function lastMove({ stones, last, number }) {
  const color = last && COLORS[colorAt(stones, last)];
  if (color) return say("played", { name: say(color), point: nameOf(last) });
  return number ? say("pass") : "";
}

export function standing(chart, number) {
  const lead = chart.leads[number];
  const points = say(lead < 0 ? "lead-white" : "lead-black", { points: Math.abs(lead).toFixed(1) });
  return `${points} · ${say("odds", { percent: Math.round(100 * chart.winrates[number]) })}`;
}

export class Graph {
  #curve = byId("curve");
  #chart = null;
  #number = 0;
  #moveCursor = () => {};
  #ask;

  /** Both get the number of a move. */
  constructor({ scrub, ask }) {
    this.#ask = ask;
    const follow = (event) => {
      const box = this.#curve.getBoundingClientRect();
      scrub(Math.round(clamp((event.clientX - box.left) / box.width, 0, 1) * this.#chart.changes.length));
    };
    this.#curve.addEventListener("pointerdown", (event) => {
      this.#curve.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.#curve.addEventListener(
      "pointermove",
      (event) => this.#curve.hasPointerCapture(event.pointerId) && follow(event),
    );
    new ResizeObserver(() => this.#draw()).observe(this.#curve);
  }

  /** With no chart it hides. */
  show(chart, number) {
    const fresh = chart !== this.#chart;
    [this.#chart, this.#number] = [chart, number];
    byId("graph").hidden = !chart;
    if (!chart) return;
    this.#curve.setAttribute("aria-valuemax", chart.changes.length);
    this.#curve.setAttribute("aria-valuenow", number);
    this.#curve.setAttribute("aria-valuetext", `${say("move", { number })}, ${standing(chart, number)}`);
    if (fresh) this.#draw();
    else this.#moveCursor();
  }

  #draw() {
    const [chart, width, height] = [this.#chart, this.#curve.clientWidth, this.#curve.clientHeight];
    if (!chart || !width) return;
    const [low, high] = [Math.min(-4, ...chart.leads), Math.max(4, ...chart.leads)];
    const x = (number) => (width * number) / Math.max(1, chart.changes.length);
    const y = (lead) => 7 + ((height - 14) * (high - lead)) / (high - low);
    const points = chart.leads.map((lead, number) => `${x(number)},${y(lead)}`).join(" ");
    const area = (name, top, bottom) =>
      shape(
        "svg",
        { y: top, width, height: bottom - top, viewBox: `0 ${top} ${width} ${bottom - top}` },
        shape("polygon", { class: name, points: `0,${y(0)} ${points} ${width},${y(0)}` }),
      );
    const dot = (number, name) => shape("circle", { class: name, cx: x(number), cy: y(chart.leads[number]), r: 4 });
    const scale = (lead, side, at) =>
      Math.abs(lead) > 4 && shape("text", { x: 7, y: at }, say(`lead-${side}`, { points: Math.round(Math.abs(lead)) }));
    const cursor = shape("line", { class: "cursor", y2: height });
    this.#curve.replaceChildren(
      shape(
        "svg",
        { width, height, "aria-hidden": true },
        area("ahead-black", 0, y(0)),
        area("ahead-white", y(0), height),
        shape("line", { class: "even", x2: width, y1: y(0), y2: y(0) }),
        shape("polyline", { class: "lead", points }),
        scale(high, "black", 15),
        scale(low, "white", height - 7),
        cursor,
        ...chart.marks.map(([number, quality]) => dot(number, `dot ${quality}`)),
      ),
    );
    const badges = this.#badges(x, width);
    byId("marks").replaceChildren(...badges);
    this.#moveCursor = () => {
      cursor.setAttribute("transform", `translate(${clamp(x(this.#number), 1, width - 1)})`);
      for (const [index, badge] of badges.entries()) badge.ariaCurrent = chart.marks[index][0] === this.#number;
    };
    this.#moveCursor();
  }

  /** Above their moves, and pushed apart until none overlaps. */
  #badges(x, width) {
    const { marks } = this.#chart;
    let previous = -BADGE / 2;
    return marks.map(([number, quality], index) => {
      const label = say(`mark-${quality}`, { number });
      const click = () => this.#ask(number);
      const badge = button({ class: `badge ${quality}`, title: label, "aria-label": label, click }, `${number}`);
      previous = Math.min(Math.max(x(number), previous + BADGE), width - BADGE * (marks.length - index - 0.5));
      badge.style.left = `${previous}px`;
      return badge;
    });
  }
}
