// The transcript as the page holds it, and its log.

import { bubbles } from "./bubbles.js";
import { keepingFocus } from "./buttons.js";
import { byId } from "./dom.js";
import { facts } from "./facts.js";
import { announce } from "./notices.js";

const UNPLACED = Number.MAX_SAFE_INTEGER; // a message that the server has not yet echoed

export class Chat {
  #log = byId("log");
  #entries = new Map(); // by id: the line, its JSON and its element
  #following = true; // the person has not scrolled back
  #rested = 0; // where the log was last put
  #staged = null;
  #on;

  /** `on` is as for `bubbles`. */
  constructor(on) {
    this.#on = on;
    const log = this.#log;
    log.addEventListener("scroll", () => {
      if (log.scrollTop >= this.#restingPlace() - 20) this.#following = true;
      else if (log.scrollTop < this.#rested - 1) this.#following = false;
    });
    new ResizeObserver(() => this.#scroll()).observe(log);
  }

  get lines() {
    return [...this.#entries.values()].map(({ line }) => line).sort((a, b) => a.place - b.place);
  }

  /** The whole transcript. What has not changed is left alone. */
  replaceAll(lines) {
    const ids = new Set(lines.map((line) => line.id));
    const first = !this.#entries.size;
    for (const { line } of [...this.#entries.values()])
      if (!ids.has(line.id) && line.place < UNPLACED) this.remove(line.id);
    for (const line of lines) this.#put(line, first);
    this.draft("");
  }

  add(line) {
    this.#put(line, false);
    for (const old of this.lines.slice(0, -facts.linesKept)) this.remove(old.id);
    this.#scroll();
  }

  /** The person's own message, at once. */
  sending({ key, text, file, tapped }) {
    this.#following = true;
    if (tapped !== undefined || this.#entries.has(key)) return;
    this.add({ id: key, place: UNPLACED, mine: true, reply: { text: text.slice(0, 1000), file, buttons: [] } });
  }

  remove(id) {
    this.#entries.get(id)?.node.remove();
    this.#entries.delete(id);
  }

  draft(text) {
    byId("draft").textContent = text;
    byId("draft").hidden = !text;
    this.#scroll();
  }

  thinking(waiting) {
    byId("thinking").hidden = !waiting;
  }

  markStaged(line) {
    this.#entries.get(this.#staged)?.node.classList.remove("staged");
    this.#staged = line.id;
    this.#entries.get(line.id)?.node.classList.add("staged");
  }

  #put(line, quietly) {
    const [old, json] = [this.#entries.get(line.id), JSON.stringify(line)];
    if (old?.json === json) return;
    const node = bubbles(line, this.#on);
    node.classList.toggle("sending", line.place === UNPLACED);
    node.classList.toggle("staged", line.id === this.#staged);
    this.#entries.set(line.id, { line, json, node });
    keepingFocus(this.#log, () => {
      const next = this.lines.find((one) => one.place > line.place);
      old?.node.remove();
      byId("lines").insertBefore(node, next ? this.#entries.get(next.id).node : null);
    });
    const before = old?.line.place === line.place ? old.line.reply.text : "";
    const news = line.reply.text.startsWith(before) ? line.reply.text.slice(before.length) : line.reply.text;
    if (!quietly && !line.mine && news && !(old && line.reply.placement === "progress")) announce(news.trim());
  }

  /** The end of the log, or the start of the last answer if that is too long to show whole. */
  #restingPlace() {
    const log = this.#log;
    const last = byId("draft").hidden && byId("lines").lastElementChild?.lastElementChild;
    return Math.min(log.scrollHeight - log.clientHeight, last ? last.offsetTop - 8 : Infinity);
  }

  #scroll() {
    if (!this.#following) return;
    this.#log.scrollTop = this.#restingPlace();
    this.#rested = this.#log.scrollTop;
  }
}
