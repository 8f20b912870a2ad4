// Light or dark: the person's choice, or else that of Telegram or the system.

import { byId } from "./dom.js";
import { forGood } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
let chosen = forGood.get("theme");
let host = null;

const usual = () => host ?? (system.matches ? "dark" : "light");

function apply() {
  document.documentElement.dataset.theme = chosen ?? usual();
}

export function followHost(scheme) {
  host = scheme;
  apply();
}

export function startTheme() {
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    chosen = other === usual() ? null : other;
    forGood.set("theme", chosen);
    apply();
  });
  apply();
}
