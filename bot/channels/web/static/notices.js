// What the page says outside the chat.

import { byId, element } from "./dom.js";
import { facts, say } from "./facts.js";

let fading = 0;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(() => toast(""), 3000 + 50 * text.length);
}

/** The text for a refusal's body, which a proxy may have replaced with its own. */
export const reason = (key, otherwise) => say(Object.hasOwn(facts.words.texts, key) ? key : otherwise);

/** It stays until it is replaced. */
export function status(text) {
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

/** The page cannot be used. */
export function refuse(text) {
  status("");
  for (const part of document.querySelectorAll("header, main")) part.inert = true;
  byId("refusal").hidden = false;
  byId("refusal").querySelector("p").textContent = text;
}

/** For screen readers. */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(element("p", {}, text));
  if (announcer.children.length > 5) announcer.firstElementChild.remove();
}
