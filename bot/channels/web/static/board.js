// The board as a control: pointing, confirming, zooming and the keyboard. It knows no rule; the server judges.

import { byId, prefersStillness } from "./dom.js";
import { COLORS, colorAt, nameOf, same, say } from "./facts.js";
import { Layout } from "./layout.js";
import { announce } from "./notices.js";
import { paint } from "./paint.js";

const FINGER = 26; // CSS pixels between lines, below which a first tap zooms in
const ZOOM = 2;
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  alwaysConfirm = false;
  #frame = byId("frame");
  #canvas = byId("board");
  #pen = this.#canvas.getContext("2d", { alpha: false });
  #side = 0; // of the frame, in CSS pixels
  #layout = null;
  #diagram = null;
  #pointing = null;
  #hover = null;
  #cursor = null; // the keyboard's
  #chosen = null; // awaits a second tap
  #spoken = null; // named in the chat, under the pointer
  #placed = null; // awaits the server
  #zoom = 1;
  #zoomedByTap = false;
  #touching = false;
  #choose;

  /** `choose(point)` sends it. */
  constructor(choose) {
    this.#choose = choose;
    const table = byId("table");
    const fit = () => {
      this.#side = Math.floor(Math.min(table.clientWidth, table.clientHeight));
      byId("stage").style.setProperty("--side", `${this.#side}px`);
      this.#draw();
    };
    new ResizeObserver(fit).observe(table);
    const watchRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
      fit();
    };
    watchRatio();
    this.#listen();
  }

  /** With `pointing`, its points can be chosen. */
  show(diagram, pointing) {
    const reshaped =
      diagram.stones.length !== this.#diagram?.stones.length || `${diagram.view}` !== `${this.#diagram.view}`;
    if (reshaped) [this.#zoom, this.#cursor, this.#hover, this.#spoken] = [1, null, null, null];
    if (JSON.stringify([diagram, pointing]) !== JSON.stringify([this.#diagram, this.#pointing])) this.#unchoose();
    [this.#diagram, this.#pointing] = [diagram, pointing];
    this.#frame.setAttribute("aria-label", say("board", { size: diagram.stones.length }));
    this.#draw();
  }

  /** The server has answered: its next diagram has the stone, or else it is taken back. */
  release() {
    this.#placed = null;
    this.#draw();
  }

  /** Ring a point by its name, or none. */
  spotlight(name) {
    this.#spoken = [...(this.#layout?.points() ?? [])].find((point) => nameOf(point) === name) ?? null;
    this.#draw();
  }

  #listen() {
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => {
      this.#touching = event.pointerType !== "mouse";
      this.#cursor = null;
    });
    canvas.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && this.#hoverAt(this.#under(event)),
    );
    canvas.addEventListener("pointerleave", () => this.#hoverAt(null));
    canvas.addEventListener("click", (event) => this.#tap(this.#under(event)));
    this.#frame.addEventListener("keydown", (event) => this.#press(event));
    this.#frame.addEventListener("blur", () => this.#draw());
    byId("confirm").addEventListener("click", () => this.#commit(this.#chosen));
    byId("cancel").addEventListener("click", () => this.#tap(null));
    byId("zoom").addEventListener("click", () => {
      this.#zoomedByTap = false;
      this.#zoomTo(this.#zoom > 1 ? 1 : ZOOM, this.#diagram.last ?? this.#middle());
    });
  }

  #under(event) {
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.#canvas.width / box.width;
    return this.#layout.pointAt((event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
  }

  #middle() {
    const { low, high } = this.#layout;
    return [0, 1].map((axis) => (low[axis] + high[axis]) >> 1);
  }

  #hoverAt(point) {
    if (point === this.#hover || same(point, this.#hover)) return;
    this.#hover = point;
    if (this.#pointing) this.#draw();
  }

  /** Whether the point is of the kind that is asked for: an empty one for a stone, or else a stone. */
  #fits(point) {
    return Boolean(point && this.#pointing) && !colorAt(this.#diagram.stones, point) === Boolean(this.#pointing.color);
  }

  #tap(point) {
    if (!this.#pointing || this.#placed) return;
    const careful = this.#pointing.color && (this.#touching || this.alwaysConfirm);
    if (!point || (careful && !this.#fits(point))) {
      this.#unchoose();
      this.#draw();
    } else if (!careful || same(point, this.#chosen)) {
      this.#commit(point);
    } else {
      this.#chosen = point;
      byId("confirm").textContent = say("confirm", { point: nameOf(point) });
      if (this.#touching && this.#zoom === 1 && this.#isFine()) {
        this.#zoomedByTap = true;
        this.#zoomTo(ZOOM, point);
      } else this.#draw();
    }
  }

  #commit(point) {
    this.#placed = [this.#fits(point) ? this.#pointing.color : null, point];
    this.#unchoose();
    this.#draw();
    this.#choose(point);
  }

  #unchoose() {
    this.#chosen = null;
    if (this.#zoomedByTap) [this.#zoom, this.#zoomedByTap] = [1, false];
  }

  #press(event) {
    const step = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.#tap(null);
    if (step && !this.#pointing && this.#frame.dataset.steps === "true") return; // the arrows go through the moves
    if (step) {
      const from = this.#cursor;
      const to = from ? [from[0] + step[0], from[1] + step[1]] : (this.#diagram.last ?? this.#middle());
      this.#cursor = this.#layout.nearest(to);
      announce(this.#describe(this.#cursor));
      this.#draw();
      if (this.#zoom > 1) this.#scrollTo(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#cursor && this.#pointing && !this.#placed) this.#commit(this.#cursor);
    } else return;
    event.preventDefault();
  }

  #describe(point) {
    const { stones, dead, marked, labels } = this.#diagram;
    const notes = Object.entries({ dead, marked }).filter(([, points]) => points?.some((one) => same(one, point)));
    const label = labels?.find(([one]) => same(one, point))?.[1];
    const kinds = [COLORS[colorAt(stones, point)] ?? "none", ...notes.map(([name]) => name)];
    return [nameOf(point), ...kinds.map((kind) => say(`stone-${kind}`)), label].filter(Boolean).join(", ");
  }

  #isFine() {
    return this.#layout.cell / this.#layout.ratio / this.#zoom < FINGER;
  }

  #zoomTo(zoom, point) {
    this.#zoom = zoom;
    this.#draw();
    if (zoom === 1) return;
    const [x, y] = this.#scrollTo(point);
    const transformOrigin = `${x}px ${y}px`;
    const frames = [1 / zoom, 1].map((scale) => ({ transformOrigin, transform: `scale(${scale})` }));
    if (!prefersStillness()) this.#canvas.animate(frames, { duration: 130, easing: "ease-out" });
  }

  /** The point stays where it is on the whole board, and so under the finger. */
  #scrollTo(point) {
    const place = this.#layout.centre(point).map((pixels) => pixels / this.#layout.ratio);
    this.#frame.scrollTo(...place.map((pixels) => pixels * (1 - 1 / this.#zoom)));
    return place;
  }

  #draw() {
    if (!this.#diagram || this.#side < 60) return;
    const [canvas, ratio] = [this.#canvas, devicePixelRatio];
    const layout = new Layout(this.#diagram, Math.floor(this.#side * ratio) * this.#zoom, ratio);
    if (layout.key !== this.#layout?.key) {
      for (const length of ["width", "height"]) {
        canvas[length] = layout[length];
        canvas.style[length] = `${layout[length] / ratio}px`;
        this.#frame.style[length] = `${layout[length] / ratio / this.#zoom}px`;
      }
    }
    this.#layout = layout;
    const cursor = document.activeElement === this.#frame ? this.#cursor : null;
    const aim = this.#placed ? null : (this.#chosen ?? cursor ?? this.#hover);
    const color = this.#pointing?.color;
    paint(this.#pen, layout, this.#diagram, {
      placed: this.#placed?.[0] ? this.#placed : null,
      ghost: color && this.#fits(aim) ? [color, aim] : null,
      ring: this.#spoken ?? this.#chosen ?? cursor ?? (!color && this.#fits(aim) ? aim : null),
    });
    canvas.classList.toggle("aiming", this.#fits(aim));
    this.#frame.classList.toggle("zoomed", this.#zoom > 1);
    byId("choice").hidden = !this.#chosen;
    byId("zoom").hidden = !this.#isFine();
    byId("zoom").setAttribute("aria-pressed", this.#zoom > 1);
  }
}
