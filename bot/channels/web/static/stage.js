// Which line's picture is on the board, and where in its game or its variation the person has stepped to.

import { Board } from "./board.js";
import { buttonRows, keepingFocus } from "./buttons.js";
import { byId, clamp, prefersStillness } from "./dom.js";
import { COLORS, nameOf, say } from "./facts.js";
import { Graph, lastMove, positionAt, standing } from "./graph.js";
import { announce } from "./notices.js";

const EMPTY = { stones: Array(9).fill(".".repeat(9)), view: null };
const FRAME = 650; // ms
const STEPS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

const graphOf = (line) => (line?.reply.chart?.changes ? line.reply.chart : null);

export const isStaged = (line) => Boolean(line.reply.diagram || graphOf(line));

/** A diagram is part of a review if its buttons ask about the same thing as that review's graph. */
function reviewOf(line, lines) {
  const commands = line.reply.buttons.flat().map((one) => `${one.data} `);
  const isAbout = (chart) =>
    chart?.command && commands.some((one) => one.startsWith(chart.command.replace(/\S+$/, "")));
  return graphOf(line) ?? lines.map(graphOf).findLast(isAbout) ?? null;
}

export class Stage {
  board = new Board((point) => this.#choose(point));
  #graph = new Graph({ scrub: (number) => this.#scrub(number), ask: (number) => this.#ask(number) });
  #lines = [];
  #line = null;
  #review = null;
  #frames = []; // the line's own diagrams
  #frame = 0;
  #move = null; // of the review, once the person has stepped away from the line's own diagrams
  #playing = 0;
  #awaited = null; // the key of the message that a chosen point went in
  #on;

  /** `on.tap(line, data, label)` returns the message's key; `on.shown(line)`. */
  constructor(on) {
    this.#on = on;
    byId("latest").addEventListener("click", () => this.show(this.#lines.at(-1)));
    byId("explain").addEventListener("click", () => this.#ask(this.#move));
    for (const one of byId("steps").children) one.addEventListener("click", () => this.#step(Number(one.dataset.step)));
    addEventListener("keydown", (event) => {
      const typing = event.target.value || event.target.closest?.("dialog, #commands");
      const taken = typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      if (taken || !(event.key in STEPS) || byId("steps").hidden) return;
      if (event.target.closest?.("#log") && !event.key.startsWith("Arrow")) return;
      event.preventDefault();
      this.#step(STEPS[event.key]);
    });
    this.draw();
  }

  /** The transcript has changed. A new picture takes the board, and plays its variation if it is `live`. */
  update(lines, live) {
    const before = this.#lines.at(-1);
    this.#lines = lines.filter(isStaged);
    const latest = this.#lines.at(-1);
    const current = this.#lines.find((line) => line.id === this.#line?.id);
    if (!latest) return;
    if (latest.place !== before?.place || !current) this.show(latest, live);
    else if (current !== this.#line) {
      this.#adopt(current);
      this.draw();
    }
  }

  show(line, animate = true) {
    this.#adopt(line);
    this.#move = line.reply.diagram ? null : this.#review.changes.length;
    const plays = animate && this.#frames.length > 1 && !prefersStillness();
    this.#frame = plays ? 0 : this.#frames.length - 1;
    clearInterval(this.#playing);
    if (plays) this.#playing = setInterval(() => this.#advance(), FRAME);
    this.draw();
    this.settled(this.#awaited);
    this.#on.shown(line);
  }

  settled(key) {
    if (key === null || key !== this.#awaited) return;
    this.#awaited = null;
    this.board.release();
  }

  draw() {
    const [review, own] = [this.#review, this.#move === null];
    const diagram = own ? (this.#frames[this.#frame] ?? EMPTY) : positionAt(review, this.#move);
    const pointing = own && this.#frame === this.#frames.length - 1 ? this.#line.reply.pointing : null;
    const inLine = own && this.#frames.length > 1;
    const steps = Boolean(review) || inLine;
    this.board.show(diagram, pointing);
    this.#graph.show(review, this.#number());
    byId("frame").dataset.steps = steps;
    byId("stage").classList.toggle("reviewing", Boolean(review));
    byId("steps").hidden = !steps;
    byId("explain").hidden = own || !review.command;
    byId("explain").disabled = !this.#move;
    byId("latest").hidden = this.#line === (this.#lines.at(-1) ?? null);
    for (const [color, name] of Object.entries(COLORS)) {
      const [side, number] = [byId(name), diagram.captures?.[color - 1]];
      const toPlay = pointing?.color === Number(color);
      side.hidden = steps || (number === undefined && !toPlay);
      side.classList.toggle("to-play", toPlay);
      side.lastElementChild.textContent = number === undefined ? "" : say("captures", { number });
    }
    const [heading, detail] = byId("readout").children;
    const number = diagram.number;
    if (inLine) heading.textContent = say("line-step", { number: this.#frame, size: this.#frames.length - 1 });
    else if (pointing && !pointing.color && diagram.territory.length) heading.textContent = say("dispute");
    else heading.textContent = number ? say("move", { number }) : review ? say("opening") : "";
    detail.textContent = review && !inLine ? standing(review, this.#number()) : "";
  }

  #adopt(line) {
    const { lead_in, diagram } = line.reply;
    [this.#line, this.#review] = [line, reviewOf(line, this.#lines)];
    this.#frames = diagram ? [...lead_in, diagram] : [];
    keepingFocus(byId("dock"), () => byId("dock").replaceChildren(...buttonRows(line, this.#on.tap)));
  }

  /** The move of the review that is in view. A variation stands in for the move after its first frame. */
  #number() {
    if (!this.#review) return 0;
    const number = this.#move ?? this.#frames[0].number + (this.#frames.length > 1);
    return Math.min(number, this.#review.changes.length);
  }

  #advance() {
    this.#frame += 1;
    if (this.#frame >= this.#frames.length - 1) clearInterval(this.#playing);
    this.draw();
  }

  #step(by) {
    if (this.#move === null && this.#frames.length > 1) {
      clearInterval(this.#playing);
      this.#frame = clamp(this.#frame + by, 0, this.#frames.length - 1);
      this.draw();
    } else this.#scrub(clamp(this.#number() + by, 0, this.#review.changes.length));
    const diagram = this.#move === null ? this.#frames[this.#frame] : positionAt(this.#review, this.#move);
    const newest = diagram.last ?? diagram.labels?.find(([, label]) => label === `${this.#frame}`)?.[0];
    const move = this.#move === null && !newest ? "" : lastMove({ ...diagram, last: newest });
    const [heading, detail] = [...byId("readout").children].map((part) => part.textContent);
    announce([heading, move, detail].filter(Boolean).join(", "));
  }

  #scrub(number) {
    clearInterval(this.#playing);
    this.#move = this.#frames.length === 1 && this.#frames[0].number === number ? null : number;
    this.draw();
  }

  #ask(number) {
    this.#on.tap(null, `${this.#review.command} ${number}`, say("move", { number }));
  }

  #choose(point) {
    const { data, color } = this.#line.reply.pointing;
    const name = nameOf(point);
    this.#awaited = this.#on.tap(this.#line, data.replace("{}", name), name);
    if (color) announce(say("played", { name: say(COLORS[color]), point: name }));
  }
}
