// One line of the chat as elements.

import { asides, buttonRows } from "./buttons.js";
import { button, element, icon } from "./dom.js";
import { facts, say, withStones } from "./facts.js";
import { isStaged } from "./stage.js";
import { trend } from "./trend.js";

// A command, a point or a progress bar. The character before is matched too, as older Safari cannot look behind.
const SPECIAL = /(^|[^\w/])(\/[a-z]+\b|[A-T]1?\d\b|[▓░]{4,})/g;

function special(word, on) {
  if (word.startsWith("/")) {
    const known = Object.hasOwn(facts.words.commands, word.slice(1));
    return known ? button({ class: "command", tabindex: -1, click: () => on.command(word) }, word) : word;
  }
  if (/^[▓░]/.test(word)) return element("progress", { max: word.length, value: word.split("▓").length - 1 });
  const [pointerenter, pointerleave] = [() => on.spotlight(word), () => on.spotlight(null)];
  return element("span", { class: "point", pointerenter, pointerleave }, word);
}

function paragraph(text, on) {
  const parts = text.split(SPECIAL).flatMap((part, index) => (index % 3 === 2 ? special(part, on) : withStones(part)));
  return element("p", {}, ...parts);
}

function save({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function own(text, file) {
  const attached = file && element("p", { class: "file" }, icon("file"), file.name);
  return element("div", { class: "bubble mine" }, attached, text && element("p", {}, text));
}

/** `on` has `tap(line, data, label)`, `command(text)`, `spotlight(name)` and `show(line)`. */
export function bubbles(line, on) {
  const { text, file, chart } = line.reply;
  if (line.mine) return element("article", {}, own(text, file));
  const staged = isStaged(line);
  const show = {
    class: "show",
    title: say("show"),
    "aria-label": say("show"),
    tabindex: -1,
    click: () => on.show(line),
  };
  const bubble = element(
    "div",
    { class: "bubble" },
    ...text.split("\n\n").map((part) => paragraph(part, on)),
    chart?.days && trend(chart),
    file && button({ class: "action file", click: () => save(file) }, icon("save"), say("save", { name: file.name })),
    ...(staged ? [] : buttonRows(line, on.tap)),
    ...asides(line, on.tap),
  );
  const answer = element("div", { class: "answer" }, bubble, staged && button(show, icon("grid")));
  return element("article", {}, line.asked && own(line.asked), answer);
}
