// Sends messages in order, and again until the server has them. It knows a repeat by its key.

import { forThisTab } from "./storage.js";
import { pause } from "./stream.js";
import { credentials } from "./telegram.js";

const PATIENCE = 60_000; // ms for an answer, after which the page stops showing that it waits

function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  unsent = forThisTab.get("outbox") ?? [];
  #unanswered = new Set(this.unsent.map((post) => post.key));
  #open = false;
  #sending = false;
  #on;

  /** `on.settled(key)` when nothing more is awaited; `on.rejected(post, reason)`; `on.delayed(reason)`. */
  constructor(on) {
    this.#on = on;
  }

  get waiting() {
    return this.#unanswered.size > 0;
  }

  /** Nothing is sent before the first connection, which brings the cookie. */
  open() {
    this.#open = true;
    this.#flush();
  }

  send(message) {
    const post = { key: newKey(), ...message };
    this.unsent.push(post);
    this.#unanswered.add(post.key);
    forThisTab.set("outbox", this.unsent);
    this.#flush();
    return post;
  }

  /** Returns whether this page was waiting for it. */
  settle(key) {
    const awaited = this.#unanswered.delete(key);
    if (awaited) this.#on.settled(key);
    return awaited;
  }

  async #flush() {
    if (this.#sending || !this.#open) return;
    this.#sending = true;
    while (this.unsent.length) {
      const [post] = this.unsent;
      const { status, why } = await this.#post(post);
      if (status === 429 || status >= 500) {
        this.#on.delayed(why);
        await pause(1000);
        continue;
      }
      this.unsent.shift();
      forThisTab.set("outbox", this.unsent);
      if (status < 300) {
        setTimeout(() => this.settle(post.key), PATIENCE);
      } else {
        this.settle(post.key);
        this.#on.rejected(post, status === 413 ? "too-large" : why);
      }
    }
    this.#sending = false;
  }

  async #post(post) {
    try {
      const response = await fetch("api/messages", {
        method: "POST",
        headers: { "Content-Type": "application/json", ...credentials },
        body: JSON.stringify(post),
        signal: AbortSignal.timeout(post.file ? 120_000 : 15_000),
      });
      return { status: response.status, why: await response.text() };
    } catch {
      return { status: 503, why: "" };
    }
  }
}
