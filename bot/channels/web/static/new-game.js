// The form that writes a /new command.

import { byId, element } from "./dom.js";
import { facts, say } from "./facts.js";

const dialog = byId("game-dialog");
const { size, color, level, handicap } = dialog.querySelector("form").elements;

/** Fill the form in the person's language, starting from their settings. */
export function offerGames(preferences) {
  if (dialog.open) return;
  const option = (value, text) => element("option", { value }, text);
  const rank = (name) => option(name, say(name.endsWith("k") ? "kyu" : "dan", { number: Number.parseInt(name, 10) }));
  level.replaceChildren(option("auto", say("level-auto")), ...facts.levels.map(rank), option("max", say("level-max")));
  const stones = [2, 3, 4, 5, 6, 7, 8, 9].map((count) => option(`handicap ${count}`, `${count}`));
  handicap.replaceChildren(option("", say("handicap-none")), ...stones);
  [size.value, level.value] = [preferences.size, preferences.level];
}

export function startNewGame(send) {
  byId("new-game").addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("submit", (event) => {
    if (event.submitter.value) send(["/new", size.value, color.value, level.value, handicap.value].join(" ").trim());
  });
}
