// What the server wrote into the page, and its texts in the person's language.

import { byId, element } from "./dom.js";

export const facts = JSON.parse(byId("facts").textContent);

/** By the numbers that the server gives them. */
export const COLORS = { 1: "black", 2: "white" };

/** A point is [row, column], from the lower left. */
export const nameOf = ([row, col]) => `${facts.columns[col]}${row + 1}`;

export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

/** 1, 2, or 0 for none, from rows such as a diagram's `stones`. */
export const colorAt = (rows, [row, col]) => ".XO".indexOf(rows[row][col]);

export function say(key, blanks = {}) {
  return facts.words.texts[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

/** Text with its ● and ○ drawn, since as characters they would swap colours in the dark theme. */
export function withStones(text) {
  return text.split(/([●○] ?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const color = part.startsWith("●") ? "black" : "white";
    const stone = element("i", { class: `stone ${color}`, role: "img", "aria-label": say(color) });
    return element("span", { class: "unbroken" }, stone, part.endsWith(" ") && "\u00a0");
  });
}

export function useWords(words) {
  facts.words = words;
  document.documentElement.lang = words.language === "zh" ? "zh-Hans" : words.language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    const label = say(node.dataset.label);
    node.setAttribute("aria-label", label);
    if (node.matches("button")) node.title = label;
    if (node.matches("textarea")) node.placeholder = label;
  }
}
