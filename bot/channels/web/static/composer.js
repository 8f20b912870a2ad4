// The message box, and its menu of commands.

import { button, byId, element } from "./dom.js";
import { facts, say } from "./facts.js";
import { toast } from "./notices.js";
import { forThisTab } from "./storage.js";

const [form, box, menu, opener] = ["composer", "text", "commands", "menu"].map(byId);

function write(text) {
  box.value = text;
  box.dispatchEvent(new Event("input"));
}

/** A command that is being typed goes with a file, as in `/review white`. */
export function takeCommand() {
  const command = /^\/\w+/.test(box.value) ? box.value.trim() : "";
  if (command) write("");
  return command;
}

/** `send(text)` gets what is typed or chosen. */
export function startComposer(send) {
  /** The commands that start so. With null it closes. */
  function offer(start) {
    const names = Object.keys(facts.words.commands).filter((name) => start !== null && name.startsWith(start));
    const item = (name) => {
      const click = () => {
        if (box.value.startsWith("/")) write("");
        offer(null);
        opener.focus();
        send(`/${name}`);
      };
      return button({ click }, element("b", {}, `/${name}`), element("span", {}, facts.words.commands[name]));
    };
    menu.replaceChildren(...names.map(item));
    menu.hidden = !names.length;
    opener.ariaExpanded = !menu.hidden;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (text.length > facts.longestText) return toast(say("too-large"));
    write("");
    if (text) send(text);
  });
  box.addEventListener("input", () => {
    forThisTab.set("typing", box.value);
    box.style.height = "";
    if (box.value) box.style.height = `${box.scrollHeight + 2}px`;
    offer(box.value.match(/^\/(\w*)$/)?.[1] ?? null);
  });
  box.addEventListener("keydown", (event) => {
    const composing = event.isComposing || event.keyCode === 229; // Enter then picks Chinese characters
    if (event.key !== "Enter" || event.shiftKey || composing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("keydown", (event) => {
    if (menu.hidden) return;
    const items = [...menu.children];
    const at = items.indexOf(document.activeElement);
    if (event.key === "Escape") {
      offer(null);
      box.focus();
    } else if (event.key === "ArrowDown") items[(at + 1) % items.length].focus();
    else if (event.key === "ArrowUp") items.at(Math.max(at, 0) - 1).focus();
    else return;
    event.preventDefault();
  });
  opener.addEventListener("click", () => offer(menu.hidden ? "" : null));
  addEventListener("pointerdown", (event) => form.contains(event.target) || offer(null));
  write(forThisTab.get("typing") ?? "");
}
