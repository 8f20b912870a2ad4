// A reply's buttons. Those that only stand in for touching the board are left out.

import { button, element } from "./dom.js";
import { withStones } from "./facts.js";

/** Reporting an answer belongs with its words, not with the board's controls. */
const isAside = (one) => one.data.startsWith("/wrong ");

function made(line, one, kind, tap) {
  return button(
    { class: kind, click: () => tap(line, one.data, one.label) },
    element("span", {}, ...withStones(one.label)),
  );
}

export function buttonRows(line, tap) {
  return line.reply.buttons
    .map((row) => row.filter((one) => !one.touch_only && !isAside(one)))
    .filter((row) => row.length)
    .map((row) => element("div", { class: "row" }, ...row.map((one) => made(line, one, "action", tap))));
}

export function asides(line, tap) {
  return line.reply.buttons
    .flat()
    .filter(isAside)
    .map((one) => made(line, one, "aside", tap));
}

/** Do something that rebuilds the buttons in `parent`, and leave the keyboard's focus on the like of its button. */
export function keepingFocus(parent, rebuild) {
  const all = () => [...parent.querySelectorAll("button")];
  const focused = document.activeElement;
  const index = all().indexOf(focused);
  rebuild();
  if (index < 0 || focused.isConnected) return;
  const now = all();
  const heir = now.find((one) => one.textContent === focused.textContent) ?? now[Math.min(index, now.length - 1)];
  heir?.focus({ preventScroll: true });
}
